// The page's language. It is a plain script, so that it runs before anything is drawn, and where modules do not.
{
  const { pages, phrases } = JSON.parse(document.getElementById("phrases").textContent);
  const stored = `glovebox:${new URL(".", location.href).pathname}:language`;
  const shown = document.documentElement.lang;

  /** A phrase in the page's language, with these values in place of each %s. */
  window.tr = (text, ...values) => (phrases[text] ?? text).replace(/%s/g, () => values.shift());

  const show = (code) => code === shown || location.replace(pages[code] + location.search + location.hash);
  const offered = (tag) => [tag, tag.split("-")[0]].find((code) => code in pages);

  window.chooseLanguage = (code) => {
    try {
      localStorage.setItem(stored, code);
      show(code);
    } catch {
      location.replace(`${pages[code]}?chosen`); // storage is blocked, so the address must remember
    }
  };

  const chosen = () => {
    try {
      return offered(localStorage.getItem(stored) ?? "");
    } catch {
      return location.search === "?chosen" && shown;
    }
  };

  // An address that names a language is as good as the browser's word, but a choice made here outranks both.
  if (pages) show(chosen() || (shown === "en" && navigator.languages.map(offered).find(Boolean)) || shown);
}
