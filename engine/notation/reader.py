"""The second half of the grammar: groups of tiles become standing tiles, sets and the winning tile."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from engine.notation.phrases import Phrase, phrases, unreadable
from engine.notation.tokens import tokens
from engine.notation.vocabulary import Role
from engine.text import Refusal, Text
from engine.tiles import BONUS_TILES, KIND, SUITED, Meld, Tile, Tiles, in_order, suit_of, write_tiles

_SIZES = {"chi": 3, "pon": 3, "kan": 4, "ankan": 4, "triplet": 3, "pair": 2}


@dataclass
class Written:
    """What a line says, before any rule set has judged it."""

    standing: list[Tile] = field(default_factory=list)  # in written order, flowers too
    melds: list[Meld] = field(default_factory=list)
    winning: Tile | None = None
    words: dict[str, str] = field(default_factory=dict)  # a bare word has the value ""
    patterns: list[str] = field(default_factory=list)
    may_repeat: bool = False  # the winning tile was named in words, so it may be among the standing ones too

    def say(self, words: str) -> None:
        for word in words.split():
            name, _, value = word.partition("=")
            if self.words.setdefault(name, value) != value:
                raise Refusal(Text("{name} is given twice, with different values", name=name))

    def __str__(self) -> str:
        """In canonical notation, saying no more than was written."""
        winning = "" if self.winning is None else f"+{write_tiles([self.winning])}"
        words = (f"{name}={value}" if value else name for name, value in self.words.items())
        return " ".join(
            filter(None, [write_tiles(self.standing), *map(str, self.melds), winning, *self.patterns, *words])
        )


def names_tiles(text: str, patterns: tuple[str, ...] = ()) -> bool:
    """False for a line such as `3 han 40 fu` or `中 ドラ2`, which has too few tiles to be a hand."""
    pairs = pairwise(tokens(text, patterns))  # the 一條 of 一條龍 is no tile
    suited = [a for a, b in pairs if a.role is Role.NUMBER and b.role in (Role.SUIT, Role.LETTER)]
    return bool(suited) or sum(token.role in (Role.TILE, Role.LETTER) for token in tokens(text)) > 4


def read_hand(text: str, patterns: tuple[str, ...] = ()) -> Written:
    written, rest = Written(), phrases(tokens(text, patterns))[::-1]
    while rest:
        phrase = rest.pop()
        match phrase.role:
            case Role.TILE:
                written.standing += phrase.tiles
            case Role.OPEN:
                _read_brackets(written, phrase, rest)
            case Role.CALL:
                _read_call(written, phrase, rest)
            case Role.WIN:
                _read_winning(written, phrase, rest)
            case Role.WORDS:
                written.say(phrase.value)
            case Role.PATTERN:
                times = (
                    rest.pop().value
                    if rest and rest[-1].role is Role.NUMBER and len(rest[-1].value) <= 2
                    else "1"
                )
                written.patterns += [phrase.value] * int(times)
            case Role.NUMBER if rest and rest[-1].role is Role.PATTERN and len(phrase.value) <= 2:
                written.patterns += [rest.pop().value] * int(phrase.value)
            case Role.NUMBER:
                raise Refusal(Text('"{text}" has no suit; tiles look like 123m', text=phrase.text))
            case Role.UNKNOWN | Role.CLOSE:
                raise unreadable("".join(each.text for each in [phrase, *_take(rest, Role.UNKNOWN)]))
    return written


def read_tiles(text: str) -> Tiles:
    """Tiles alone, in written order."""
    found = phrases(tokens(text))
    if any(phrase.role not in (Role.TILE, Role.BREAK) for phrase in found):
        raise Refusal(Text('"{text}" is not a tile; write one like 5m, 7p, 1s or 3z', text=text))
    return tuple(tile for phrase in found for tile in phrase.tiles)


def read_settings(text: str) -> dict[str, str]:
    """House rules alone, as in `min-faan=1, flowers=off`."""
    written = Written()
    for token in tokens(text):
        if token.role is Role.WORDS and "=" in token.text:
            written.say(token.value)
        elif token.role is not Role.BREAK:
            raise Refusal(
                Text('"{text}" is not a house rule with its value, such as flowers=off', text=token.text)
            )
    return written.words


def _take(rest: list[Phrase], *roles: Role) -> Iterator[Phrase]:
    while rest and rest[-1].role in roles:
        yield rest.pop()


def _read_brackets(written: Written, bracket: Phrase, rest: list[Phrase]) -> None:
    depth = next((depth for depth, phrase in enumerate(reversed(rest)) if phrase.role is Role.CLOSE), None)
    if depth is None:
        raise Refusal(Text('"{text}" is never closed', text=bracket.text))
    *inside, _ = [rest.pop() for _ in range(depth + 1)]
    inside = [phrase for phrase in inside if phrase.role is not Role.BREAK]
    # Calculators put a digit after a called set, to say who fed it.
    has_source = len(inside) > 1 and inside[-1].role is Role.NUMBER and inside[-1].value in list("123567")
    tiles = inside[:-1] if has_source else inside
    if tiles and all(phrase.role is Role.TILE for phrase in tiles):
        concealed = bracket.value == "[" and not has_source
        written.melds.append(_meld(sum((phrase.tiles for phrase in tiles), ()), concealed))
    else:
        rest += reversed(inside)  # brackets round words, as in (tsumo) or (pon 1z), add nothing


def _read_call(written: Written, call: Phrase, rest: list[Phrase]) -> None:
    size, tiles = _SIZES[call.value], call.tiles
    if not tiles:
        list(_take(rest, Role.BREAK))
        if not rest or rest[-1].role is not Role.TILE:
            raise Refusal(Text('"{text}" needs its tiles after it', text=call.text))
        tiles = rest.pop().tiles
        # The set may be spelt out tile by tile, or named by one tile.
        more = rest[: -1 - (size - len(tiles)) : -1] if len(tiles) < size else []
        spelt = tiles + sum(
            (phrase.tiles for phrase in more if phrase.role is Role.TILE and len(phrase.tiles) == 1), ()
        )
        if len(spelt) == size and (call.value == "chi" or len({KIND[tile] for tile in spelt}) == 1):
            del rest[len(rest) - len(more) :]
            tiles = spelt
        elif len(tiles) == 1 and call.value != "chi":
            tiles += (KIND[tiles[0]],) * (size - 1)
    if len(tiles) != size or (call.value == "chi") == (len({KIND[tile] for tile in tiles}) == 1):
        raise Refusal(Text('{tiles} is not a "{call}"', tiles=write_tiles(tiles), call=call.text))
    if call.value in ("pair", "triplet"):
        written.standing += tiles
    else:
        written.melds.append(_meld(tiles, concealed=call.value == "ankan"))


def _read_winning(written: Written, mark: Phrase, rest: list[Phrase]) -> None:
    is_plus = mark.value == "+"
    written.say("" if is_plus else mark.value)
    if rest and rest[-1].text == ":":
        rest.pop()
    first, second = ([phrase.tiles for phrase in rest[:-3:-1] if phrase.role is Role.TILE] + [(), ()])[:2]
    names_one = bool(rest) and rest[-1].role is Role.TILE and len(first) == 1
    # A word before a whole hand, as in `tsumo 1m 2m 3m ...`, only says how it was won.
    opens_hand = not written.standing and len(second) == 1
    if is_plus and not names_one:
        raise Refusal(Text('"+" takes one winning tile, as in +5m'))
    if is_plus or (names_one and first[0] not in BONUS_TILES and not opens_hand):
        if written.winning is not None:
            raise Refusal(Text("{tile}: a hand has only one winning tile", tile=write_tiles(first)))
        written.winning, written.may_repeat = rest.pop().tiles[0], not is_plus


def _meld(tiles: Tiles, concealed: bool) -> Meld:
    kinds = sorted(KIND[tile] for tile in tiles)
    low = kinds[0]
    alike = kinds in ([low] * 3, [low] * 4) and low not in BONUS_TILES
    run = kinds == [low, low + 1, low + 2] and low in SUITED and suit_of(low) == suit_of(low + 2)
    if not (alike or run):
        raise Refusal(Text("{text} is not a run, a triplet or a kan", text=write_tiles(tiles)))
    return Meld(in_order(tiles), concealed=concealed and len(tiles) == 4)
