// Keeps a phone's screen on. The browser takes the lock back whenever the page is hidden.
let wanted = false;
let lock; // a promise of the lock, or of nothing where it is refused, as on a low battery

export function keepAwake(want) {
  if (want === wanted) return;
  wanted = want;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  const asked = wanted && !document.hidden && navigator.wakeLock?.request("screen");
  const mine = (lock = asked ? asked.catch(() => void (lock === mine && (lock = undefined))) : undefined);
}

document.addEventListener("visibilitychange", renew);
// Safari grants a page's first lock only during a tap.
for (const kind of ["pointerup", "keyup"]) addEventListener(kind, () => wanted && !lock && renew(), true);
