// Runs the firmware on MicroPython, and keeps its saves folder in the browser's storage.
import { search } from "./kernel.js";
import { loadMicroPython } from "./micropython.js";
import { Vault } from "./vault.js";

const SAVES = "/saves";
const HEAP = 8 * 2 ** 20; // it grows, but not for a single block that is larger than itself, such as a long record
const vault = new Vault(() => postMessage({ replaced: true }));
const mail = [];
let wake = () => {};

onmessage = ({ data }) => {
  mail.push(data);
  wake();
};

async function download(name) {
  const reply = await fetch(name);
  if (!reply.ok) throw new Error(`${name} is missing`);
  return reply;
}

async function firmware() {
  const [index, joined] = await Promise.all([
    download("firmware.json").then((reply) => reply.json()),
    download("firmware.bin").then((reply) => reply.arrayBuffer()),
  ]);
  return index.map(([path, start, size]) => [`/lib/${path}`, new Uint8Array(joined, start, size)]);
}

function filesUnder(FS, folder) {
  return FS.readdir(folder)
    .filter((name) => name !== "." && name !== "..")
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (FS.isDir(FS.stat(path).mode) ? filesUnder(FS, path) : [[path, FS.readFile(path)]]));
}

// A timer takes 4 ms at least, which a thinking computer would spend between every two slices.
const atOnce = new MessageChannel();
atOnce.port1.onmessage = () => wake();

async function rest(ms) {
  if (mail.length) return;
  const timer = ms ? setTimeout(() => wake(), ms) : atOnce.port2.postMessage(null);
  await new Promise((resolve) => (wake = resolve));
  clearTimeout(timer);
}

async function run() {
  const [python, program, saves] = await Promise.all([loadMicroPython({ heapsize: HEAP }), firmware(), vault.take()]);
  const { FS } = python;
  FS.mkdir(SAVES);
  for (const [path, bytes] of [...program, ...saves]) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  }
  // Without its frozen library the runtime is like a Pico's. That library's base64 takes quadratic time and memory.
  python.runPython("import sys; sys.path.remove('.frozen')");
  python.runPython(`import glovebox_in_${self.name.replace("-", "_")}`); // the worker's name is the page's language
  const entropy = () => crypto.getRandomValues(new Uint32Array(1))[0] >>> 2;
  const browser = python.pyimport("glovebox_tools.simulator.portable.browser");
  browser.search_with((...numbers) => search(python._module.HEAPU8.buffer, ...numbers));
  const box = browser.BrowserBox(SAVES, entropy);
  // Each look-up of a method makes a new proxy, so they are taken once.
  const { hear, step, wrote, answer_json: answer, news_json: news } = box;
  let state;

  for (;;) {
    const { text, request } = mail.shift() ?? {};
    if (text) hear(text);
    if (request) {
      // A record goes beside the JSON, which MicroPython takes seconds to parse when a string is long.
      const { text: record, ...others } = request;
      postMessage({ reply: JSON.parse(answer(JSON.stringify(others), record)) });
    }
    const wait = step();
    const changed = news();
    if (changed) state = JSON.parse(changed);
    const writing = wrote();
    if (writing) {
      // The response is shown first, but the box does not come to rest until the move is stored.
      postMessage({ state: { ...state, busy: true, warning: vault.problem } });
      await vault.keep(filesUnder(FS, SAVES));
    }
    if (changed || writing) postMessage({ state: { ...state, warning: vault.problem } });
    await rest(wait);
  }
}

run().catch((error) => postMessage({ failure: String(error.message).trim().split("\n").at(-1) }));
