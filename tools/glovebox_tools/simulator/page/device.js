// The page. It knows no game: it shows what the box sends, and sends the box what is touched.
import { ask, askThrough, byId, onClick, saying } from "./asking.js";
import { listen } from "./controls.js";
import { show } from "./displays.js";
import "./games.js";
import { emptyAdvice, protect } from "./keeping.js";
import { cover, say, warn, write } from "./messages.js";
import { openAddress } from "./opening.js";
import { share } from "./share.js";
import { play } from "./sound.js";
import { keepAwake } from "./wake.js";

const device = byId("device");
const WELCOME = tr("Games for two, or against the computer. To begin, tap a line on the small screen.");
const NOT_SAVED = tr("Games are not being saved. To keep them, download them under Games.");
const ASLEEP = tr("Asleep. Tap or press anything to wake it.");
let offer;

/**
 * Run the page on a transport. `connect(page)` gives `{ send(text), ask(request) }`, as simulator/portable/box.py
 * describes them, and calls `page.show` with each new state and `page.stop` when the box is out of reach.
 */
export function start(connect) {
  let running = false;
  const box = connect({
    show(state) {
      byId("stuck").hidden = true;
      device.classList.remove("stopped");
      show(state);
      showExtras(state);
      play(state.sound);
      device.setAttribute("aria-busy", state.busy);
      cover(state.level ? "" : ASLEEP);
      warn(state.warning || (state.saved ? "" : NOT_SAVED));
      keepAwake(state.playing && state.level > 0);
      if (!state.busy && !location.hash) protect(state);
      if (running) return;
      running = true;
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) box.send("calm");
      if (state.unused && !location.hash) say(emptyAdvice || WELCOME);
      openAddress();
    },
    stop(reason, restart) {
      running = false;
      byId("stuck").hidden = true;
      device.classList.add("stopped");
      cover(reason, restart);
      warn("");
      keepAwake(false);
    },
  });
  askThrough(box);
  listen((text) => {
    say("");
    box.send(text);
  });
  addEventListener("hashchange", () => running && openAddress()); // or else the link waits for the box to start
  document.addEventListener("visibilitychange", () => document.hidden || box.send("wake"));
}

/** A name to type, or something on offer, takes the place of the number buttons. */
function showExtras(state) {
  offer = state.offer;
  byId("typing").hidden = !state.typing;
  byId("offer").hidden = !offer;
  byId("numbers").hidden = state.typing || Boolean(offer);
  write(byId("offer"), offer?.label ?? "");
  write(byId("turn"), state.turn);
}

async function giveName() {
  await ask({ ask: "name", text: byId("name").value.normalize() });
  byId("name").value = "";
  byId("name").blur();
  say("");
}

onClick("offer", async () => (offer.ask === "share" ? share() : say((await ask({ ask: offer.ask })).message)));
byId("typing").addEventListener("submit", saying(giveName));
