"""A game as it has been read, and the checks on each name and score in it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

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


@contextmanager
def at_row(where: Text) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(Text("{where}: {why}", where=where, why=refusal.reason)) from None


def read_score(entry: Entry) -> Decimal:
    if not entry.score:
        raise Refusal(Text("{name} has no score", name=entry.name[:LONGEST_NAME]))
    if (value := read_number(entry.score)) is None or abs(value) >= 10**9:
        raise Refusal(Text('"{text}" is not a score', text=entry.score[:40]))
    return value


def bare(name: str) -> str:
    return tidy(name).removeprefix("@").strip()


def check_name(name: str) -> None:
    if not (length := len(fold(name).removeprefix("@"))):
        raise Refusal(Text("a score has no name beside it"))
    if (length > LONGEST_NAME // 2 and len(bare(name)) > LONGEST_NAME) or name.startswith(
        ("<@", "#REF", "#N/A", "#NAME", "#VALUE")
    ):
        raise Refusal(
            Text('"{text}" is not a name of up to {most} characters', text=name[:40], most=LONGEST_NAME)
        )


def refuse_repeats(names: list[str]) -> None:
    folded = [fold(name).removeprefix("@") for name in names]
    if len(set(folded)) < len(folded):
        [(name, _)] = Counter(folded).most_common(1)
        raise Refusal(Text("{name} is in this game twice", name=names[folded.index(name)]))
