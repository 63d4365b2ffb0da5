// Stores each version of the site whole, in a cache of its own, and serves the oldest that is there.
// So a new version changes nothing until page/updates.js, which knows whether a game is in play, asks for it.
// Any version's worker can serve any other's files, so a new one need not hurry to take over.
const FILES = {{ files | tojson }};
const UNSTORED = {{ unstored | tojson }};
const PREFIX = `glovebox:${registration.scope}:`;
const VERSION = PREFIX + {{ version | tojson }};

const drop = (names) => Promise.all(names.map((name) => caches.delete(name)));

/** Another project on the host may delete a cache, or part of one. Only this version's list of files is known. */
async function isWhole(cacheName) {
  const paths = cacheName === VERSION ? Object.keys(FILES) : ["./", "page/firmware.bin"];
  return (await Promise.all(paths.map((path) => caches.match(path, { cacheName, ignoreVary: true })))).every(Boolean);
}

/** The versions that are stored whole, oldest first. */
async function versions() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const whole = await Promise.all(ours.map(isWhole));
  return ours.filter((_, at) => whole[at]);
}

async function store() {
  const stored = await versions();
  if (!stored.includes(VERSION)) {
    // A host that is halfway through an upload fails the integrity check, and the browser tries again later.
    const requests = Object.entries(FILES).map(([path, integrity]) => new Request(path, { integrity, cache: "reload" }));
    await drop([VERSION]);
    await (await caches.open(VERSION)).addAll(requests);
  }
  await drop(stored.slice(1).filter((name) => name !== VERSION)); // overtaken before they were ever used
}

/** On a home screen, the browser's own error page would offer no way back. */
async function noNetwork(cacheName, address) {
  const language = address.match(/\/get(\.\w+)\.html/)?.[1] ?? "";
  const stored = cacheName && (await caches.match(`get-offline${language}.html`, { cacheName, ignoreVary: true }));
  const words = (UNSTORED[navigator.language.split("-")[0]] ?? UNSTORED.en).replace("SCOPE", registration.scope);
  return new Response(stored ? stored.body : words, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function serve(request) {
  const [cacheName] = await versions();
  const address = request.url.replace(/\/index\.html\b/, "/");
  const stored = cacheName && (await caches.match(address, { cacheName, ignoreSearch: true, ignoreVary: true }));
  if (!stored) return request.mode === "navigate" ? fetch(request).catch(() => noNetwork(cacheName, address)) : fetch(request);
  // Some hosts redirect get.html to get, and a browser will not navigate to a stored redirect.
  return stored.redirected ? new Response(stored.body, stored) : stored;
}

let mending;

async function answer({ data, source }) {
  if (!(await versions()).length) await (mending ??= store().catch(() => {}).finally(() => (mending = undefined)));
  const stored = await versions();
  const old = stored.slice(0, -1);
  if (data.update) await drop(old);
  source.postMessage({ ready: stored.length > 0, newer: old.length > 0, updated: data.update });
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(serve(event.request)));
addEventListener("message", (event) => event.waitUntil(answer(event)));
