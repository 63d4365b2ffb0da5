// The transport of `glovebox play`: the box runs in the server.
import { start } from "./device.js";

const STOPPED = tr("The simulator has stopped. Start it again the way you did before, and this page will carry on.");
const RETRY_MS = 1000;

start((page) => {
  let socket;
  let last;

  function connect() {
    socket = new WebSocket(`ws://${location.host}/device`);
    socket.onmessage = (event) => {
      last = JSON.parse(event.data);
      const shared = last.saved && last.tabs > 1;
      page.show({ ...last, warning: shared ? tr("This box is open in %s tabs, and each of them presses its buttons.", last.tabs) : "" });
    };
    socket.onclose = () => {
      page.stop(last?.playing && last.saved && !last.busy ? STOPPED + " " + tr("Your game is saved.") : STOPPED);
      setTimeout(connect, RETRY_MS);
    };
  }

  connect();
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    ask: (request) =>
      fetch("ask", { method: "POST", body: JSON.stringify(request) }).then(
        (reply) => reply.json(),
        () => ({ error: STOPPED }),
      ),
  };
});
