// The list of stored games, and the downloads.
import { ask, byId, onClick, saying } from "./asking.js";
import { say, showDialog } from "./messages.js";
import { open } from "./opening.js";
import { share } from "./share.js";

async function list() {
  const { games, note } = await ask({ ask: "list" });
  const heading = (text) => Object.assign(document.createElement("h3"), { textContent: text });
  const groups = [...new Set(games.map(({ group }) => group))].flatMap((name) => {
    const rows = document.createElement("ul");
    rows.append(...games.filter(({ group }) => group === name).map(row));
    return [heading(name), rows];
  });
  byId("games-note").textContent = note;
  byId("export").hidden = !games.length;
  byId("rows-of-games").replaceChildren(...groups);
  showDialog("games");
}

function row({ key, title, detail }) {
  const item = byId("games").querySelector("template").content.cloneNode(true);
  item.querySelector("b").textContent = title;
  item.querySelector("small").textContent = detail;
  const actions = { open: () => open({ key }), share: () => share(key), download: () => download({ ask: "download", key }) };
  for (const control of item.querySelectorAll("[data-does]")) {
    control.setAttribute("aria-label", `${control.textContent} ${title}`);
    control.addEventListener("click", saying(actions[control.dataset.does]));
  }
  return item;
}

async function download(request) {
  say(tr("Packing…"));
  const { file, type, content, message } = await ask(request);
  const anchor = document.createElement("a");
  anchor.download = file;
  anchor.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], { type }));
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  say(message);
}

onClick("show-games", list);
onClick("backup", () => download({ ask: "backup" }));
onClick("export", () => download({ ask: "export" }));
