// Maps' pictures, which are too large for local storage, kept in the browser's database.

const STORE = "pictures";
/** @type {Map<string, Blob>} this tab's own, which it can show even if the database refuses them */
const held = new Map();

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<Blob | undefined>}
 */
function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("armspan");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    };
  });
}

/**
 * @param {string} name
 * @param {Blob} picture
 */
export function keepPicture(name, picture) {
  held.set(name, picture);
  return inStore("readwrite", (store) => store.put(picture, name));
}

/** @param {string} name */
export async function keptPicture(name) {
  return held.get(name) ?? inStore("readonly", (store) => store.get(name)).catch(() => undefined);
}
