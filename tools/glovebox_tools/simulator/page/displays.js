// Draws a state of the box: the screen, the lights, the number buttons' labels, and the words for a screen reader.
import { recall, remember } from "./choices.js";
import { write } from "./messages.js";
import { drawPicture } from "./picture.js";

const oled = document.getElementById("oled");
const board = document.getElementById("board");
const pieces = document.getElementById("pieces");
const plain = document.getElementById("plain");
const spoken = document.getElementById("spoken");
const numbers = [...document.querySelectorAll("#numbers button")];
const fill = (id, length) => {
  const children = Array.from({ length }, () => document.createElement("div"));
  document.getElementById(id).append(...children);
  return children;
};
const leds = fill("matrix", 81);
const columns = fill("columns", 9);
const rows = fill("rows", 9);

const INK = new Uint32Array(Uint8Array.of(0, 0, 0, 255, 105, 118, 128, 255, 214, 238, 255, 255).buffer); // off, dim, on
const image = new ImageData(128, 64);
const pixels = new Uint32Array(image.data.buffer);
let heard = [];
let shown;

plain.checked = recall("lights") === "plain";
plain.addEventListener("change", () => {
  remember("lights", plain.checked ? "plain" : "drawn");
  if (shown) drawBoard(shown);
});

export function show(state) {
  shown = state;
  drawScreen(state);
  drawBoard(state);
  columns.forEach((label, at) => write(label, state.columns[at]));
  rows.forEach((label, at) => write(label, state.rows[at]));
  numbers.forEach((button, at) => {
    button.classList.toggle("idle", !state.choices[at]);
    write(button.querySelector("small"), state.choices[at]);
  });
  if (!state.busy) speak(state);
}

function drawBoard({ leds: colours, level, picture: sent }) {
  const picture = level ? sent : null;
  colours.forEach((rgb, cell) => {
    leds[cell].style.color = rgb.some(Boolean) ? `rgb(${rgb})` : "";
  });
  board.classList.toggle("drawn", Boolean(picture) && !plain.checked);
  // The plain lights keep what stands beside them, or it could not be tapped.
  const beside = ({ places: [place] }) => place.some((at) => at < -0.9 || at > 8.9);
  drawPicture(picture && plain.checked ? { ...picture, marks: picture.marks.filter(beside) } : picture);
  placePieces(picture?.pieces ?? []);
}

function placePieces(wanted) {
  const sides = { left: ([x]) => x < 0, top: ([, y]) => y < 0, right: ([x]) => x > 8, bottom: ([, y]) => y > 8 };
  for (const [side, isThere] of Object.entries(sides)) {
    board.style.setProperty(`--${side}`, Number(wanted.some(({ at }) => isThere(at))));
  }
  while (pieces.children.length > wanted.length) pieces.lastChild.remove();
  wanted.forEach(({ at: [x, y], words }, number) => {
    const piece = pieces.children[number] ?? pieces.appendChild(document.createElement("div"));
    piece.style.translate = `${100 * x}% ${100 * y}%`;
    name(piece, words);
  });
}

/** For a screen reader, something with words is a button. */
function name(element, words) {
  for (const [key, value] of [["role", "button"], ["aria-label", words]]) {
    if (!words) element.removeAttribute(key);
    else if (element.getAttribute(key) !== value) element.setAttribute(key, value);
  }
}

function drawScreen({ oled: pages, level, flipped }) {
  const bytes = atob(pages);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1;
      pixels[y * 128 + x] = INK[lit ? level : 0];
    }
  }
  oled.getContext("2d").putImageData(image, 0, 0);
  oled.classList.toggle("flipped", flipped);
}

// The screen's label has all of its words. Only what is new is announced, so that a step down a menu is one line.
function speak({ last_move: lastMove, words, turn, cells, lights }) {
  leds.forEach((led, cell) => name(led, cells[cell]));
  write(document.getElementById("lights"), lights);
  const lines = [turn, lastMove, ...words].filter(Boolean);
  const news = lines.filter((line) => !heard.includes(line));
  heard = lines;
  oled.setAttribute("aria-label", tr("The screen: %s", lines.join(", ")));
  if (news.length) spoken.textContent = news.join(", ");
}
