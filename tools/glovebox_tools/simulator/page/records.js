// Downloads the device's games as records, and hands it records to open.
const message = document.getElementById("message");
const dialog = document.getElementById("games");
const file = document.getElementById("file");

function link(game) {
  const anchor = document.createElement("a");
  anchor.textContent = game.title;
  anchor.download = game.file;
  anchor.href = `data:text/plain;charset=utf-8,${encodeURIComponent(game.record)}`;
  return anchor;
}

function item(content) {
  const element = document.createElement("li");
  element.append(content);
  return element;
}

document.getElementById("show-games").addEventListener("click", async (event) => {
  event.target.blur();
  const games = await (await fetch("/games")).json();
  dialog.querySelector("ul").replaceChildren(...(games.length ? games.map(link) : ["None yet."]).map(item));
  dialog.showModal();
});

document.getElementById("open-record").addEventListener("click", (event) => {
  event.target.blur();
  file.click();
});

file.addEventListener("change", async () => {
  const [chosen] = file.files;
  if (!chosen) return;
  // One byte past the limit is enough for the server to refuse it.
  const body = chosen.slice(0, 2 ** 20 + 1);
  const reply = await fetch(`/games?name=${encodeURIComponent(chosen.name)}`, { method: "POST", body });
  message.textContent = await reply.text();
  file.value = "";
});
