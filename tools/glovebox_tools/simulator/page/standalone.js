// The transport of the static site: the box runs in a worker, so that thinking never holds the page up.
import { start } from "./device.js";
import { lookForUpdates } from "./updates.js";

const ELSEWHERE = "Glovebox is open in another tab. It plays in one at a time, with the same games.";
const BROKEN = "Glovebox could not run. It needs a browser from 2023 or later, and a connection on the first visit.";

start((page) => {
  const worker = new Worker("page/worker.js", { type: "module" });
  const waiting = []; // the worker answers in order
  let stopped = "";

  function stop(reason, restart) {
    stopped = reason;
    worker.terminate();
    page.stop(reason, restart);
    for (const answer of waiting.splice(0)) answer({ error: reason });
  }

  function fail(cause) {
    stop(cause ? `${BROKEN} (${cause})` : BROKEN, "Try again");
    lookForUpdates(false);
  }

  worker.onerror = (event) => fail(event.message || "one of the worker's scripts did not load");
  worker.onmessage = ({ data: { state, reply, replaced, failure } }) => {
    if (replaced) stop(ELSEWHERE, "Play here");
    else if (failure) fail(failure);
    else if (reply) waiting.shift()(reply);
    else {
      // An update reloads the page, which would lose a link that is being opened, or games that are not saved.
      lookForUpdates(state.playing || Boolean(location.hash || state.warning));
      page.show(state);
    }
  };

  return {
    send: (text) => worker.postMessage({ text }),
    ask(request) {
      if (stopped) return { error: stopped };
      worker.postMessage({ request });
      return new Promise((resolve) => waiting.push(resolve));
    },
  };
});
