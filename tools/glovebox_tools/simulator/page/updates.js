// Installs the service worker, and says what it really has stored. It moves to a newer version at a start with no
// game in play, or on request.
const offline = document.getElementById("offline");
const button = document.getElementById("update");
const WORKER = new URL("service-worker.js", location.href).href;
const READY = tr("Ready to play with no network. Your browser's menu can add it to the home screen.");
const WAITING = tr("A new version is waiting for a start with no game in play.");
const STORING = tr("Not ready yet: the page is still being stored.");
const UNSTORED = tr("Not ready: the page could not be stored. There may be no network or no room, or the host may be altering its files.");
const REFUSED = tr("Not available: it needs an https address, and a browser that allows storage.");

/** Another project on the host may have removed the worker or the stored files, so both are looked at afresh. */
async function check(update) {
  const registration = await navigator.serviceWorker.register(WORKER);
  const ask = (wanted) => registration.active?.postMessage({ update: wanted });
  ask(update);
  await registration.update().catch(() => {}); // there is no network
  const { installing } = registration;
  installing?.addEventListener("statechange", () => {
    if (installing.state === "redundant" && !registration.active) offline.textContent = UNSTORED;
    ask(false);
  });
  if (!installing && !registration.active && !registration.waiting) offline.textContent = UNSTORED;
  ask(false); // the browser's own check may have stored one in the meantime
}

function hear({ source, data: { ready = true, newer, updated } }) {
  if (source?.scriptURL !== WORKER) return;
  if (newer && updated) location.reload();
  offline.textContent = !ready ? UNSTORED : newer ? `${READY} ${WAITING}` : READY;
  button.hidden = !newer;
}

const tryTo = (update) => check(update).catch(() => (offline.textContent = navigator.onLine ? REFUSED : UNSTORED));
let started = false;

/** To be called when the box has started, or has failed to. Only the first call counts. */
export function lookForUpdates(busy) {
  if (started) return;
  started = true;
  if (navigator.serviceWorker) navigator.serviceWorker.onmessage = hear;
  button.addEventListener("click", () => tryTo(true));
  document.getElementById("show-help").addEventListener("click", () => {
    offline.textContent = STORING;
    tryTo(false);
  });
  tryTo(!busy);
}
