// Says why the page's modules did not load. It is a plain script, which a browser runs where it will not run those.
const AS_FILE = "This page was opened as a file, and browsers run Glovebox only from a web address. Put its folder on a host, or run “python3 -m http.server” in it.";

async function whyNot(address) {
  const name = new URL(address).pathname.split("/").slice(-2).join("/");
  const reply = await fetch(address).catch(() => {});
  if (!reply) return "Glovebox needs a connection until it has been stored. Try again when you have one.";
  if (!reply.ok) return `The host answers ${reply.status} for ${name}. Its owner should upload the whole site again.`;
  const type = reply.headers.get("Content-Type") ?? "no type";
  if (!/(java|ecma)script/.test(type)) return `The host sends ${name} as ${type}, and browsers run it only as text/javascript. Its owner can set that.`;
  return "One of the page's files did not arrive. Try again; if that fails, the site's owner should upload it again.";
}

function explain(text) {
  document.getElementById("stuck").hidden = true;
  document.getElementById("state").textContent = document.getElementById("said").textContent = text;
}

addEventListener(
  "error",
  async ({ target, message }) => {
    if (target.type === "module") explain(location.protocol === "file:" ? AS_FILE : await whyNot(target.src));
    else if (message && !document.getElementById("stuck").hidden) explain(`Glovebox needs a browser from 2023 or later. (${message})`);
  },
  true,
);
