"""Turns the project's texts into one reader's language, keeping users' words as plain text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from discord.utils import escape_markdown, escape_mentions

from cogs.locales import translator
from engine.text import Text
from engine.tiles import HONOURS, RED_FIVES, SEAT_NAMES, SUITED, Tile, rank_of, tile_name

_HONOUR_LABELS = (*SEAT_NAMES, Text("White"), Text("Green"), Text("Red"))


@dataclass(frozen=True)
class Markup:
    """A parameter that is meant as Discord markup, and so is not escaped."""

    text: str

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    # `<` begins every mention, timestamp and emoji, and `://` every link.
    escaped = escape_mentions(escape_markdown(" ".join(text.split()), ignore_links=False))
    return escaped.replace("<", "\\<").replace("://", ":\u200b//")


@dataclass(frozen=True)
class Localizer:
    locale: str = "en-US"
    emojis: Mapping[Tile, str] = field(default_factory=dict)

    def say(self, message: str | Text, /, **parameters: object) -> str:
        """For a message's text, where tiles are emojis."""
        return _text(message, parameters).render(translator(self.locale), escape, self._symbol)

    def plain(self, message: str | Text, /, **parameters: object) -> str:
        """For labels, pictures and alt text, where there is no markdown."""
        return _text(message, parameters).render(translator(self.locale))

    def tile_label(self, tile: Tile) -> str:
        """For a button: a short word to go beside its emoji, or its whole name if it has none."""
        if tile in self.emojis and tile in SUITED:
            return str(rank_of(tile))
        if tile in self.emojis and tile in HONOURS:
            return self.plain(_HONOUR_LABELS[tile - HONOURS[0]])
        return self.plain(Text("Red 5") if tile in self.emojis and tile in RED_FIVES else tile_name(tile))

    def _symbol(self, tile: Tile) -> str | None:
        """A label of one character is on the emoji already."""
        if tile not in self.emojis:
            return None
        return self.emojis[tile] + (f" {label}" if len(label := self.tile_label(tile)) > 1 else "")

    def pattern(self, name: Text, native: str) -> str:
        """In the reader's language and its own, or once where the two are the same."""
        return " ".join(dict.fromkeys([self.plain(name), native])).strip()

    def sentence(self, reason: Text) -> str:
        said = self.say(reason)
        # A reason may open with something to be typed, such as min-faan, which keeps its case.
        return said[:1].upper() + said[1:] if reason.message[0] != "{" and said.split()[0].isalpha() else said


def _text(message: str | Text, parameters: dict[str, object]) -> Text:
    return message if isinstance(message, Text) else Text(message, **parameters)
