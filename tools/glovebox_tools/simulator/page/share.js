// The dialog that makes a game's link, and asks who it is between.
import { ask, byId, onClick, saying } from "./asking.js";
import { closeDialog, say, showDialog } from "./messages.js";

const table = byId("table-fields");
const buttons = [byId("copy-link"), byId("send-link")];
const typed = (id) => byId(id).value.normalize(); // an accent can come apart from its letter
let request;

export async function share(key) {
  const reply = await ask({ ask: "share", key });
  request = { key: reply.key };
  table.hidden = !reply.table;
  if (reply.table) {
    for (const field of ["side", "own", "friend"]) byId(field).value = reply.table[field];
    byId("side").closest("label").hidden = reply.table.settled;
    readTable();
  }
  byId("share-title").textContent = tr("Share %s", reply.title);
  showLink(reply);
  showDialog("share");
  buttons.findLast((button) => !button.hidden).focus();
}

function readTable() {
  request = { key: request.key, side: Number(byId("side").value), own: typed("own"), friend: typed("friend") };
  byId("names").hidden = !request.side;
}

function showLink({ fragment, note = "" }) {
  byId("link").value = fragment ? `${new URL(".", location.href)}#${fragment}` : "";
  if (fragment) byId("share-note").textContent = note;
  for (const button of buttons) button.disabled = !fragment;
}

async function renew() {
  readTable();
  try {
    showLink(await ask({ ...request, ask: "share" }));
    say("");
  } catch (error) {
    showLink({});
    say(error.message);
  }
}

const sent = () => ask({ ...request, ask: "sent" });

async function copyLink() {
  try {
    await navigator.clipboard.writeText(byId("link").value);
  } catch {
    byId("link").focus();
    say(tr("The browser would not copy it. The link is selected, so copy it from there."));
    return;
  }
  await sent();
  closeDialog();
  say(tr("The link is copied. Paste it into a message."));
}

async function sendLink() {
  try {
    await navigator.share({ url: byId("link").value });
  } catch {
    return; // it was cancelled
  }
  await sent();
  closeDialog();
}

onClick("share-game", () => share());
onClick("copy-link", copyLink);
onClick("send-link", sendLink);
table.addEventListener("input", renew);
byId("link").addEventListener("focus", (event) => event.target.select());
byId("link").addEventListener("copy", () => saying(sent)());
byId("send-link").hidden = !navigator.share;
byId(navigator.share ? "send-link" : "copy-link").classList.add("main");
