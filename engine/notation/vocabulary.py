"""The roles that words play in the grammar. The words themselves are in `spellings/`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple


class Role(Enum):
    """Each of the first three groups is a table of the spelling files."""

    # The hand
    NUMBER = auto()
    SUIT = auto()
    TILE = auto()
    RED = auto()  # makes a five red
    COPIES = auto()  # with a number, says how many there are: the 個 of 三個東
    CALL = auto()  # the tiles beside it are one set
    SETS = auto()  # all the sets after it are laid down
    CLOSED = auto()  # the set beside it is concealed, or else the whole hand
    WIN = auto()  # the tile beside it won; it may say how, too
    WAIT = auto()  # the tiles beside it would win, and are not in the hand
    PATTERN = auto()

    # How it was won
    WORDS = auto()  # canonical words
    DENIED = auto()  # a canonical word is not so
    WIND_BEFORE = auto()  # a canonical word whose value is the wind before it
    WIND_AFTER = auto()
    WIND_BESIDE = auto()
    PARTY = auto()  # a player, by where they sit
    GAVE = auto()  # the player before it discarded the tile after it
    COUNT = auto()  # a canonical word whose value is the number beside it
    TILES_AFTER = auto()  # one whose value is the tiles beside it; or, with a number, how many there are
    INDICATOR = auto()  # the same, where the tiles only point to those that count
    SHORT = auto()  # stands for other words

    # Talk
    OPEN = auto()
    CLOSE = auto()
    BREAK = auto()
    AND = auto()
    PLUS = auto()  # what follows is something more that the hand has
    FILLER = auto()  # words on either side of it are read as neighbours
    VERB = auto()  # a filler that makes the player before it the subject
    ASIDE = auto()  # harmless, and begins or ends a clause: `how much`, `lol`
    TALK = auto()  # harmless, within a clause: `last night`
    ME = auto()
    OTHER = auto()  # someone else, of whom the rest of the clause may be speaking
    NOT = auto()
    NOT_AFTER = auto()
    UNSURE = auto()  # the rest of the clause may not have happened
    UNSURE_AFTER = auto()  # the same, for the clause so far
    RETRACT = auto()  # takes back what was just said
    DOUBT = auto()  # may bear on the score; its value is what it may mean, with | between

    # Made by the grammar
    LETTER = auto()  # a suit's, after a number
    MELD = auto()
    WINNING = auto()
    UNKNOWN = auto()
    EDGE = auto()


class Meaning(NamedTuple):
    role: Role
    value: str = ""


_FILES = [
    tomllib.loads(file.read_text(encoding="utf-8"))
    for file in sorted(Path(__file__).with_name("spellings").glob("*.toml"))
]
FOLD = str.maketrans({pair[0]: pair[1] for file in _FILES for pair in file.pop("forms", "").split()})
_GAP = re.compile(r"[\s_-]+")


def fold(text: str) -> str:
    """One form for each character, keeping each in its place."""
    return "".join([character.lower()[0] for character in text]).translate(FOLD)


def _listed(spellings: str) -> Iterator[str]:
    return filter(None, (fold(spelling.strip()) for spelling in spellings.split(",")))


def _in_every_file(name: str) -> list[str]:
    return [spelling for file in _FILES for spelling in _listed(file.pop(name, ""))]


EVERYDAY = frozenset(_in_every_file("everyday"))  # mere talk, unless they find their tiles or number
BAMBOO_TOO, DOTS_TOO = _in_every_file("bamboo-too"), _in_every_file("dots-too")
OFTEN_MISSPELT = _in_every_file("often-misspelt")
NUMBERED, AFTER_PLAYER_TOO = _in_every_file("numbered"), _in_every_file("after-player-too")
ASKS_FOR_TABLE, FROM_EACH = _in_every_file("asks-for-table"), _in_every_file("from-each")

# The Unicode block has the dragons, the suits and the flowers each in an order of its own.
_UNICODE = ["1z", "2z", "3z", "4z", "7z", "6z", "5z"] + [f"{n}{suit}" for suit in "msp" for n in range(1, 10)]
_UNICODE += ["5f", "6f", "8f", "7f", "1f", "2f", "3f", "4f"]


def _spellings(files: Iterable[Mapping[str, Any]]) -> list[tuple[str, Meaning]]:
    return [
        (spelling, Meaning(Role[table.upper().replace("-", "_")], value))
        for file in files
        for table, values in file.items()
        if table != "only-with"
        for value, spellings in values.items()
        for spelling in _listed(spellings)
    ]


def own_spellings(names: Iterable[str]) -> dict[str, Meaning]:
    """Those that hold only in a game with one of these words or house rules."""
    names = set(names)
    return dict(_spellings(file for file in _FILES if file.get("only-with") in names))


SPELLINGS = _spellings(file for file in _FILES if "only-with" not in file)
SPELLINGS += [(chr(0x1F000 + place), Meaning(Role.TILE, code)) for place, code in enumerate(_UNICODE)]
VOCABULARY = dict(SPELLINGS)


def is_latin(character: str) -> bool:
    return character.isascii() and character.isalpha()


class Lexicon:
    """Finds spellings in a text. A space in one also matches a hyphen, or nothing."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._meanings = {
            "".join(map(str.__add__, parts, (*gaps, ""))): meaning
            for spelling, meaning in meanings.items()
            for parts in [_GAP.split(fold(spelling))]
            for gaps in product((" ", ""), repeat=len(parts) - 1)
        } | dict(meanings)
        self._beginnings = {key[:end] for key in self._meanings for end in range(1, len(key) + 1)}

    def longest(self, folded: str, at: int) -> tuple[int, Meaning | None]:
        """Its end, and its meaning. One in Latin letters must not be just the start of a longer word."""
        found: tuple[int, Meaning | None] = at, None
        key = ""
        while at < len(folded):
            gap = _GAP.match(folded, at)
            key, at = (key + " ", gap.end()) if gap else (key + folded[at], at + 1)
            if key not in self._beginnings:
                break
            if key in self._meanings and not (is_latin(key[-1]) and is_latin(folded[at : at + 1])):
                found = at, self._meanings[key]
        return found


LEXICON = Lexicon(VOCABULARY)
