"""A game as it has been read, and the checks on each name and score in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from cogs.locales import LANGUAGES, translator
from cogs.sheets.cells import LONGEST_NAME, fold, read_number, tidy
from cogs.sheets.dates import Written
from cogs.sheets.layouts import Entry
from engine.rule_set import RuleSet
from engine.text import Refusal, Text


class Player(NamedTuple):
    name: str  # empty for someone who has deleted their data
    is_guest: bool = False  # the file says so


class Seat(NamedTuple):
    player: Player | None  # None for a computer
    points: int
    outcome: str | None = None


class Part(NamedTuple):
    """A whole game's result; or, from the bot's own export, a hand's."""

    kind: str
    number: int
    seats: tuple[Seat, ...]
    date: Written | None


@dataclass
class Game:
    where: Text
    rules: RuleSet
    date: Written | None  # None if the file has no dates
    parts: list[Part]
    ranked: bool = True
    sequence: tuple[Decimal | int, ...] = ()  # among those of the same time
    played_at: int = 0
    tab: str = ""  # in a workbook that has several


def fault_at(where: Text, why: Text) -> Refusal:
    return Refusal(Text("{where}: {why}", where=where, why=why))


@contextmanager
def at_row(where: Text) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise fault_at(where, refusal.reason) from None


def read_score(entry: Entry) -> Decimal:
    if not entry.score:
        raise Refusal(Text("{name} has no score", name=entry.name[:LONGEST_NAME]))
    if (value := read_number(entry.score)) is None or abs(value) >= 10**9:
        raise Refusal(Text('"{text}" is not a score', text=entry.score[:40]))
    return value


@cache
def in_every_language(message: str) -> set[str]:
    return {translator(locale)(message) for locale in LANGUAGES}


def guest_named(text: str) -> str | None:
    """The name in `Ann (guest)`, in any language."""
    marks = (each.removeprefix("{name}") for each in in_every_language("{name} (guest)"))
    forms = (form for mark in marks for form in (mark, normalize("NFKC", mark)))
    return next((text.removesuffix(form) for form in forms if text.endswith(form)), None)


@lru_cache(maxsize=4096)
def read_player(text: str) -> Player | None:
    """None for a computer."""
    if text in in_every_language("Computer"):
        return None
    if text in in_every_language("A former player"):
        return Player("")
    guest = guest_named(tidy(text))
    name = _bare(guest or text)
    if not name:
        raise Refusal(Text("a score has no name beside it"))
    if len(name) > LONGEST_NAME or name.startswith(("<@", "#REF", "#N/A", "#NAME", "#VALUE")):
        raise Refusal(
            Text('"{text}" is not a name of up to {most} characters', text=name[:40], most=LONGEST_NAME)
        )
    return Player(name, bool(guest))


def _bare(name: str) -> str:
    name = tidy(name).removeprefix("'")  # which keeps a spreadsheet from taking it for a formula
    return name.removeprefix("@").strip()


def refuse_repeats(seats: Sequence[Player | None]) -> None:
    names = [(fold(player.name), player.is_guest) for player in seats if player and player.name]
    for player in seats if len(set(names)) < len(names) else ():
        if player and names.count((fold(player.name), player.is_guest)) > 1:
            raise Refusal(Text("{name} is in this game twice", name=player.name))
