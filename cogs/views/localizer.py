"""Turns the project's texts into one reader's language, keeping users' words as plain text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from discord.utils import escape_markdown, escape_mentions

from cogs.locales import translator
from engine.text import Text
from engine.tiles import Tile, tile_name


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
        """For a message's text."""
        return _text(message, parameters).render(translator(self.locale), escape)

    def plain(self, message: str | Text, /, **parameters: object) -> str:
        """For labels, pictures and alt text, where there is no markdown."""
        return _text(message, parameters).render(translator(self.locale))

    def tile(self, tile: Tile) -> Markup:
        return Markup(f"{self.emojis.get(tile, '')} {self.say(tile_name(tile))}".strip())

    def pattern(self, name: Text, native: str) -> str:
        """In the reader's language and its own, or once where the two are the same."""
        return " ".join(dict.fromkeys([self.plain(name), native])).strip()

    def sentence(self, reason: Text) -> str:
        said = self.say(reason)
        # A reason may open with something to be typed, such as min-faan, which keeps its case.
        return said[:1].upper() + said[1:] if reason.message[0] != "{" and said.split()[0].isalpha() else said


def _text(message: str | Text, parameters: dict[str, object]) -> Text:
    return message if isinstance(message, Text) else Text(message, **parameters)
