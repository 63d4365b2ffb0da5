// Draws the box's picture of a game, as firmware/glovebox_firmware/draw/scene.py describes it. A unit is one cell.
const svg = document.getElementById("picture");
const DARK = "#10131a";
let drawn;

function make(name, attributes, ...children) {
  const element = document.createElementNS(svg.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const box = (width, height, attributes) => make("rect", { x: -width / 2, y: -height / 2, width, height, ...attributes });

/** From above, with its nose up. At a finger's size, only the nose and the arrow on its roof tell which way that is. */
const car = (fill, arrow) => [
  ...[-0.15, 0.25].map((y) => box(0.72, 0.17, { fill: "#7b818d", rx: 0.05, transform: `translate(0 ${y})` })),
  make("path", { d: "M-.29 .36V-.2Q-.27-.45 0-.48Q.27-.45 .29-.2V.36Q.29.44 .21.44H-.21Q-.29.44-.29.36Z", fill, stroke: DARK, "stroke-width": 0.03 }),
  make("path", { d: arrow ? "M0-.34L.23 0H.08V.3H-.08V0H-.23Z" : "M-.21-.14Q0-.3 .21-.14L.17-.06H-.17ZM-.17.29H.17L.2.37H-.2Z", fill: DARK, opacity: 0.75 }),
];

const at = ([[x, y]], rest, ...children) => make("g", { transform: `translate(${x} ${y}) ${rest}` }, ...children);

const MARKS = {
  block: ({ places, size, radius, colour }) => at(places, "", box(...size, { rx: radius, fill: colour })),
  line: ({ places, width, dash, colour }) =>
    make("polyline", { points: places.join(" "), stroke: colour, "stroke-width": width, "stroke-dasharray": dash || "none", class: "line" }),
  car: ({ places, way, scale, arrow, colour }) => at(places, `rotate(${90 * way}) scale(${scale})`, ...car(colour, arrow)),
  cursor: ({ places, colour }) => at(places, "", box(1, 1, { rx: 0.22, stroke: colour, class: "cursor" })),
  text: ({ places, text, height, colour }) => at(places, `scale(${height / 16})`, make("text", { fill: colour }, text)),
};

/** `picture` may be null. */
export function drawPicture(picture) {
  const key = JSON.stringify(picture);
  if (key === drawn) return;
  drawn = key;
  const marks = (picture?.marks ?? []).map((mark) =>
    make("g", { class: `mark-${mark.kind}`, opacity: mark.strength }, MARKS[mark.kind](mark)),
  );
  svg.replaceChildren(make("g", { transform: `rotate(${90 * (picture?.turns ?? 0)} 4 4)` }, ...marks));
}
