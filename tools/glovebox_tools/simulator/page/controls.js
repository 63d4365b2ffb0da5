// Turns fingers, the mouse and the keyboard into what the box hears: a button's name, "cell N" or "line N".
const buttons = [...document.querySelectorAll("[data-name]")];
const matrix = document.getElementById("matrix");
const oled = document.getElementById("oled");
const FIRST_REPEAT_MS = 450;
const NEXT_REPEAT_MS = 130;

const repeats = (button) => button.classList.contains("arrow");
const buttonFor = (event) => buttons.find((button) => button.dataset.keys.split(",").includes(event.key));

export function listen(send) {
  for (const button of buttons) listenTo(button, send);
  matrix.addEventListener("click", (event) => {
    if (event.target !== matrix) send(`cell ${[...matrix.children].indexOf(event.target)}`);
  });
  // offsetY is measured before the screen is turned to face the far player.
  oled.addEventListener("click", (event) => send(`line ${Math.floor((8 * event.offsetY) / oled.clientHeight)}`));
  addEventListener("keydown", (event) => onKey(event, send));
  addEventListener("keyup", (event) => buttonFor(event)?.classList.remove("down"));
  // A dialog hands the focus back to the button that opened it, which would then take the next Enter.
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => document.activeElement.closest("dialog[open]") || document.activeElement.blur());
  }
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
  // A click that no pointer began comes from the space bar or a screen reader.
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
  if (focused && event.key === " ") return;
  if (focused && !focused.dataset.name) {
    // One of the page's own buttons, which Enter presses. Any other key returns to the box.
    if (event.key === "Enter") return;
    focused.blur();
    if (event.key === "Escape") return;
  }
  event.preventDefault();
  button.classList.add("down");
  if (!event.repeat || repeats(button)) send(button.dataset.name);
}
