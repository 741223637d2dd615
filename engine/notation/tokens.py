"""Cuts text into tokens. Every character ends up in one, or is white space."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.notation.vocabulary import FOLD, VOCABULARY, Meaning, Role
from engine.text import Refusal, Text

MOST_CHARACTERS = 1000

# Backticks, spoiler bars, bold and invisible marks come along with pasted text, and mean nothing.
_NOISE = re.compile(r"[`\"“”\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]|\|\||\*\*")
_EMOJI = re.compile(r"<a?:(?:tile|mj)?_?(\w+):\d+>|:(?:tile|mj)?_?(\w+):", re.ASCII)
_SUIT_FIRST = r"man|pin|sou|[mpszf万筒饼索条]"
_SEPARATORS = r",;:.!/|、。・·–—-"


class Token(NamedTuple):
    role: Role
    value: str
    text: str  # as it was written, for quoting


def clean(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(Text("that is longer than {most} characters", most=MOST_CHARACTERS))
    text = _EMOJI.sub(lambda emoji: f" {emoji[1] or emoji[2]} ".replace("_", " "), text)
    return _NOISE.sub("", unicodedata.normalize("NFKC", text))


def fold(text: str) -> str:
    """One form for each character, keeping each in its place."""
    return "".join(character.lower()[0] for character in text).translate(FOLD)


def comparable(name: str) -> str:
    """One form for a name, however it was typed."""
    return " ".join(fold(unicodedata.normalize("NFKC", name)).replace("-", " ").split())


def _key(spelling: str) -> str:
    return re.sub(r"[\s_-]", "", fold(spelling))


_MEANINGS = {_key(spelling): meaning for spelling, meaning in VOCABULARY.items()}


def _any_of(spellings: Iterable[str]) -> str:
    """The longest that fits. One in Latin letters must not be just the start of a longer word."""
    return "|".join(
        r"[\s_-]*".join(map(re.escape, re.split(r"[\s-]", spelling)))
        + (r"(?![a-z]|-[a-z]|\s*=)" if spelling[-1].isascii() and spelling[-1].isalpha() else "")
        for spelling in sorted(map(fold, spellings), key=len, reverse=True)
    )


@lru_cache(maxsize=32)
def _scanner(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        "|".join(
            [
                r"(?P<setting>[a-z][a-z0-9-]*\s*=\s*(?:(?![,;][a-z][a-z0-9-]*\s*=)[^\s=;])+)",
                r"(?P<calculator>\|[eswn]{2}[01]{4}(?:\|(?:[0-8]|[a-h]*))?(?!\w))",
                rf"(?P<suit_first>(?<!\w)(?:(?:{_SUIT_FIRST})[0-9]+)+(?!\w))",
                r"(?P<animals>(?<=[0-9])a(?![a-z]))",
                rf"(?P<known>{_any_of([*VOCABULARY, *patterns])})",
                r"(?P<digits>[0-9]+)",
                r"(?P<letters>[mpszfewncr]+(?![a-z]|-[a-z]{2}))",
                rf"(?P<separator>[{_SEPARATORS}])",
                r"(?P<name>[a-z]+(?:-[a-z0-9]+)*)",
                r"(?P<other>\S)",
            ]
        )
    )


def tokens(text: str, patterns: tuple[str, ...] = ()) -> Iterator[Token]:
    """`patterns` are further spellings to know. One that is also a word gives both tokens."""
    text = clean(text)
    named = {_key(name): name for name in patterns}
    for match in _scanner(patterns).finditer(fold(text)):
        found, written = match[0], text[match.start() : match.end()]
        match match.lastgroup:
            case "setting":
                yield Token(Role.WORDS, re.sub(r"\s", "", found).rstrip(",."), written)
            case "calculator":
                yield from _calculator_suffix(found, written)
            case "suit_first":
                for suit, digits in re.findall(rf"({_SUIT_FIRST})([0-9]+)", found):
                    yield Token(Role.NUMBER, digits, digits)
                    yield Token(Role.SUIT, _MEANINGS.get(suit, Meaning(Role.SUIT, suit)).value, suit)
            case "known":
                meaning = _MEANINGS.get(_key(found))
                if _key(found) in named:
                    yield Token(Role.PATTERN, named[_key(found)], written)
                if meaning and (_key(found) not in named or meaning.role in (Role.WORDS, Role.WIN)):
                    yield Token(*meaning, written)
            case "digits":
                yield Token(Role.NUMBER, found, written)
            case "letters" | "animals":
                yield from (Token(Role.LETTER, letter, written) for letter in found)
            case "separator":
                yield Token(Role.BREAK, "", written)
            case "name":
                yield Token(Role.WORDS, found, written)  # perhaps a rule set's own word
            case _:
                yield Token(Role.UNKNOWN, found, written)


def _calculator_suffix(found: str, written: str) -> Iterator[Token]:
    """GB-Mahjong's `|ES1000|2`: the round, the seat, four switches, and the flowers."""
    _, state, *flowers = found.split("|")
    round_wind, seat, *switches = list(state)
    self_draw, last_copy, last_tile, kan = (switch == "1" for switch in switches)
    words = [f"round={round_wind}", f"seat={seat}", "self-draw" if self_draw else "discard"]
    words += ["last-copy"] * last_copy + ["last-tile"] * last_tile
    words += ["after-kong" if self_draw else "robbed-kong"] * kan
    if (flower_text := "".join(flowers)).isalpha():
        yield from (
            Token(Role.TILE, "56871234"["abcdefgh".index(letter)] + "f", letter) for letter in flower_text
        )
    else:
        words.append(f"flower-count={flower_text or 0}")
    yield Token(Role.WORDS, " ".join(words), written)
