// The transport of the static site: the box runs in a worker, so that thinking never holds the page up.
import { start } from "./device.js";
import { lookForUpdates } from "./updates.js";

const ELSEWHERE = tr("Glovebox is open in another tab. It plays in one at a time, with the same games.");
const BROKEN = tr("Glovebox could not run. It needs a browser from 2023 or later, and a connection on the first visit.");
const PROBLEMS = {
  blocked: tr("This browser is blocking storage, so games are not being saved. To keep them, download them under Games."),
  full: tr("This browser's storage is full, so games are not being saved. To keep them, download them under Games."),
  elsewhere: tr("Another tab has taken over the storage, so games are not being saved. To keep them, download them under Games."),
};

document.getElementById("language").addEventListener("change", ({ target }) => chooseLanguage(target.value));

start((page) => {
  const worker = new Worker("page/worker.js", { type: "module", name: document.documentElement.lang });
  const waiting = []; // the worker answers in order
  let stopped = "";

  function stop(reason, restart) {
    stopped = reason;
    worker.terminate();
    page.stop(reason, restart);
    for (const answer of waiting.splice(0)) answer({ error: reason });
  }

  function fail(cause) {
    stop(cause ? `${BROKEN} (${cause})` : BROKEN, tr("Try again"));
    lookForUpdates(false);
  }

  worker.onerror = (event) => fail(event.message || tr("one of the worker's scripts did not load"));
  worker.onmessage = ({ data: { state, reply, replaced, failure } }) => {
    if (replaced) stop(ELSEWHERE, tr("Play here"));
    else if (failure) fail(failure);
    else if (reply) waiting.shift()(reply);
    else {
      // An update reloads the page, which would lose a link that is being opened, or games that are not saved.
      lookForUpdates(state.playing || Boolean(location.hash || state.warning));
      page.show({ ...state, warning: PROBLEMS[state.warning] });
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
