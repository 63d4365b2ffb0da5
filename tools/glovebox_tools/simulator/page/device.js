// The page. It knows no game: it shows what the box sends, and sends the box what is touched.
import { listen } from "./controls.js";
import { show } from "./displays.js";
import { cover, say, warn } from "./messages.js";
import { offerGames, openAddress } from "./records.js";
import { keepAwake } from "./wake.js";

const device = document.getElementById("device");
const WELCOME = "Games for two, or against the computer. To begin, tap a line on the small screen.";
const NOT_SAVED = "Games are not being saved. To keep them, download them under Games.";
const ASLEEP = "Asleep. Tap or press anything to wake it.";

/**
 * Run the page on a transport. `connect(page)` gives `{ send(text), ask(request) }`, as simulator/portable/box.py
 * describes them, and calls `page.show` with each new state and `page.stop` when the box is out of reach.
 */
export function start(connect) {
  let running = false;
  const box = connect({
    show(state) {
      device.classList.remove("stopped");
      show(state);
      document.getElementById("typing").hidden = !state.typing;
      document.getElementById("numbers").hidden = state.typing;
      device.setAttribute("aria-busy", state.busy);
      cover(state.level ? "" : ASLEEP);
      warn(state.warning || (state.saved ? "" : NOT_SAVED));
      keepAwake(state.playing && state.level > 0);
      if (running) return;
      running = true;
      if (state.unused && !location.hash) say(WELCOME);
      openAddress();
    },
    stop(reason, restart) {
      running = false;
      device.classList.add("stopped");
      cover(reason, restart);
      warn("");
      keepAwake(false);
    },
  });
  listen((text) => {
    say("");
    box.send(text);
  });
  offerGames(box);
  addEventListener("hashchange", () => running && openAddress()); // or else the link waits for the box to start
  document.addEventListener("visibilitychange", () => document.hidden || box.send("wake"));
}
