"""A message as a value: it can be compared, kept as the wanted state, and drawn only when sent."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from discord import ButtonStyle

from cogs.views.localizer import Localizer
from engine.text import Text
from images.pictures import Subject

MOST_ENTRIES = 25  # in a menu, or an autocomplete list
MOST_TEXT = 4000  # characters in a message
PHONE_WIDTH = 320  # pixels


class Tap(StrEnum):
    """What a control does. Its custom id is this, a number such as the table's id, and any details."""

    JOIN = auto()
    LEAVE = auto()
    START = auto()
    FIT = auto()  # starts the game's form for as many as have joined
    HAND = auto()
    MOVE = auto()
    SELECT = auto()  # a move of several tiles, picked from a menu
    PICK = auto()  # opens or closes the second step of a long choice
    READY = auto()
    HINT = auto()
    HINTS = auto()
    HABIT = auto()
    CALL = auto()  # for players, from a lobby
    ANOTHER = auto()  # table, like one that is full
    LEVEL = auto()
    ADOPT = auto()
    REMATCH = auto()
    RECORD = auto()
    HOUSE = auto()
    BOOK = auto()
    SETTING = auto()
    RULES = auto()
    HELP = auto()
    LEARN = auto()
    PRACTISE = auto()
    SCORE = auto()
    TILES = auto()  # of a hand that is being put together, to be scored
    EXPLAIN = auto()
    LEADERS = auto()
    GAMES = auto()
    GAME = auto()
    PAD = auto()
    DISPUTE = auto()  # a game with real tiles, once it is booked
    PRIVACY = auto()
    IMPORT = auto()
    GUEST = auto()
    TOURNAMENT = auto()
    REVIEW = auto()
    QUIZ = auto()

    def at(self, number: int, *details: object) -> str:
        return ":".join(map(str, (self, number, *details)))


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True)
class Picture:
    subject: Subject
    alt: str
    lang: Localizer = field(compare=False, repr=False)  # for the text that stands in if it cannot be sent


@dataclass(frozen=True)
class Entry:
    label: str
    value: str
    emoji: str | None = None
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    custom_id: str
    entries: tuple[Entry, ...]
    picks: int | None = 1  # None for any number


@dataclass(frozen=True)
class ChannelMenu:
    """Discord fills it with the server's channels, or its roles."""

    placeholder: str
    custom_id: str
    chosen: tuple[int, ...]
    of_roles: bool = False


@dataclass(frozen=True)
class Field:
    label: str
    longest: int
    text: str = ""
    required: bool = True
    hint: str = ""


@dataclass(frozen=True)
class Form:
    title: str
    custom_id: str
    fields: tuple[Field, ...]


Row = tuple[Button, ...]
Part = str | Picture | Row | Menu | ChannelMenu


@dataclass(frozen=True)
class Screen:
    parts: tuple[Part, ...]
    prompt: str | None = None  # the decision that it puts to its reader
    pings: tuple[int, ...] = ()  # the only users whom it may notify
    lasting: bool = True  # it stays, without its buttons, once the table has moved on
    can_lag: bool = False  # it only follows play, so some of its states may be skipped
    pinged_role: int | None = None

    @property
    def has_buttons(self) -> bool:
        return any(isinstance(part, tuple) for part in self.parts)

    def without_buttons(self) -> "Screen":
        return replace(
            self, parts=tuple(part for part in self.parts if not isinstance(part, tuple | Menu)), prompt=None
        )


def screen(
    *parts: Part | None,
    prompt: str | None = None,
    pings: tuple[int, ...] = (),
    lasting: bool = True,
    can_lag: bool = False,
) -> Screen:
    return Screen(tuple(filter(None, parts)), prompt, pings, lasting, can_lag)


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def rows(buttons: Iterable[Button]) -> list[Row]:
    """As many to a row as fit a phone, which would wrap any more, unevenly."""
    filled: list[list[Button]] = []
    room = 0
    for button in buttons:
        room -= (width := _width(button))
        if not filled or (len(filled[-1]) >= 2 and room < 0):
            filled.append([])
            room = PHONE_WIDTH - width
        filled[-1].append(button)
    return list(map(tuple, filled))


def _width(button: Button) -> int:
    """In pixels, roughly, with the gap after it."""
    letters = 2 * len(button.label) - len(button.label.encode("ascii", "ignore"))  # others are twice as wide
    return max(32 + 24 * bool(button.emoji) + 7 * letters, 60) + 8


def pager(page: int, items: int, at: Callable[[int], str], lang: Localizer, size: int = MOST_ENTRIES) -> Row:
    if items <= size:
        return ()
    return (
        Button(lang.plain("Previous"), at(page - 1), disabled=page == 0),
        Button(lang.plain("Next"), at(page + 1), disabled=(page + 1) * size >= items),
    )


def choice_menu(
    custom_id: str, label: Text, names: Mapping[str, Text | str], current: str, lang: Localizer
) -> Menu:
    """A menu shows only its chosen entry, so each entry says what it is a choice of."""
    entries = [
        Entry(lang.plain("{label}: {name}", label=label, name=name), key, chosen=key == current)
        for key, name in names.items()
    ]
    return Menu(lang.plain(label), custom_id, tuple(entries))
