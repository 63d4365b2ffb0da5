// Turns fingers, the mouse and the keyboard into what the box hears: a button's name, or a tap.
const buttons = [...document.querySelectorAll("[data-name]")];
const matrix = document.getElementById("matrix");
const pieces = document.getElementById("pieces");
const oled = document.getElementById("oled");
const FIRST_REPEAT_MS = 450;
const NEXT_REPEAT_MS = 130;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;

const repeats = (button) => button.classList.contains("arrow");
const buttonOn = (key) => buttons.find((button) => button.dataset.keys.split(",").includes(key));
// On a French or Czech keyboard, the top row gives a digit only with Shift.
const buttonFor = (event) => buttonOn(event.key) ?? buttonOn(event.code?.match(/^Digit(\d)$/)?.[1]);

export function listen(send) {
  for (const button of buttons) listenTo(button, send);
  for (const [kind, group] of [["cell", matrix], ["piece", pieces]]) {
    group.addEventListener("click", ({ target }) => target === group || send(`${kind} ${[...group.children].indexOf(target)}`));
  }
  // The offsets are measured before the screen is turned to face the far player.
  const part = (offset, size, parts) => Math.max(0, Math.min(parts - 1, Math.floor((parts * offset) / size)));
  oled.addEventListener("click", ({ offsetX, offsetY }) =>
    send(`spot ${part(offsetY, oled.clientHeight, 8)} ${part(offsetX, oled.clientWidth, 128)}`),
  );
  dropSecondTaps();
  addEventListener("keydown", (event) => onKey(event, send));
  addEventListener("keyup", (event) => buttonFor(event)?.classList.remove("down"));
  // A dialog hands the focus back to the button that opened it, which would then take the next Enter.
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => document.activeElement.closest("dialog[open]") || document.activeElement.blur());
  }
}

/** A double tap is one tap if the first changed what lies under the finger, as closing a dialog does. */
function dropSecondTaps() {
  const place = ({ target }) => target.closest?.("dialog, #toast, #offer");
  let first;
  let dropping = false;
  const drop = (event) => {
    if (!dropping) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onDown = (event) => {
    const near = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_PX;
    dropping = near && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS && place(event) !== first.place;
    if (!dropping) first = { clientX: event.clientX, clientY: event.clientY, timeStamp: event.timeStamp, place: place(event) };
    drop(event);
  };
  const onClick = (event) => {
    drop(event);
    dropping = false;
  };
  addEventListener("pointerdown", onDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", () => (dropping = false), true);
}

function listenTo(button, send) {
  let timer;
  let pointed = false;
  const hold = (delay) => {
    send(button.dataset.name);
    if (repeats(button)) timer = setTimeout(hold, delay, NEXT_REPEAT_MS);
  };
  const release = () => {
    clearTimeout(timer);
    button.classList.remove("down");
  };
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    document.activeElement.blur();
    release();
    pointed = true;
    button.classList.add("down");
    hold(FIRST_REPEAT_MS);
  });
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(end, release);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("keydown", () => (pointed = false));
  // A click that no pointer began comes from the keyboard or a screen reader.
  button.addEventListener("click", () => {
    if (!pointed) send(button.dataset.name);
    pointed = false;
  });
}

function onKey(event, send) {
  const button = buttonFor(event);
  if (!button || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.closest("#typing")) return;
  const focused = event.target.closest("button, a");
  if (focused) {
    // Enter and Space press the button that has the focus. Any other key returns to the box.
    if (event.key === "Enter" || event.key === " ") return;
    focused.blur();
    if (event.key === "Escape") return;
  }
  event.preventDefault();
  button.classList.add("down");
  if (!event.repeat || repeats(button)) send(button.dataset.name);
}
