"""Reads a game record.

A text is first read as typed: any title, the game line, options, bare moves, and a comment after every `#`.
Only if that fails is it read as pasted, with turn numbers, quoting and the like taken off. So a form that
is added to the second reading can never change a record that the first one takes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from glovebox_engine import catalog, pasted, record_people
from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_engine.opponent import LEVELS
from glovebox_engine.phrases import tr
from glovebox_engine.rng import SEED_MASK

# Answers kept for a line or a word that comes again. MicroPython's dictionaries slow down when large.
_REMEMBERED: Final = 2000
# Moves that were put above the game line are looked for in this much of a title.
_TITLE_LINES: Final = 200
_TITLE_WIDTH: Final = 200
_SEATING = ("players", "left", "seed")


class RecordError(ValueError):
    """A record that cannot be read, with the line, the word and the rule that it breaks."""

    def __init__(self, line: int, word: str, rule: str) -> None:
        shown = word if len(word) <= 24 else word[:24] + "..."
        super().__init__(tr("line %d, %r: %s") % (line, shown, rule) if line else rule)
        self.line = line
        self.word = word
        self.rule = rule


def _seating_rule(word: str) -> str:
    if word == "players":
        return tr("name each of the two players' levels: %s") % ", ".join(LEVELS)
    if word == "left":
        return tr("the player on the left is 1 or 2")
    return tr("a seed is a whole number from 0 to %d") % SEED_MASK


def read_with_seating(text: str) -> tuple[Match, dict[str, list[int]]]:
    """The match, and the numbers of whichever `players`, `left` and `seed` lines it has."""
    text, quitter, line = record_people.without_resignation(text)
    reader, match = _read_typed(text) or _read_pasted(text)
    match.names = record_people.names_in(text)
    if quitter:
        if match.game.is_over:
            raise RecordError(line, "resign", tr("the game is over"))
        if quitter == record_people.MOVER and match.game.to_move == DECK:
            raise RecordError(line, "resign", tr("a card is due, so say who resigns, as in 'resign 2'"))
        match.resign(match.game.to_move if quitter == record_people.MOVER else quitter)
    return match, reader.seating


def _read_typed(text: str) -> tuple[_Reader, Match] | None:
    """None if the text needs more tidying than that, or has a fault, which the other reading will name."""
    lines = pasted.typed_lines(text)
    for start in range(len(lines)):
        pair = _typed_pair(lines[start]) if len(lines[start]) > len("game") else []
        if len(pair) == 2 and pair[0] == "game" and pair[1] in catalog.NAMES:
            break
    else:
        return None
    reader = _Reader(pair[1])
    body = lines[start + 1 :]
    try:
        match = reader.play_typed(body)
    except ValueError:
        return None
    moves, others = (0, 0) if match.moves else reader.first_numbered_turn(body, match)
    if moves:
        try:
            return _read_pasted(text, False)
        except RecordError:
            if moves > others:  # a turn with a fault in it, and not a remark about a move
                raise
    title = pasted.lines("\n".join(lines[:start]))
    for line in lines[:start]:
        if reader.may_be_setting(line) and reader.is_option(_typed_pair(line)):
            return None
    if not match.moves:
        reader.refuse_game_in(title)
    reader.read_typed_title(title)
    match.seed = reader.seed()
    return reader, match


def _read_pasted(text: str, spaced: bool = True) -> tuple[_Reader, Match]:
    """With `spaced`, `# 1` may number a turn as `#1` does."""
    lines = pasted.lines(text)
    start, name = _game_line(lines)
    reader = _Reader(name)
    title = lines[:start]
    try:
        moves = reader.read_options(reader.uncomment(lines[start + 1 :], spaced))
        reader.read_title(title)
        match = reader.play(moves)
    except RecordError:
        reader.refuse_game_in(title, 1)
        raise
    if not match.moves:
        reader.refuse_game_in(title)
    return reader, match


def _typed_pair(line: str) -> list[str]:
    return line.split("#", 1)[0].lower().replace(":", " ").replace("=", " ").split()


def _pair(line: str) -> list[str]:
    """A line as a name and its values, whatever stands between them and whatever marks it as an item."""
    found = pasted.words(line.split("#", 1)[0].lower().replace(":", " ").replace("=", " "))
    found = [word.rstrip(".") for word in found if word.strip("-*_")]
    return found[1:] if len(found) > 2 and pasted.is_number(found[0]) else found


def _game_line(lines: list[tuple[int, str]]) -> tuple[int, str]:
    """The `game` line's place and its game. A title may itself begin with the word "game"."""
    names = catalog.NAMES
    unknown = None
    for index in range(len(lines)):
        number, line = lines[index]
        pair = _pair(line) if len(line) > len("game") and "game" in line.lower() else ()
        if len(pair) > 1 and pair[0] == "game":
            if len(pair) == 2 and pair[1] in names:
                return index, pair[1]
            if pair[1] in names:
                unknown = RecordError(
                    number, pair[2], tr("options and moves go on lines below the game line")
                )
            else:
                unknown = unknown or RecordError(number, pair[1], tr("the games are %s") % ", ".join(names))
    raise unknown or RecordError(0, "", tr("there is no game line, such as 'game %s'") % names[0])


def _seating(pair: Sequence[str]) -> list[int]:
    """The numbers that a line about the seats or the seed gives, or none if it is not a right one."""
    name, values = pair[0], [value for value in pair[1:] if value not in ("v", "vs")]
    if name == "players" and len(values) == 2 and values[0] in LEVELS and values[1] in LEVELS:
        return [LEVELS.index(value) for value in values]
    if name == "left" and values in (["1"], ["2"]):
        return [int(values[0])]
    if name == "seed" and len(values) == 1 and len(values[0]) <= 10 and not values[0].strip("0123456789"):
        return [int(values[0])] if int(values[0]) <= SEED_MASK else []
    return []


class _Reader:
    """Reads the lines of a record whose game is known."""

    def __init__(self, name: str) -> None:
        self.seating: dict[str, list[int]] = {}
        self._name = name
        self._known = dict(catalog.rules(name).OPTIONS)
        self._options: dict[str, str] = {}
        self._parse = catalog.about(name).notation().parse
        self._settings = ["game"] + list(self._known) + list(_SEATING)
        self._moves: dict[str, int] = {}
        self._words: dict[str, list[str]] = {}
        self._met_mark = False  # a line starts with a dash, so there are two readings

    def seed(self) -> int:
        return self.seating.get("seed", [0])[0]

    def play_typed(self, lines: list[str]) -> Match:
        """Options and then bare moves. Raises ValueError at anything else."""
        match = None
        for line in lines:
            words = line.split("#", 1)[0].split() if line and line[0] != "#" else ()
            if not words:
                continue
            pair = [] if match else _typed_pair(line)
            if pair and pair[0] in self._known:
                self._set_option(0, pair[0], " ".join(pair[1:]))
            else:
                match = match or Match(self._name, self._options)
                for word in words:
                    match.play(self._parse(word))
        return match or Match(self._name, self._options)

    def first_numbered_turn(self, lines: list[str], match: Match) -> tuple[int, int]:
        """`_moves_in` the first line that starts with `#1` and a legal move. It may be no comment at all."""
        for line in lines:
            words = line.split(None, 1) if "#1" in line or "#0" in line else ()
            if len(words) == 2 and words[0].rstrip(".:)") in ("#0", "#1"):
                turn = words[1].split("#", 1)[0]
                if any(self._is_legal(match, word) for word in pasted.words(turn)[:2]):
                    return self._moves_in(turn)
        return 0, 0

    def uncomment(self, lines: list[tuple[int, str]], spaced: bool) -> list[tuple[int, str]]:
        """The lines without comments. In a record with no other moves, `#1` before moves numbers a turn."""
        has_moves = None
        kept = []
        for entry in lines:
            number, line = entry
            if "#" not in line:
                kept.append(entry)
                continue
            pieces = line.split("#")
            parts = pieces[:1]
            for comment in pieces[1:]:
                turn = pasted.after_number(comment)
                moves, others = self._moves_in(turn)
                if not moves or not (spaced or comment[0].isdigit()):
                    break
                if has_moves is None:
                    has_moves = self._has_moves(lines)
                if has_moves:
                    if not others and comment[0].isdigit() and not self._moves_in(pieces[0])[0]:
                        rule = tr(
                            "this is a comment, but looks like a turn: number every turn in the same way"
                        )
                        raise RecordError(number, "#" + comment.split()[0], rule)
                    break
                parts.append(turn)
            if parts != [""]:
                kept.append((number, " 1. ".join(parts)))
        return kept

    def read_options(self, body: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
        """Take the options, and give the words of the other lines."""
        moves: list[tuple[int, list[str]]] = []
        for number, line in body:
            pair = _pair(line) if self.may_be_setting(line) else []
            if pair and pair[0] == "game":
                raise RecordError(number, "game", tr("a record holds one game; give each its own file"))
            if not pair or not self._is_setting(pair):
                if moves or (line.strip("-*_ ") and _pair(line)):  # not a mere rule under the game line
                    moves.append((number, self._words_of(line)))
            elif moves:
                raise RecordError(number, pair[0], tr("options come before the first move"))
            elif pair[0] in self._known:
                self._set_option(number, pair[0], " ".join(pair[1:]))
            elif _seating(pair):
                self._set_seating(number, pair)
            else:
                raise RecordError(number, " ".join(pair[1:]) or pair[0], _seating_rule(pair[0]))
        return moves

    def read_title(self, title: list[tuple[int, str]]) -> None:
        """Take the seats and the seed. An option here would pass for a title, and change the game unseen."""
        for number, line in title:
            pair = _pair(line) if self.may_be_setting(line) else []
            if self.is_option(pair):
                raise RecordError(number, pair[0], tr("options go below the game line"))
            if pair and _seating(pair):
                self._set_seating(number, pair)

    def read_typed_title(self, title: list[tuple[int, str]]) -> None:
        """Take the seats and the seed. One that the title gives in two ways is only words."""
        unsure = set()
        for _, line in title:
            pair = _pair(line) if self.may_be_setting(line) else []
            values = pair and _seating(pair)
            if values and self.seating.setdefault(pair[0], values) != values:
                unsure.add(pair[0])
        for name in unsure:
            del self.seating[name]

    def refuse_game_in(self, title: list[tuple[int, str]], least: int = 2) -> None:
        """Raise RecordError if a line of the title is mostly a game's opening, of `least` moves or more."""
        for number, line in title[-_TITLE_LINES:]:
            match = Match(self._name, self._options)
            others = 0
            for word in self._words_of(line[:_TITLE_WIDTH].split("#", 1)[0]):
                if self._is_legal(match, word):
                    match.play(self._move(word))
                elif word.strip("-") and not pasted.is_number(word):
                    others += 1
            if len(match.moves) >= max(least, others + 1):
                raise RecordError(number, line.strip(), tr("moves go below the game line"))

    def may_be_setting(self, line: str) -> bool:
        """A quick test that spares most lines the slow one."""
        lower = line.lower()
        for name in self._settings:  # noqa: SIM110 (a generator for each line would double the cost)
            if name in lower:
                return True
        return False

    def is_option(self, pair: Sequence[str]) -> bool:
        return len(pair) == 2 and pair[1] in self._known.get(pair[0], ())

    def play(self, lines: list[tuple[int, list[str]]]) -> Match:
        """Where dashes mark a list's items and are moves too, only one of the two readings may be legal."""
        try:
            match, doubtful = self._play(lines, False)
        except RecordError as error:
            if not self._met_mark:
                raise
            try:
                return self._play(lines, True)[0]
            except RecordError as other:
                raise other if other.line >= error.line else error
        if doubtful:
            try:
                self._play(lines, True)
            except RecordError:
                return match
            raise RecordError(doubtful, "-", tr("this could be a move or a list's mark: take the marks off"))
        return match

    def _play(self, lines: list[tuple[int, list[str]]], marks_win: bool) -> tuple[Match, int]:
        """The match, and the first line that starts with a dash which could be either."""
        match = Match(self._name, self._options, self.seed())
        listed, doubtful = False, 0
        for number, words in lines:
            at = 0
            while at < len(words):
                if words[at] == "-" and at < len(words) - 1 and at == pasted.is_number(words[0]):
                    self._met_mark = True
                    is_move = self._is_legal(match, "-")
                    doubtful = doubtful or number * (is_move and listed)
                    if not is_move or (listed and marks_win):
                        listed = True
                        at += 1
                        continue
                at += 1 if self._is_dress(match, words, at) else self._play_word(match, number, words, at)
        return match, doubtful

    def _is_dress(self, match: Match, words: list[str], at: int) -> bool:
        """Whether a word is a turn's number or a rule. Where a card is due, either could be meant as one."""
        word = words[at]
        card_due = match.game.to_move == DECK
        if pasted.is_number(word):
            opens = at == (words[0] == "-")
            if word.endswith("."):
                return opens or not card_due
            return not card_due and self._move(word) < 0 and (opens or at < len(words) - 1)
        return not word.strip("-=:") and self._move(word) < 0 and not card_due

    def _play_word(self, match: Match, number: int, words: list[str], at: int) -> int:
        """Play a move, which stray spaces may have broken into several words. Gives how many."""
        for count in (1, 2, 3):
            word = "".join(words[at : at + count])
            if self._is_legal(match, word):
                match.play(self._move(word))
                return count
        word = words[at]
        try:
            rule = match.game.refusal(self._parse(word))
        except ValueError as error:
            rule = str(error)
            if len(word) > 2 and word.rstrip(":=").isalpha():
                if self._known and not match.moves:
                    rule += "; " + tr("the options are %s") % ", ".join(
                        [option for option, _ in match.game.OPTIONS]
                    )
                rule += "; " + tr("a name or a remark needs a # before it")
        raise RecordError(number, word, rule)

    def _is_setting(self, pair: Sequence[str]) -> bool:
        return bool(pair) and (pair[0] in self._known or (pair[0] in _SEATING and self._move(pair[0]) < 0))

    def _has_moves(self, lines: list[tuple[int, str]]) -> bool:
        """Whether there is a move outside the comments."""
        for _, line in lines:
            if self._moves_in(line.split("#", 1)[0])[0] and not self._is_setting(_pair(line)):
                return True
        return False

    def _set_option(self, number: int, option: str, value: str) -> None:
        try:
            catalog.rules(self._name).check_option(option, value)
        except ValueError as error:
            raise RecordError(number, value or option, str(error))
        if self._options.get(option, value) != value:
            raise RecordError(number, value, tr("%s is already set to %s") % (option, self._options[option]))
        self._options[option] = value

    def _set_seating(self, number: int, pair: Sequence[str]) -> None:
        values = _seating(pair)
        if self.seating.get(pair[0], values) != values:
            raise RecordError(number, pair[0], tr("this is given twice, and differently"))
        self.seating[pair[0]] = values

    def _move(self, word: str) -> int:
        """The move that a word is in some position, or -1."""
        move = self._moves.get(word)
        if move is None:
            try:
                move = self._parse(word)
            except ValueError:
                move = -1
            if len(self._moves) < _REMEMBERED:
                self._moves[word] = move
        return move

    def _words_of(self, line: str) -> list[str]:
        words = self._words.get(line)
        if words is None:
            words = pasted.words(line)
            if len(self._words) < _REMEMBERED:
                self._words[line] = words
        return words

    def _is_legal(self, match: Match, word: str) -> bool:
        move = self._move(word)
        return move >= 0 and not match.game.refusal(move)

    def _moves_in(self, line: str) -> tuple[int, int]:
        """How many of a line's words are moves, and how many are not. Dashes and turn numbers are neither."""
        moves = others = 0
        for word in self._words_of(line):
            if word.strip("-") and self._move(word) >= 0:
                moves += 1
            elif word.strip("-") and not pasted.is_number(word):
                others += 1
        return moves, others
