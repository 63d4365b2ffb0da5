// Games in and out of the box: the list, downloads, records to open, and links; and a player's typed name.
import { closeDialog, mention, say, showDialog } from "./messages.js";

const byId = (id) => document.getElementById(id);
const SIZE_LIMIT = 2 ** 20;
let box;

/** A handler whose failure is said on the page. */
const saying = (action) => async (event) => {
  event?.preventDefault();
  try {
    await action(event);
  } catch (error) {
    say(error.message);
  }
};

async function ask(request) {
  const reply = await box.ask(request);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

export function offerGames(transport) {
  box = transport;
  const onClick = (id, action) => byId(id).addEventListener("click", saying(action));
  onClick("show-games", list);
  onClick("export", exportAll);
  onClick("share-game", () => share());
  onClick("copy-link", copyLink);
  onClick("send-link", () => navigator.share({ url: byId("link").value }).catch(() => {})); // it rejects on Cancel
  onClick("open-record", () => showDialog("open"));
  onClick("choose-file", () => byId("file").click());
  onClick("open-pasted", () => openText(byId("pasted").value, "The pasted text"));
  byId("file").addEventListener("change", saying(openFile));
  byId("link").addEventListener("focus", (event) => event.target.select());
  byId("typing").addEventListener("submit", saying(giveName));
  byId("send-link").hidden = !navigator.share;
}

async function giveName() {
  await ask({ ask: "name", text: byId("name").value });
  byId("name").value = "";
  byId("name").blur();
  say("");
}

async function list() {
  const { games, note } = await ask({ ask: "list" });
  byId("games-note").textContent = note;
  byId("export").hidden = !games.length;
  byId("games").querySelector("ul").replaceChildren(...games.map(row));
  showDialog("games");
}

function row({ key, title, detail }) {
  const item = byId("games").querySelector("template").content.cloneNode(true);
  item.querySelector("b").textContent = title;
  item.querySelector("small").textContent = detail;
  const actions = {
    open: () => open({ key }),
    share: () => share(key),
    download: async () => save(await ask({ ask: "download", key })),
  };
  for (const control of item.querySelectorAll("[data-does]")) {
    control.setAttribute("aria-label", `${control.textContent} ${title}`);
    control.addEventListener("click", saying(actions[control.dataset.does]));
  }
  return item;
}

async function exportAll() {
  say("Packing the games…");
  save(await ask({ ask: "export" }));
}

function save({ file, content, message = "" }) {
  const anchor = document.createElement("a");
  anchor.download = file;
  anchor.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  say(message);
}

async function share(key) {
  const { fragment, note } = await ask({ ask: "share", key });
  byId("link").value = `${location.origin}${location.pathname}#${fragment}`;
  byId("share-note").textContent = note;
  showDialog("share");
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(byId("link").value);
    say("Copied.");
  } catch {
    byId("link").focus();
    say("The browser would not copy it. The link is selected, so copy it from there.");
  }
}

/** Open the game in the page's address, once: a reload must not bring an old position back. */
export const openAddress = saying(async () => {
  const fragment = location.hash.slice(1, SIZE_LIMIT);
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  await open({ fragment });
});

async function openFile({ target }) {
  const [chosen] = target.files;
  target.value = ""; // so that the same file can be chosen again
  if (!chosen) return;
  checkSize(chosen, chosen.name);
  const bytes = await chosen.arrayBuffer();
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = "\0"; // which the box refuses as no text
  }
  await openText(text, chosen.name);
}

async function openText(text, name) {
  checkSize(new Blob([text]), name);
  await open({ text, name });
}

function checkSize(blob, name) {
  if (blob.size > SIZE_LIMIT) throw new Error(`${name} is larger than the limit of 1 MiB.`);
}

/** The box may answer with a question, and is then asked again with the player's answer. */
async function open(request) {
  const reply = await ask({ ...request, ask: "open" });
  if (reply.question === "seats") {
    const seats = [...byId("seats").querySelectorAll("select")];
    for (const seat of seats) seat.replaceChildren(...reply.levels.map(([level, name]) => new Option(name, level)));
    if (await showDialog("seats")) await open({ ...request, seats: seats.map((seat) => Number(seat.value)) });
  } else {
    closeDialog();
    mention(reply.message);
  }
}
