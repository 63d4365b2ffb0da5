// Says why the page's modules did not load. It is a plain script, which a browser runs where it will not run those.
const AS_FILE = tr("This page was opened as a file, and browsers run Glovebox only from a web address. Put its folder on a host, or run “python3 -m http.server” in it.");

async function whyNot(address) {
  const name = new URL(address).pathname.split("/").slice(-2).join("/");
  const reply = await fetch(address).catch(() => {});
  if (!reply) return tr("Glovebox needs a connection until it has been stored. Try again when you have one.");
  if (!reply.ok) return tr("The host answers %s for %s. Its owner should upload the whole site again.", reply.status, name);
  const type = reply.headers.get("Content-Type") ?? tr("no type");
  if (!/(java|ecma)script/.test(type)) return tr("The host sends %s as %s, and browsers run it only as text/javascript. Its owner can set that.", name, type);
  return tr("One of the page's files did not arrive. Try again; if that fails, the site's owner should upload it again.");
}

function explain(text) {
  document.getElementById("stuck").hidden = true;
  document.getElementById("state").textContent = document.getElementById("said").textContent = text;
}

addEventListener(
  "error",
  async ({ target, message }) => {
    if (target.type === "module") explain(location.protocol === "file:" ? AS_FILE : await whyNot(target.src));
    else if (message && !document.getElementById("stuck").hidden) explain(tr("Glovebox needs a browser from 2023 or later. (%s)", message));
  },
  true,
);
