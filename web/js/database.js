// IndexedDB, with promises.

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does all of `work` or none, with no other tab in between, and ends once that is on the disk. Each call connects
 * anew, so a database that was cleared meanwhile is found empty.
 * @template Result
 * @param {string} name
 * @param {string[]} stores
 * @param {IDBTransactionMode} mode
 * @param {(transaction: IDBTransaction) => Promise<Result>} work it may wait for nothing but the transaction
 */
export async function transact(name, stores, mode, work) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => stores.forEach((store) => opening.result.createObjectStore(store));
  const database = await done(opening);
  try {
    const transaction = database.transaction(stores, mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser gave up on it"));
    });
    const working = work(transaction);
    const [result] = await Promise.all([working, ended, working.catch(() => transaction.abort())]);
    return result;
  } finally {
    database.close();
  }
}
