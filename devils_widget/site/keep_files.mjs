// A site has this in the place of pyodide.mjs. It is Pyodide, in a folder that is kept.
//
// JupyterLite keeps Python's files through a service worker, which a page on plain HTTP cannot
// have. Where there is one, the kernel moves on to JupyterLite's folder, and this one stays empty.
// Emscripten's own IDBFS will not do: each tab would delete the files that the others have made.

import { loadPyodide as loadPlain } from "./plain_pyodide.mjs";

const FOLDER = "/kept";
const STORE = "files";
const NAME = `devils-widget ${new URL(".", import.meta.url).pathname}`;

export async function loadPyodide(options) {
  const pyodide = await loadPlain(options);
  const folder = new KeptFolder(pyodide.FS, pyodide.ERRNO_CODES);
  await folder.fill();
  return pyodide;
}

/** Files in memory. Each change goes to IndexedDB and to the site's other tabs. */
class KeptFolder {
  /** For each path, how it looked when it was last stored or heard of. */
  #stamps = new Map();
  #tabs = new BroadcastChannel(NAME);
  #database;
  #isDue = false;
  #hasFailed = false;

  constructor(FS, codes) {
    this.FS = FS;
    FS.mkdir(FOLDER);
    FS.chdir(FOLDER);
    for (const name of ["close", "mkdir", "rename", "rmdir", "unlink"]) {
      const plain = FS[name];
      FS[name] = (...given) => {
        this.#storeSoon();
        // A save ends with a rename, so this is how a table learns that nothing is being kept.
        if (name === "rename" && this.#hasFailed && given[1].startsWith(FOLDER))
          throw new FS.ErrnoError(codes.ENOSPC);
        return plain(...given);
      };
    }
  }

  async fill() {
    this.#tabs.onmessage = ({ data }) => this.#take(data);
    try {
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
      this.#database = await answer(opening);
      this.#take(await answer(this.#database.transaction(STORE).objectStore(STORE).getAll()));
    } catch (error) {
      this.#fail(error);
    }
  }

  /** A change has a `path`, and `bytes` for a file or `isGone` for what was removed. */
  #take(changes) {
    const { FS } = this;
    for (const { path, bytes, isGone } of changes) {
      if (isGone) {
        if (FS.analyzePath(path).exists) (this.#isFolder(path) ? FS.rmdir : FS.unlink)(path);
        this.#stamps.delete(path);
      } else {
        FS.mkdirTree(bytes ? path.slice(0, path.lastIndexOf("/")) : path);
        if (bytes) FS.writeFile(path, bytes);
        this.#stamps.set(path, this.#stamp(path));
      }
    }
  }

  #storeSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => this.#store().catch((error) => this.#fail(error)));
  }

  async #store() {
    const stamps = new Map([...this.#pathsIn(FOLDER)].map((path) => [path, this.#stamp(path)]));
    const gone = [...this.#stamps.keys()].filter((path) => !stamps.has(path));
    const changes = gone.sort().reverse().map((path) => ({ path, isGone: true }));
    for (const [path, stamp] of stamps) {
      if (stamp !== this.#stamps.get(path))
        changes.push(this.#isFolder(path) ? { path } : { path, bytes: this.FS.readFile(path) });
    }
    this.#stamps = stamps;
    this.#isDue = false;
    if (!changes.length) return;
    this.#tabs.postMessage(changes);
    try {
      const transaction = this.#database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      for (const change of changes) change.isGone ? store.delete(change.path) : store.put(change);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.#hasFailed = false;
    } catch (error) {
      for (const { path } of changes) this.#stamps.set(path, "not stored");
      throw error;
    }
  }

  #fail(error) {
    this.#hasFailed = true;
    console.error("This browser does not keep Python's files.", error);
  }

  *#pathsIn(folder) {
    for (const name of this.FS.readdir(folder)) {
      const path = `${folder}/${name}`;
      if (name === "." || name === ".." || this.FS.isLink(this.FS.lstat(path).mode)) continue;
      yield path;
      if (this.#isFolder(path)) yield* this.#pathsIn(path);
    }
  }

  #isFolder(path) {
    return this.FS.isDir(this.FS.stat(path).mode);
  }

  #stamp(path) {
    const { ino, mtime, size } = this.FS.stat(path);
    return this.#isFolder(path) ? "folder" : `${ino} ${+mtime} ${size}`;
  }
}

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
