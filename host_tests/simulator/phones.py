"""A phone in Chromium or in Firefox, with no more ways to work it than both have."""

import time

from simulator.tabs import PATIENCE_S


class Phone:
    def wait(self, expression, what=""):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := self.run(expression)):
            assert time.monotonic() < deadline, (
                f"never {what or expression}: {self.run('document.body.innerText')}"
            )
            time.sleep(0.05)
        return found

    def says(self, selector, words):
        self.wait(
            f"[...document.querySelectorAll({selector!r})].some((it) => it.textContent.includes({words!r}))"
        )
        return self

    def shows(self, words):
        """On the box's screen, once it would take a press."""
        rests = "document.getElementById('device').ariaBusy === 'false'"
        self.wait(f"{rests} && document.getElementById('oled').ariaLabel.includes({words!r})", words)
        return self

    def titles(self):
        self.tap("#show-games").wait("document.getElementById('games').open")
        return self.run(
            "[...document.querySelectorAll('#games :is(h3, b, small)')].map((it) => it.textContent)"
        )

    def close_dialog(self):
        return self.tap("dialog[open] .top button")

    def tap(self, selector):
        time.sleep(0.55 * self._dialog_changed())  # or it could be half of a double tap
        self._tap(selector)
        return self

    def _dialog_changed(self):
        now = self.run("document.querySelector('dialog[open]')?.id ?? ''")
        changed, self._dialog = now != getattr(self, "_dialog", ""), now
        return changed


class Chromium(Phone):
    def __init__(self, visit, address):
        self.page = visit(address).page
        self.go, self.fill, self._tap, self.run = (
            self.page.goto,
            self.page.fill,
            self.page.tap,
            self.page.evaluate,
        )

    def choose(self, path):
        self.page.set_input_files("#file", path)

    def download(self, selector):
        with self.page.expect_download() as download:
            self.tap(selector)
        return download.value.path()


class Firefox(Phone):
    def __init__(self, programs, address, folder):
        from selenium import webdriver

        options = webdriver.FirefoxOptions()
        options.binary_location = programs[0]
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(folder))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        self.driver, self._folder = webdriver.Firefox(options, webdriver.FirefoxService(programs[1])), folder
        self.driver.set_window_size(450, 800)
        self.go = self.driver.get
        self.go(address)

    def run(self, expression):
        return self.driver.execute_script("return " + expression)

    def fill(self, selector, text):
        self._find(selector).clear()
        self._find(selector).send_keys(text)

    def choose(self, path):
        self._find("#file").send_keys(str(path))

    def download(self, selector):
        self.tap(selector)
        deadline = time.monotonic() + PATIENCE_S
        while len(files := list(self._folder.iterdir())) != 1 or not files[0].stat().st_size:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return files[0]

    def _tap(self, selector):
        self._find(selector).click()

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)
