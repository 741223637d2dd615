"""Runs the grammar's steps, and gathers what they found: standing tiles, sets, the winning tile and words."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.notation.groups import is_points, join_tiles
from engine.notation.line import Line, Token
from engine.notation.phrases import SELF_DRAW, give_values
from engine.notation.talk import apply_denials, sift
from engine.notation.tokens import Dialect, tokens
from engine.notation.vocabulary import Role
from engine.text import Refusal, Text
from engine.tiles import BY_CODE, HONOURS, Meld, Tile, Tiles, write_tiles

_READ = (Role.TILE, Role.MELD, Role.WINNING, Role.WIN, Role.WORDS, Role.PATTERN, Role.WAIT, Role.DENIED)
_MARKS = " ,;:.、。/|+()[]-"
_JOINING = (Role.BREAK, Role.FILLER, Role.VERB, Role.AND, Role.PLUS, Role.ME)


class Doubt(NamedTuple):
    """Words that may bear on the score, and were not understood for certain."""

    text: str
    meanings: tuple[str, ...]  # each in notation; an empty one leaves the words out
    is_open: bool  # they may also mean something else
    tile: Tile | None = None  # if they are a single tile


@dataclass
class Written:
    """What a line says, before any rule set has judged it."""

    standing: list[Tile] = field(default_factory=list)  # in written order, flowers too
    melds: list[Meld] = field(default_factory=list)
    winning: Tile | None = None
    words: dict[str, str] = field(default_factory=dict)  # a bare word has the value ""
    patterns: list[str] = field(default_factory=list)  # keys, as often as each counts
    may_repeat: bool = False  # the winning tile was named in words, so it may be among the standing ones too
    waits: Tiles = ()
    also_words: set[str] = field(default_factory=set, compare=False)  # patterns such as 自摸
    doubts: list[Doubt] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list, compare=False)
    quotes: dict[str, str] = field(default_factory=dict, compare=False)  # how words and patterns were written
    unknown: str = field(default="", compare=False)  # the last stretch of talk that has unknown words
    has_won: bool = field(default=False, compare=False)  # so the message says

    @property
    def has_tiles(self) -> bool:
        return bool(self.standing or self.melds or self.winning is not None)

    def say(self, words: str) -> None:
        for word in words.split():
            name, _, value = word.partition("=")
            if self.words.setdefault(name, value) != value:
                raise Refusal(Text("{name} is given twice, with different values", name=name))

    def win_on(self, tile: Tile, may_repeat: bool) -> None:
        if self.winning is None:
            self.winning, self.may_repeat = tile, may_repeat
        elif self.winning != tile or not (may_repeat or self.may_repeat):
            raise Refusal(Text("{tile}: a hand has only one winning tile", tile=write_tiles([tile])))

    def plus(self, more: "Written") -> "Written":
        both = replace(
            self,
            standing=self.standing + more.standing,
            melds=self.melds + more.melds,
            words=dict(self.words),
            patterns=self.patterns + more.patterns,
            has_won=self.has_won or more.has_won,
        )
        both.say(str(Written(words=more.words)))
        if more.winning is not None:
            both.win_on(more.winning, more.may_repeat)
        return both

    def __str__(self) -> str:
        """In canonical notation, saying no more than was written."""
        winning = "" if self.winning is None else f"+{write_tiles([self.winning])}"
        words = (f"{name}={value}" if value else name for name, value in self.words.items())
        return " ".join(
            filter(None, [write_tiles(self.standing), *map(str, self.melds), winning, *self.patterns, *words])
        )


def read_hand(text: str, dialect: Dialect | None = None) -> Written:
    """With too few tiles to be a hand, as in `中 ドラ2`, the text is read as a list of patterns."""
    line = _with_tiles_joined(text, dialect)
    groups = [token.tiles for token in line.each(Role.TILE, Role.MELD)]
    has_tiles = len(sum(groups, ())) > 4 or any(len(g) > 1 and g[0] not in HONOURS for g in groups)
    if dialect and not has_tiles:
        line = _with_tiles_joined(text, replace(dialect, patterns_first=True))
    apply_denials(line)
    give_values(line, dialect or Dialect())
    sift(line, has_tiles)
    talk = _skipped(line)
    written = Written(skipped=list(talk), unknown=next((text for text in reversed(talk) if talk[text]), ""))
    for token in line:
        _note(written, token, has_tiles)
    return written


def read_tiles(text: str) -> Tiles:
    """Tiles alone, in written order."""
    found = [t for t in _with_tiles_joined(text) if t.role not in (Role.BREAK, Role.FILLER, Role.AND)]
    found = [
        replace(t, role=Role.TILE, tiles=(BY_CODE["8f"],)) if t.text.lower() == "bamboo" else t for t in found
    ]
    if any(token.role is not Role.TILE for token in found):
        raise Refusal(Text('"{text}" is not a tile; write one like 5m, 7p, 1s or 3z', text=text))
    return tuple(tile for token in found for tile in token.tiles)


def read_settings(text: str) -> dict[str, str]:
    """House rules alone, as in `min-faan=1, flowers=off`."""
    written = Written()
    for token in tokens(text):
        if token.role is Role.WORDS and "=" in token.text:
            written.say(token.value)
        elif token.role is not Role.BREAK:
            word = token.source[token.start :].split()[0]
            raise Refusal(Text('"{text}" is not a house rule with its value, such as flowers=off', text=word))
    return written.words


def _with_tiles_joined(text: str, dialect: Dialect | None = None) -> Line:
    join_tiles(line := tokens(text, dialect))
    return line


def _note(written: Written, token: Token, has_tiles: bool) -> None:
    match token.role:
        case Role.TILE:
            written.standing += token.tiles
        case Role.MELD if token.meld:
            written.melds.append(token.meld)
        case Role.WINNING:
            written.win_on(token.tiles[0], may_repeat=not token.value)
        case Role.WAIT:
            written.waits += token.tiles
        case Role.WORDS | Role.WIN:
            _note_words(written, token)
        case Role.PATTERN if token.pattern:
            written.patterns += [token.pattern] * (int(token.value) if token.value.isdigit() else 1)
            written.quotes[token.pattern] = token.text
        case Role.PATTERN if not has_tiles:  # another game's
            written.doubts.append(Doubt(token.text, ("",), is_open=True))
        case Role.DOUBT:
            tile = token.tiles[0] if len(token.tiles) == 1 else None
            # A ? among the meanings says that there may be others, and a ! that one of them is meant.
            marked = token.value.split("|")
            meanings = [each for each in marked if each not in ("", "?", "!")] + [""] * ("!" not in marked)
            written.doubts.append(Doubt(token.text, tuple(meanings), "?" in marked or not token.value, tile))
        case Role.PARTY:
            meanings = [f"from={token.value}", *["seat=e"] * (token.value == "e"), ""]
            written.doubts.append(Doubt(token.text, tuple(meanings), is_open=False))
        case Role.NUMBER if _lacks_suit(token):
            raise Refusal(Text('"{text}" has no suit; tiles look like 123m', text=token.text))


def _note_words(written: Written, token: Token) -> None:
    name, _, value = token.value.partition("=")
    if token.tiles and value and token.role is Role.WORDS and name != "from" and name in written.words:
        written.words[name] += value  # dora 3m, kan dora 7p
    else:
        written.say(token.value)
    written.quotes |= {word.partition("=")[0]: token.text for word in token.value.split()}
    written.has_won |= token.role is Role.WIN or name in ("from", SELF_DRAW)
    if token.pattern and token.pattern not in written.patterns:
        written.patterns.append(token.pattern)
        written.also_words.add(token.pattern)


def _lacks_suit(number: Token) -> bool:
    beside = (number.previous, number.next)
    is_talk = any(
        each.role in (Role.UNKNOWN, Role.ASIDE, Role.TALK, Role.FILLER, Role.VERB) for each in beside
    )
    is_talk |= number.next.role is Role.MELD and number.end == number.next.start  # 3副露
    is_by_hand = any(each.role in (Role.TILE, Role.MELD) for each in beside) or all(t.is_stop for t in beside)
    is_a_word = number.text.isascii() and number.text.isalpha()
    return is_by_hand and not (is_talk or is_a_word or is_points(number))


def _skipped(line: Line) -> dict[str, bool]:
    """Each stretch of talk, without the marks and small words that only join it to the hand.

    With each is whether it has an unknown word.
    """
    stretches: list[list[Token]] = [[]]
    for token in line:
        if token.role in _READ:
            stretches.append([])
        else:
            stretches[-1].append(token)
    talk = [each for each in stretches if any(token.role not in _JOINING for token in each)]
    return {
        line.source[each[0].start : each[-1].end].lstrip(_MARKS + "!?").rstrip(_MARKS): any(
            token.role is Role.UNKNOWN for token in each
        )
        for each in talk
    }
