"""The first half of the grammar: numbers join their suits, and words take their values.

What is left is groups of tiles, the marks that act on them, and canonical words.
"""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from engine.notation.tokens import Token, fold
from engine.notation.vocabulary import HONOUR_LETTERS, VOCABULARY, Role
from engine.text import Refusal, Text
from engine.tiles import BY_CODE, KIND, RED_FIVES, SEAT_LETTERS, WINDS, Tile, Tiles, write_tiles

_RED = {KIND[tile]: tile for tile in RED_FIVES}
_SUIT_LETTERS = {"m": "m", "w": "m", "p": "p", "s": "s", "z": "z", "f": "f", "a": "a"}


class Phrase(NamedTuple):
    role: Role
    value: str
    text: str
    tiles: Tiles = ()


def phrases(tokens: Iterable[Token]) -> list[Phrase]:
    return _give_winds(
        _give_values(_join_tiles([token for token in tokens if token.role is not Role.FILLER]))
    )


def unreadable(text: str) -> Refusal:
    if near := get_close_matches(fold(text), VOCABULARY, n=1, cutoff=0.5):
        return Refusal(Text('"{word}" means nothing here; did you mean {near}?', word=text, near=near[0]))
    return Refusal(Text('"{text}" is not a tile, a set or a word; tiles look like 123m', text=text))


def _tile(code: str) -> Tile:
    if code not in BY_CODE:
        raise Refusal(Text("there is no tile {code}", code=code))
    return BY_CODE[code]


def _join_tiles(tokens: list[Token]) -> list[Phrase]:
    found: list[Phrase] = []
    numbers: list[Token] = []  # waiting for their suit
    red = False
    for index, token in enumerate(tokens):
        role, value, text = token
        after = tokens[index + 1 : index + 3]
        if role is Role.NUMBER:
            if red and not value.startswith("5"):
                raise Refusal(Text("only a five can be red, not {text}", text=text))
            token, red = token._replace(value="0" + value[1:]) if red else token, False
            if (
                not numbers
                and found
                and found[-1].role in (Role.COUNT, Role.TILES_AFTER)
                and _is_count(found, after)
            ):
                found.append(Phrase(*token))
            else:
                numbers.append(token)
        elif role is Role.RED or (
            fold(text) == "red" and _is_lone_five(after) and fold(found[-1].text if found else "") != "red"
        ):
            red = True
        elif role is Role.LETTER and value == "r":
            if numbers and numbers[-1].value.endswith("5"):
                numbers[-1] = numbers[-1]._replace(value=numbers[-1].value[:-1] + "0")
            elif not numbers and len(text) > 1 and found and found[-1].tiles and found[-1].tiles[-1] in _RED:
                found[-1] = found[-1]._replace(tiles=(*found[-1].tiles[:-1], _RED[found[-1].tiles[-1]]))
            else:
                red = True
        elif numbers and (role is Role.SUIT or (role is Role.LETTER and value in _SUIT_LETTERS)):
            found.append(_suited(numbers, _SUIT_LETTERS[value]))
            numbers = []
        elif role is Role.BREAK and numbers and _leads_to_suit(tokens[index + 1 :]):
            continue  # as in 4-5-6 dots
        else:
            found += [Phrase(*number) for number in _as_one(numbers)]
            found.append(_lone(token))
            numbers = []
        if red and not (after and after[0].role is Role.NUMBER):
            raise unreadable(text)
    return found + [Phrase(*number) for number in _as_one(numbers)]


def _is_count(found: list[Phrase], after: list[Token]) -> bool:
    """In `honba 2 123m` the 2 is the count; in `2 honba 123m` and `dora 3m` what follows is tiles."""
    has_count = len(found) > 1 and found[-2].role is Role.NUMBER
    return (
        not has_count
        and not (after and after[0].role in (Role.SUIT, Role.LETTER))
        and not (after and after[0].role is Role.NUMBER and not after[0].text.isdigit())
    )


def _leads_to_suit(after: list[Token]) -> bool:
    ahead = next((token for token in after if token.role not in (Role.NUMBER, Role.BREAK)), None)
    return ahead is not None and after[0].role is Role.NUMBER and ahead.role in (Role.SUIT, Role.LETTER)


def _is_lone_five(after: list[Token]) -> bool:
    return len(after) == 2 and after[0].value == "5" and after[1].role in (Role.SUIT, Role.LETTER)


def _as_one(numbers: list[Token]) -> list[Token]:
    """Numbers with no suit are a count. 十 makes tens: 三十 is 30, and 十三 is 13."""
    text = " ".join(number.text for number in numbers)
    if len(numbers) <= 1 and "十" not in text:
        return numbers
    tens, ten, units = "".join(number.value for number in numbers).partition("+")
    if not ten or "+" in units:
        raise Refusal(Text('"{text}" has no suit; tiles look like 123m', text=text))
    return [Token(Role.NUMBER, f"{tens or 1}{units or 0}", text)]


def _suited(numbers: list[Token], suit: str) -> Phrase:
    digits = "".join(number.value for number in numbers)
    if len(digits) == 4 and digits[0] == digits[3] == "0" and digits[1] == digits[2] != "0":
        return Phrase(
            Role.CALL, "ankan", digits + suit, (_tile(digits[1] + suit),) * 4
        )  # the 0s are tile backs
    return Phrase(
        Role.TILE, "", digits + suit, tuple(_tile(digit + suit) for digit in digits.replace("+", "X"))
    )


def _lone(token: Token) -> Phrase:
    role, value, text = token
    if role is Role.TILE or (role is Role.LETTER and value in HONOUR_LETTERS):
        return Phrase(Role.TILE, "", text, (BY_CODE[HONOUR_LETTERS.get(value, value)],))
    if fold(text) == "bamboo":
        return Phrase(Role.TILE, "", text, (BY_CODE["8f"],))
    if role is Role.SUIT:
        raise Refusal(Text('"{text}" needs its numbers before it, as in 123m', text=text))
    return Phrase(Role.UNKNOWN if role is Role.LETTER else role, value, text)


def _give_values(found: list[Phrase]) -> list[Phrase]:
    done: list[Phrase] = []
    rest = found[::-1]
    while rest:
        phrase = rest.pop()
        if phrase.role not in (Role.COUNT, Role.TILES_AFTER):
            done.append(phrase)
            continue
        while rest and rest[-1].text == ":":
            rest.pop()
        name = phrase.value if phrase.role is Role.COUNT else f"{phrase.value}-count"
        if done and done[-1].role is Role.NUMBER:
            word = f"{name}={done.pop().value}"
        elif rest and rest[-1].role is Role.NUMBER:
            word = f"{name}={rest.pop().value}"
        elif phrase.role is Role.TILES_AFTER and rest and rest[-1].role is Role.TILE:
            tiles = rest.pop().tiles
            while phrase.value != "gold" and rest and rest[-1].role is Role.TILE and len(rest[-1].tiles) == 1:
                tiles += rest.pop().tiles
            word = f"{phrase.value}={write_tiles(tiles)}"
        elif name == "flower-count":
            continue  # only a label, before the flowers' names
        else:
            raise Refusal(Text('"{text}" needs a number or a tile beside it', text=phrase.text))
        done.append(Phrase(Role.WORDS, word, phrase.text))
    return done


def _give_winds(found: list[Phrase]) -> list[Phrase]:
    """From the end, so that `south round west seat` and `round south seat west` both come out right."""
    done: list[Phrase] = []  # in reverse
    while found:
        phrase = found.pop()
        if phrase.role not in (Role.WIND_BEFORE, Role.WIND_AFTER, Role.WIND_BESIDE):
            done.append(phrase)
            continue
        if done and done[-1].text == ":":
            done.pop()
        before = phrase.role is not Role.WIND_AFTER and _wind(found[-1:])
        after = phrase.role is not Role.WIND_BEFORE and _wind(done[-1:])
        if after and not (before and _wind(done[-2:-1]) == after):
            done[-1] = Phrase(Role.WORDS, f"{phrase.value}={after}", phrase.text)
        elif before:
            found[-1] = Phrase(Role.WORDS, f"{phrase.value}={before}", phrase.text)
        elif phrase.value == "from" and phrase.role is Role.WIND_BEFORE:
            done.append(Phrase(Role.WORDS, "discard", phrase.text))
        else:
            raise Refusal(Text('"{text}" needs a wind beside it', text=phrase.text))
    return done[::-1]


def _wind(neighbour: list[Phrase]) -> str:
    for phrase in neighbour:
        if phrase.role is Role.TILE and len(phrase.tiles) == 1 and phrase.tiles[0] in WINDS:
            return SEAT_LETTERS[phrase.tiles[0] - WINDS[0]].lower()
        if phrase.value == "seat=e" and "=" not in phrase.text and fold(phrase.text) in VOCABULARY:
            return "e" if VOCABULARY[fold(phrase.text)].role is Role.WORDS else ""  # the dealer
    return ""
