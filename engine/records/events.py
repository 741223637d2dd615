"""A finished hand's events as plain JSON and back, so that history never depends on today's rules.

An event is stored under its class's name and its fields' names, which therefore stay as they are.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import msgspec

from engine.notation import read_hand, read_tiles
from engine.play.deal import Position
from engine.play.events import Discarded, Melded, PassedOn, PutAside, Won
from engine.play.view import Event, View
from engine.scoring import Score, Win
from engine.text import Named, Text
from engine.tiles import BY_CODE, CODES, SEAT_LETTERS, Meld, Seat, Tiles, write_tiles

_TILE, _TILES = ("tile", "called", "added"), ("tiles", "aside")
_MOVES = (Discarded, Melded, PassedOn, PutAside, Won)


def write_events(events: Iterable[Event]) -> bytes:
    return msgspec.json.encode([{"event": type(event).__name__, **_fields(event)} for event in events])


def read_events(data: bytes) -> list[Event]:
    """A win comes back with only its seat and sets, and a score with only its value and headline."""
    sorts = {sort.__name__: sort for sort in _subclasses(Event)}
    return [sorts[stored.pop("event")](**_read_fields(stored)) for stored in msgspec.json.decode(data)]


def wins_in(data: bytes) -> list[str]:
    """The winning hands, in notation."""
    return [stored["win"] for stored in msgspec.json.decode(data) if stored["event"] == Won.__name__]


def stops(events: list[Event]) -> list[int]:
    """How many events have happened before each move, and at the end."""
    return [index for index, event in enumerate(events) if isinstance(event, _MOVES)] + [len(events)]


def view_after(events: Sequence[Event], position: Position, viewer: Seat) -> View:
    return View(position, viewer).follow(events)


def _subclasses(sort: type[Event]) -> Iterator[type[Event]]:
    for subclass in sort.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def _fields(value: object) -> dict[str, object]:
    assert is_dataclass(value)
    return {field.name: _plain(field.name, getattr(value, field.name)) for field in fields(value)}


def _plain(name: str, value: object) -> object:
    if name in _TILE and isinstance(value, int):
        return CODES[value]
    if name in _TILES and isinstance(value, tuple):
        return write_tiles(value)
    if name == "melds" and isinstance(value, tuple):
        return list(map(str, value))
    if isinstance(value, Win):
        return str(value)
    if isinstance(value, Text):
        return plain_words(value) if value.parameters else value.message
    if isinstance(value, Score):
        patterns = {line.key: line.worth for line in value.lines}
        return {"value": value.value, "patterns": patterns, "headline": plain_words(value.headline)}
    return _fields(value) if is_dataclass(value) else value


def plain_words(value: object) -> object:
    """Untranslated, so that each reader has a replay in their own language."""
    if isinstance(value, Text):
        words = {"": value.message, **{name: plain_words(each) for name, each in value.parameters.items()}}
        return words | {"#": value.number} if isinstance(value, Named) else words
    return list(map(plain_words, value)) if isinstance(value, list | tuple) else value


def _read_fields(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: None if value is None else _read(name, value) for name, value in stored.items()}


def _read(name: str, value: Any) -> object:
    if name in _TILE:
        return BY_CODE[value]
    if name in _TILES:
        return _read_tiles(value)
    match name, value:
        case "meld", _:
            return Meld(**_read_fields(value))
        case "melds", _:
            return tuple(meld for each in value for meld in read_hand(each).melds)
        case "win", _:
            written = read_hand(value)
            return Win((), None, tuple(written.melds), seat=SEAT_LETTERS.index(written.words["seat"].upper()))
        case "score", _:
            headline = read_words(value.get("headline")) or Text("{worth}", worth=value["value"])
            return Score(value["value"], headline, (), ())
        case "key", _:
            return value
        case _, str():
            return Text(value)
    return read_words(value)


def read_words(value: Any) -> Any:
    if isinstance(value, dict):
        number = value.pop("#", None)
        words = Text(value.pop(""), **{name: read_words(each) for name, each in value.items()})
        return words if number is None else Named(number, words)
    return tuple(map(read_words, value)) if isinstance(value, list) else value


def _read_tiles(text: str) -> Tiles:
    return tuple(read_tiles(text)) if text else ()
