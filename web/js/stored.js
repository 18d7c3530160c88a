// The page's own small settings. A browser that refuses to keep them only forgets them.

/**
 * Reads a setting, or writes it if `value` is given.
 * @param {"local" | "session"} lasting
 * @param {string} key
 * @param {string} [value]
 */
export function stored(lasting, key, value) {
  try {
    const storage = lasting === "local" ? localStorage : sessionStorage;
    if (value !== undefined) storage.setItem(`armspan.${key}`, value);
    return storage.getItem(`armspan.${key}`);
  } catch {
    return value ?? null;
  }
}
