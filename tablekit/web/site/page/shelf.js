// Where the browser keeps the database. Only the tab that opened it last can write to it.

/** @typedef {{owner: string, content?: Uint8Array}} Shelved */

const STORE = "sites";

/**
 * Take the database over. This fails if the browser lets the page store nothing.
 * @param {string} home
 */
export async function takeShelf(home) {
  const opening = indexedDB.open("tablekit");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  await new Promise((resolve, reject) => {
    opening.onsuccess = resolve;
    opening.onerror = () => reject(opening.error);
  });
  const owner = crypto.getRandomValues(new Uint32Array(4)).join();

  /** @type {(change: (now?: Shelved) => Shelved | null) => Promise<Shelved | undefined>} */
  const swap = (change) =>
    new Promise((resolve, reject) => {
      const transaction = opening.result.transaction(STORE, "readwrite", { durability: "strict" });
      const reading = transaction.objectStore(STORE).get(home);
      reading.onsuccess = () => {
        const changed = change(reading.result);
        if (changed) transaction.objectStore(STORE).put(changed, home);
      };
      transaction.oncomplete = () => resolve(reading.result);
      transaction.onabort = () => reject(transaction.error);
    });

  return {
    kept: (await swap((now) => ({ ...now, owner })))?.content,
    /** @type {(content: Uint8Array) => Promise<string>} It gives the cause if it fails. */
    keep: (content) =>
      swap((now) => (now?.owner === owner ? { owner, content } : null)).then(
        (before) => (before?.owner === owner ? "" : "the game is open in another tab"),
        (error) => String(error?.name),
      ),
  };
}
