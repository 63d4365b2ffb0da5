// Whether this browser will keep the saves, and what to tell the people whose browser will not.
import { recall, remember } from "./choices.js";
import { say } from "./messages.js";

const agent = navigator.userAgent;
const onSite = Boolean(document.getElementById("offline"));
const installed = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
// Every browser on an iPhone is Safari inside, and none of them says "Chrome/".
const safari = /AppleWebKit/.test(agent) && !/Chrome\/|Android/.test(agent);
const place = !onSite ? "" : safari ? (installed ? "apple-app" : "safari") : /; wv\)/.test(agent) ? "chat" : "";

const ERASES = tr("Safari erases this page's games after seven days without a visit. Under Games, back them up now and then.");
const TO_THE_APP = tr("To keep them for good, add the page to your home screen, and there bring the backup in under Open.");
const IN_CHAT = tr("This is a chat app's own browser, which may not keep games. Its menu can open the page in your usual one.");
const PASTE = tr("Links open in Safari and not in this app, so copy your friend's answer and paste it here, under Open.");

/** For the first start. */
export const emptyAdvice =
  place === "apple-app" ? tr("This app starts empty. To bring your games from Safari, back them up there under Games, and choose that file here under Open.") : "";

/** For a link to a game that was begun somewhere else. */
export const strayAdvice = {
  safari: tr("If you play it in the home-screen app, copy the link and paste it there, under Open."),
  chat: IN_CHAT,
}[place];

const standing = { safari: `${ERASES} ${TO_THE_APP}`, chat: IN_CHAT }[place] ?? "";
for (const note of document.querySelectorAll(".keeping")) note.textContent = standing;
document.getElementById("paste-note").textContent = place === "apple-app" ? PASTE : "";

let asked = false;

/** Called with each state at rest. It waits until there is something to lose, and no game to interrupt. */
export function protect({ games, playing, turn, offer }) {
  if (asked || !onSite || !games || (playing && !(turn && offer))) return;
  asked = true;
  askToKeep();
  if (standing && !recall("warned")) {
    remember("warned", "yes");
    say(standing);
  }
}

async function askToKeep() {
  // Firefox puts the question to its user, so that is done only once.
  const mayAsk = !(/Firefox/.test(agent) && recall("asked"));
  remember("asked", "yes");
  const lasting = await (mayAsk ? navigator.storage?.persist?.() : navigator.storage?.persisted?.())?.catch(() => false);
  if (lasting && place !== "safari") document.getElementById("lasting").textContent = tr("This browser has agreed not to erase them by itself.");
}
