// The three places where the page itself speaks. Everything is set as text, whoever wrote it.
const message = document.getElementById("message");
// What is inside the box is not announced while the box is busy, so a screen reader gets a copy.
const said = document.getElementById("said");
const state = document.getElementById("state");
const restart = document.getElementById("restart");

/** A screen reader announces text that is set again, even if it is the same. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Say something until the next press: in the dialog that is open, or else under the lights. */
export function say(text) {
  const inDialog = document.querySelector("dialog[open] .outcome");
  write(inDialog ?? message, text);
  if (!inDialog) write(said, text);
}

/** A line above the box, for as long as it is true. */
export function warn(text) {
  write(document.getElementById("warning"), text);
}

/** Why the box is dark, and the label of a button that starts it again. */
export function cover(text, label = "") {
  if (state.textContent !== text) write(said, text);
  write(state, text);
  write(restart, label);
  restart.hidden = !label;
}

/** Show one dialog in place of any other. Resolves to the value of the button that closed it. */
export function showDialog(id) {
  closeDialog();
  message.textContent = "";
  const dialog = document.getElementById(id);
  dialog.querySelector(".outcome").textContent = dialog.returnValue = "";
  dialog.showModal();
  // If it was open already, the event of that closing is still to come.
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue)));
}

export function closeDialog() {
  document.querySelector("dialog[open]")?.close();
}

document.getElementById("toast").addEventListener("click", () => (message.textContent = ""));
document.getElementById("show-help").addEventListener("click", () => showDialog("help"));
restart.addEventListener("click", () => location.reload());
