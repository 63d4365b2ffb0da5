// Shows the two frames that the server sends, and sends it the buttons' names.
const device = document.getElementById("device");
const oled = document.getElementById("oled");
const message = document.getElementById("message");
const buttons = [...device.querySelectorAll("button")];
const leds = Array.from({ length: 81 }, () => document.createElement("div"));
document.getElementById("matrix").append(...leds);

const INK = [[0, 0, 0, 255], [105, 118, 128, 255], [214, 238, 255, 255]]; // off, dim, on
const OFFLINE = "The simulator has stopped. Run glovebox play again; your game is saved.";
const FIRST_REPEAT_MS = 450;
const NEXT_REPEAT_MS = 130;
let socket;

function show(frames) {
  const bytes = atob(frames.oled);
  const image = new ImageData(128, 64);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1;
      image.data.set(INK[lit ? frames.level : 0], (y * 128 + x) * 4);
    }
  }
  oled.getContext("2d").putImageData(image, 0, 0);
  oled.classList.toggle("flipped", frames.flipped);
  frames.leds.forEach((rgb, cell) => {
    leds[cell].style.color = rgb.some(Boolean) ? `rgb(${rgb})` : "";
  });
  device.setAttribute("aria-busy", frames.busy);
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/device`);
  socket.onmessage = (event) => show(JSON.parse(event.data));
  socket.onopen = () => {
    device.classList.remove("offline");
    message.textContent = "";
  };
  socket.onclose = () => {
    device.classList.add("offline");
    message.textContent = OFFLINE;
    setTimeout(connect, 1000);
  };
}

function press(button) {
  if (socket.readyState === WebSocket.OPEN) socket.send(button.dataset.name);
}

for (const button of buttons) {
  let timer;
  const hold = (delay) => {
    press(button);
    if (button.classList.contains("arrow")) timer = setTimeout(hold, delay, NEXT_REPEAT_MS);
  };
  const release = () => {
    clearTimeout(timer);
    button.classList.remove("down");
  };
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    document.activeElement.blur(); // so that Enter is OK again
    release();
    button.classList.add("down");
    hold(FIRST_REPEAT_MS);
  });
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(end, release);
  // A click with no pointer behind it comes from the keyboard or a screen reader.
  button.addEventListener("click", (event) => event.detail === 0 && !event.pointerType && press(button));
}

const buttonFor = (event) => buttons.find((button) => button.dataset.keys.split(",").includes(event.key));

addEventListener("keydown", (event) => {
  const button = buttonFor(event);
  if (!button || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (button.dataset.name === "ok" && event.target.matches("button")) return; // it has the focus
  event.preventDefault();
  button.classList.add("down");
  if (!event.repeat || button.classList.contains("arrow")) press(button);
});
addEventListener("keyup", (event) => buttonFor(event)?.classList.remove("down"));

connect();
