"""A family at the box. Its races use real cards, so that a test can say who wins."""

from app.player import Player
from glovebox_engine import catalog, rating
from glovebox_firmware.saves import players, roster, standing

GEARIT = catalog.game_id("gearit")
SHORT = {"deck": "real", "spin": "instant"}


class Household(Player):
    def power_cycle(self):
        return Household(self.port.store, seed=99, runtime=self.port.runtime).setting(speed=3)

    @property
    def saves(self):
        return self.app.saves

    def id_of(self, name):
        return next(each.id for each in players.everyone(self.saves) if each.name == name)

    def figure(self, name):
        return rating.figure(standing.rating_now(self.saves, GEARIT, self.id_of(name)))

    def home(self):
        if self.screen == "Play":
            return self.press("back").pick("Save and go home")
        while self.screen not in ("Home", "Result"):
            self.press("back")
        return self if self.screen == "Home" else self.pick("Home")

    def sit(self, left, right, **choices):
        self.home().pick("Play GearIt").set("Left seat", left).set("Right seat", right).set(
            "Player 1", "left"
        )
        for label, value in (SHORT | choices).items():
            self.set(label.capitalize(), value)
        return self.pick("Start").press("ok")

    def crawl(self, moves):
        """Safe play, until the players have made this many moves."""
        while self.screen == "Play" and self.saves.current.length() < moves:
            self.move("g1" if self.match.game.to_move in (1, 2) else self._card("-JQK"))
        return self

    def race(self, winner):
        """The other car meets every corner, in top gear if a person drives it."""
        while self.screen == "Play":
            game = self.match.game
            if game.to_move in (1, 2):
                self.move("g1" if game.to_move == winner else "g6")
            else:
                self.move(self._card("KQJ-"))
        return self

    def resign(self):
        return self.press("back").pick("Resign", "Yes, resign")

    def lose(self, name):
        """By resignation, once it is this player's turn."""
        while self.app.screen.cast.names[self.app.screen.view.player - 1] != name:
            self.move(catalog.part(self.match.name, "notation").name(self.match.game.legal_moves()[0]))
        return self.resign()

    def _card(self, order):
        return next(card for card in order if self.match.game.left["-JQK".index(card)])


def household(*names, **options):
    box = Household(**options).setting(speed=3)
    for name in names:
        roster.add(box.saves, name)
    return box
