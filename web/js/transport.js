// The way to the engine: here, the local server. The one-file page has another module with these exports.

/**
 * @param {string} route
 * @param {RequestInit} options
 * @returns {Promise<Reply>}
 */
async function post(route, options) {
  try {
    return await (await fetch(route, { method: "POST", ...options })).json();
  } catch {
    return { answer: "error", error: "Armspan is not running, so nothing was changed.", faults: [] };
  }
}

/** @param {Question} request */
export function ask(request) {
  return post("ask", { body: JSON.stringify(request) });
}

/**
 * Reads someone else's file, and unless it is a `preview` adds what it holds to the encounter.
 * @param {Blob} file
 * @param {Omit<Asked<"import">, "ask" | "text">} request
 */
export function importFile(file, request) {
  return post("import", { body: file, headers: { "Armspan-Import": JSON.stringify(request) } });
}

/**
 * The map's picture, if it can be had.
 * @param {string} name
 * @returns {Promise<Blob | undefined>}
 */
export async function picture(name) {
  const response = await fetch(`picture?${encodeURIComponent(name)}`).catch(() => undefined);
  return response?.ok ? response.blob() : undefined;
}

/** @returns {Promise<Partial<Status>>} */
export async function status() {
  try {
    return await (await fetch("status")).json();
  } catch {
    return { trouble: "Armspan is not running. Start it again, and this page carries on." };
  }
}
