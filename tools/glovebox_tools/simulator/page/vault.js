// The saves folder in IndexedDB, written whole or not at all. It belongs to the tab that opened it last.
const NAME = `glovebox:${new URL("..", import.meta.url).pathname}`; // two sites may share one host
// Its problems, for which standalone.js has the words.
const [BLOCKED, FULL, ELSEWHERE] = ["blocked", "full", "elsewhere"];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Vault {
  problem = "";
  #tab = crypto.getRandomValues(new Uint32Array(2)).join();
  #found; // the stamp on the saves when this tab read them
  #others = new BroadcastChannel(NAME);
  #replaced;

  /** `replaced` is called once another tab has taken the saves. */
  constructor(replaced) {
    this.#replaced = replaced;
  }

  /** Become the saves' owner. Gives their files as [path, bytes]. */
  async take() {
    let files;
    try {
      await this.#change(async (store) => {
        // Full storage refuses the stamp, but by then it has given its games.
        [files, this.#found] = await Promise.all([result(store.get("files")), result(store.get("stamp"))]);
        this.#stamp(store);
      });
      this.#others.postMessage("taken");
    } catch (error) {
      this.#blame(error);
    }
    this.#others.onmessage = () => this.#change((store) => this.#owns(store));
    return files ?? [];
  }

  async keep(files) {
    try {
      // A frozen tab hears no broadcast, so the stamp is checked in the transaction that writes.
      const written = await this.#change(async (store) => {
        if (!(await this.#owns(store))) return false;
        this.#stamp(store);
        return store.put(files, "files");
      });
      if (written) this.problem = "";
    } catch (error) {
      this.#blame(error);
    }
  }

  #stamp(store) {
    store.put(`${this.#tab} ${performance.now()}`, "stamp");
  }

  /** Whether no other tab has touched the saves since this one read them. Cleared site data has no stamp. */
  async #owns(store) {
    const stamp = await result(store.get("stamp"));
    if (!stamp || stamp === this.#found || stamp.startsWith(this.#tab)) return true;
    // A tab with games that were never stored goes on, so that they can still be downloaded.
    if (this.problem) this.problem = ELSEWHERE;
    else this.#replaced();
    return false;
  }

  #blame(error) {
    this.problem = error?.name === "QuotaExceededError" ? FULL : BLOCKED;
  }

  /** One transaction, on a connection of its own: a phone may close one that is kept while the page is hidden. */
  async #change(work) {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore("saves");
    const database = await result(opening);
    try {
      const transaction = database.transaction("saves", "readwrite", { durability: "strict" });
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const [value] = await Promise.all([work(transaction.objectStore("saves")), committed]);
      return value;
    } finally {
      database.close();
    }
  }
}
