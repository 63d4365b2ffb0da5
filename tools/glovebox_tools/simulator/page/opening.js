// Things that come in: links, records, zips of records, and backups.
import { ask, byId, onClick, saying } from "./asking.js";
import { strayAdvice } from "./keeping.js";
import { closeDialog, say, showDialog } from "./messages.js";
import { filesIn, isZip } from "./unzip.js";

const SIZE_LIMIT = 2 ** 20;
const MOST_RECORDS = 2000;
const unchanged = (why) => why + " " + tr("Nothing was changed.");

const isBackup = (text) => /^\s*\{\s*"(glovebox_saves|logs)"/.test(text);
// A zip that was packed again by a Mac has a hidden twin of each file.
const isRecord = ({ name }) => /(^|\/)[^./][^/]*\.txt$/i.test(name);

/** Open the game in the page's address, once: a reload must not bring an old position back. */
export const openAddress = saying(async () => {
  const fragment = location.hash.slice(1, SIZE_LIMIT);
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  await open({ fragment });
});

/** The box may answer with a question, and is then asked again with the player's answer. */
export async function open(request) {
  const reply = await ask({ ...request, ask: "open" });
  if (reply.question === "seats") {
    const seats = [...byId("seats").querySelectorAll("select")];
    for (const seat of seats) seat.replaceChildren(...reply.levels.map(([level, name]) => new Option(name, level)));
    if (await showDialog("seats")) await open({ ...request, seats: seats.map((seat) => Number(seat.value)) });
  } else if (reply.question === "theirs") {
    byId("theirs-note").textContent = reply.message;
    if (await showDialog("theirs")) await open({ ...request, theirs: true });
  } else {
    finish(reply.stray && strayAdvice ? { message: `${reply.message} ${strayAdvice}` } : reply);
  }
}

function textOf(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return "\0"; // which the box refuses as no text
  }
}

function checkSize(size, name) {
  if (size > SIZE_LIMIT) throw new Error(unchanged(tr("%s is larger than the limit of 1 MiB.", name)));
}

async function openFiles({ target }) {
  const chosen = [...target.files];
  target.value = ""; // so that the same file can be chosen again
  const files = chosen.map((file) => ({ name: file.name, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) }));
  if (files.length > 1) return addRecords(files, tr("The %s files", files.length));
  for (const { name, size, read } of files) {
    checkSize(size, name);
    const bytes = await read();
    await (isZip(bytes) ? addRecords(recordsIn(bytes, name), name) : openText(textOf(bytes), name));
  }
}

async function openText(text, name) {
  checkSize(new Blob([text]).size, name);
  if (!isBackup(text)) return open({ text, name });
  say(tr("Restoring…"));
  finish(await ask({ ask: "restore", text, name }));
}

function recordsIn(bytes, name) {
  const damaged = () => new Error(unchanged(tr("%s is a zip that has been cut short or damaged.", name)));
  try {
    return filesIn(bytes).filter(isRecord).map((file) => ({ ...file, read: () => file.read().catch(() => Promise.reject(damaged())) }));
  } catch {
    throw damaged();
  }
}

/** The box gathers them one by one, and stores none until all have been read. */
async function addRecords(files, name) {
  if (!files.length) throw new Error(unchanged(tr("%s holds no records.", name)));
  if (files.length > MOST_RECORDS) throw new Error(unchanged(tr("%s: the limit is %s records.", name, MOST_RECORDS)));
  checkSize(files.reduce((sum, { size }) => sum + size, 0), tr("%s, unpacked,", name));
  files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  for (const [at, file] of files.entries()) {
    say(tr("Reading record %s of %s…", at + 1, files.length));
    await ask({ ask: "gather", at, name: file.name, text: textOf(await file.read()).normalize() });
  }
  finish(await ask({ ask: "add", name }));
}

function finish({ message }) {
  closeDialog();
  say(message);
}

onClick("open-record", () => showDialog("open"));
onClick("choose-file", () => byId("file").click());
onClick("open-pasted", async () => {
  await openText(byId("pasted").value, tr("The pasted text"));
  byId("pasted").value = "";
});
byId("file").addEventListener("change", saying(openFiles));
