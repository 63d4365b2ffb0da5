"""The page in other languages, and its sound, in Chromium."""

import urllib.request

import pytest

from simulator.hosts import stored
from simulator.phones import Chromium

# Notes each pitch that is played, and each vibration.
EARS = """
window.heard = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hertz, at) {
  heard.push(hertz);
  return set.call(this, hertz, at);
};
navigator.vibrate = (pattern) => heard.push(`shake ${pattern}`);
"""


def race_in_third_gear(phone, *words):
    """From the home menu, start GearIt and take gear 3. `words` are what each of the five presses shows."""
    for button, shown in zip(("down", "ok", "ok", "ok", "3"), words, strict=True):
        phone.tap(f'[data-name="{button}"]').shows(shown)


@pytest.mark.parametrize(
    ("locale", "row", "tool"),
    [
        ("es-MX", "Aprender a jugar", "Ayuda"),
        ("de", "Spielen lernen", "Hilfe"),
        ("it", "Learn to play", "Help"),
    ],
)
def test_the_site_follows_the_browser(locale, row, tool, profile, host):
    Chromium(profile(locale=locale), host.address).shows(row).says("nav button", tool)


def test_the_switch_keeps_the_game_and_works_offline(profile, host):
    visit = profile(locale="fr-FR")
    tab = stored(visit(host.address), "Prête à jouer sans réseau")
    tab.page.close()
    host.stop()
    phone = Chromium(visit, host.address).shows("Jouer à GearIt")
    race_in_third_gear(phone, "Sélectionné", "Commencer", "commence", "vitesse", "en 3")
    phone.tap("#show-help").says("#help", "Mark Ainsworth")
    with phone.page.expect_navigation():
        phone.page.select_option("#language", "de")
    phone.shows("Weiter: GearIt").page.close()
    phone = (
        Chromium(visit, host.address)
        .shows("Weiter: GearIt")
        .tap("#share-game")
        .says("#share", "Link kopieren")
    )
    phone.page.wait_for_function("document.getElementById('link').value")
    assert phone.run("document.getElementById('link').value").startswith(host.address + "#g")
    phone.go(host.address + "get.de.html")
    phone.says("main", "keine Verbindung")


def test_a_link_opens_in_the_language_of_whoever_gets_it(profile, host):
    sender = Chromium(profile(), host.address).shows("Play GearIt")
    race_in_third_gear(sender, "Selected: Play", "Start", "moves first", "pick", "gear 3")
    sender.tap("#share-game").fill("#own", "Zoe\u0308")
    link = sender.wait(
        "document.getElementById('link').value.split('.').at(-3) && document.getElementById('link').value"
    )
    Chromium(profile(locale="es"), link).says("#turn", "Te toca, contra Zoë")


def test_the_simulator_speaks_the_language_that_it_is_given(launch):
    with urllib.request.urlopen(launch("--language", "es")) as reply:
        page = reply.read().decode()
    assert '<html lang="es">' in page and "Ayuda" in page and 'id="language"' not in page


def test_a_refusal_is_heard_and_felt_until_the_page_is_muted(phone, host):
    phone.context.add_init_script(EARS)
    page = Chromium(phone, host.address).shows("Play GearIt")
    page.tap('[data-name="down"]').shows("Selected: Play").tap('[data-name="left"]').shows("Here, use")
    assert page.wait("heard.length > 2 && heard") == ["shake 25,40,25", 330, 262]
    page.tap("#mute").page.reload()
    page.shows("Play GearIt").tap('[data-name="left"]').shows("Here, use")
    assert page.run("[heard.length, document.getElementById('mute').ariaPressed]") == [0, "true"]
