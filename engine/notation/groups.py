"""The first step of the grammar: numbers join their suits, and brackets make sets."""

from itertools import pairwise

from engine.notation.line import Line, Token
from engine.notation.tokens import CIRCLED
from engine.notation.vocabulary import BAMBOO_TOO, DOTS_TOO, Role, fold
from engine.text import Refusal, Text
from engine.tiles import (
    BONUS_TILES,
    BY_CODE,
    HONOURS,
    KIND,
    RED_FIVES,
    SUITED,
    WINDS,
    Meld,
    Tile,
    Tiles,
    in_order,
    suit_of,
    write_tiles,
)

REDS = {KIND[tile]: tile for tile in RED_FIVES}
TAKES_NUMBER = (Role.COUNT, Role.TILES_AFTER)
TAKES_TILE = (Role.WIN, Role.WAIT, Role.TILES_AFTER, Role.INDICATOR)
_TALK_OR_COUNT = (Role.UNKNOWN, Role.ASIDE, Role.TALK, Role.COPIES)  # a number beside one may be its own
# The letters that people use for characters, dots and bamboo.
_LETTERINGS = ("mps", "wps", "wbt", "wpt", "wts", "wbs", "cdb", "mpb", "mdb", "mbt", "mts", "cds")


def join_tiles(line: Line) -> None:
    _join_numerals(line)
    _mark_red_fives(line)
    _give_suits(line)
    for suit in line.each(Role.SUIT):
        if (last := _number_before(suit)).role is Role.NUMBER:
            _make_tiles(last, suit.value).absorb(suit)
    if any(character in CIRCLED for character in line.source):
        _read_scripts_as_suits(line)
    for tile in line.each(Role.TILE):
        while _repeats(tile, tile.next):
            tile.tiles += tile.next.tiles
            tile.absorb(tile.next)
    _settle_bonus_tiles(line)
    _read_brackets(line)
    _mark_red_tiles(line)


def is_set(tiles: Tiles) -> bool:
    kinds = sorted(KIND[tile] for tile in tiles)
    low = kinds[0]
    alike = kinds in ([low] * 3, [low] * 4) and (low in SUITED or low in HONOURS)
    return alike or (kinds == [low, low + 1, low + 2] and low in SUITED and suit_of(low) == suit_of(low + 2))


def lay_down(token: Token, tiles: Tiles, concealed: bool) -> None:
    if not is_set(tiles):
        raise Refusal(Text("{text} is not a run, a triplet or a kan", text=write_tiles(tiles)))
    token.become(Role.MELD)
    token.tiles, token.meld = tiles, Meld(in_order(tiles), concealed=concealed and len(tiles) == 4)


def is_playable(token: Token) -> bool:
    """One tile, and no flower."""
    return token.is_lone and (KIND[token.tiles[0]] in SUITED or token.tiles[0] in HONOURS)


def is_points(number: Token) -> bool:
    return len(number.value) > 2 and number.value.endswith("00")


def is_wind(token: Token) -> bool:
    """One that is named, and stands apart from any others of its kind."""
    if not (token.is_lone and token.is_named and token.tiles[0] in WINDS):
        return False
    return token.previous.tiles != token.tiles or token.previous.role is not Role.TILE


def _script(number: Token) -> str:
    character = number.text[-1]
    if character in CIRCLED:
        return "circled"
    if "一" <= character <= "鿿" and fold(character) != "条":
        return "han"
    return "word" if number.text.isalpha() else "digit"


def _join_numerals(line: Line) -> None:
    for number in line.each(Role.NUMBER):
        while (
            number.next.role is Role.NUMBER
            and number.touches(number.next)
            and _script(number) == _script(number.next) != "digit"
        ):
            number.value += number.next.value
            number.absorb(number.next)


def _mark_red_fives(line: Line) -> None:
    for token in line:
        following, previous = token.next, token.previous
        is_five = following.role is Role.NUMBER and following.value[0] == "5"
        is_word = fold(token.text) == "red" and fold(previous.text) != "red" and following.value == "5"
        if is_five and (is_word or token.role is Role.RED):
            following.value = "0" + following.value[1:]
            following.absorb(token)
        elif token.role is Role.RED and previous.role is Role.NUMBER and previous.value[-1] == "5":
            previous.value = previous.value[:-1] + "0"
            previous.absorb(token)


def _mark_red_tiles(line: Line) -> None:
    """`5p赤` and `567p (aka)`. A red five with no suit is like the word by itself."""
    for token in line.each(Role.RED, Role.NUMBER):
        if token.role is Role.NUMBER and token.value == "0" and token.text != "0":
            token.become(Role.RED)
        group = token.before
        is_counted = token.after.role in (Role.NUMBER, Role.COPIES)
        if token.role is Role.RED and not is_counted and not set(group.tiles) & set(RED_FIVES):
            for five in [tile for tile in group.tiles if tile in REDS][:1]:
                at = group.tiles.index(five)
                group.tiles = (*group.tiles[:at], REDS[five], *group.tiles[at + 1 :])
                group.absorb(token)
                if group.meld:
                    lay_down(group, group.tiles, group.meld.concealed)


def _give_suits(line: Line) -> None:
    """Some words and letters are suits only by the company that they keep."""
    for spellings, suit in ((BAMBOO_TOO, "s"), (DOTS_TOO, "p")):
        found = [t for t in line if t.previous.role is Role.NUMBER and fold(t.text) in spellings]
        if any(len(t.previous.value) > 1 or _joins(t.previous) for t in found):
            for token in found:
                token.become(Role.SUIT, suit)
    letters = list(line.each(Role.LETTER))
    used = "".join(sorted({token.value for token in letters} - set("zfa")))
    readings = {
        "".join("mps"[each.index(letter)] for letter in used)
        for each in _LETTERINGS
        if set(used) <= set(each)
    }
    if len(readings) != 1:
        raise Refusal(Text("it is not clear which suits {letters} are; use m, p and s", letters=list(used)))
    suits = dict(zip(used, readings.pop(), strict=True))
    for token in letters:
        token.become(Role.SUIT, suits.get(token.value, token.value))


def _number_before(suit: Token) -> Token:
    return suit.previous.previous if suit.previous.value == "of" else suit.previous


def _joins(number: Token) -> Token | None:
    """The number before it, if that is of the same suit, as in `1 2 3 man` and `4-5-6 dots`."""
    crosses = number.previous.is_link(",-")
    other = number.previous.previous if crosses else number.previous
    if other.role is not Role.NUMBER or _script(other) != _script(number) or is_points(other):
        return None
    if other.end == number.start:
        return other
    is_single = len(other.value) == 1
    owner = other.before.before if other.before.is_break(":") else other.before
    if is_single and owner.role in TAKES_NUMBER and owner.before.role is not Role.NUMBER:
        return None  # dora 2 3m
    if is_single and other.previous.role is Role.COPIES and other.previous.previous.role is not Role.NUMBER:
        return None  # x3, 5 dots
    if len(number.value) > 1 and len(other.value) < 3:
        is_spoken_for = is_wind(owner) or owner.role in (*_TALK_OR_COUNT, Role.RED, Role.PATTERN)
        if is_single and (crosses or is_spoken_for or _script(other) == "word"):
            return None  # East 2 123m
    return None if crosses and len(number.value) == 1 < len(other.value) else other


def _tile(code: str) -> Tile:
    if code not in BY_CODE:
        raise Refusal(Text("there is no tile {code}", code=code))
    return BY_CODE[code]


def _make_tiles(last: Token, suit: str) -> Token:
    """Numbers that only share a suit stay in their groups: `123 456m` is two."""
    numbers = [last]
    while other := _joins(numbers[-1]):
        numbers.append(other)
    for number, other in pairwise(numbers):
        if other.end == number.start or len(other.value) == 1:
            other.value += number.value
            other.absorb(number)
            number.become(Role.EDGE)
    numbers = [number for number in numbers if number.role is Role.NUMBER]
    for number in numbers:
        digits = number.value.replace("+", "X")
        if len(digits) == 4 and digits[0] == digits[3] == "0" and digits[1] == digits[2] != "0":
            lay_down(number, (_tile(digits[1] + suit),) * 4, concealed=True)  # the 0s are tile backs
        else:
            number.become(Role.TILE)
            number.tiles = tuple(_tile(digit + suit) for digit in digits)
    return numbers[0]


def _read_scripts_as_suits(line: Line) -> None:
    """In Japanese print, 一二三 are characters, ①②③ dots and 123 bamboo."""
    for number in line.each(Role.NUMBER):
        script, following = _script(number), number.next
        is_talk = number.touches(following) and following.role in _TALK_OR_COUNT
        is_round = is_wind(number.previous) and number.previous.previous.role is not Role.TILE
        is_taken = script == "digit" and (is_round or number.before.role in (*TAKES_NUMBER, Role.RED))
        is_count = is_taken or following.role in (Role.COUNT, Role.WIND_BEFORE)
        is_short = len(number.value) <= 1 + (following.value == "fu")
        is_a_number = script == "word" or is_points(number) or (is_short and (is_talk or is_count))
        if script == "circled" or not is_a_number:
            suit = {"circled": "p", "han": "m", "digit": "s"}[script]
            number.tiles = tuple(_tile(digit + suit) for digit in number.value)
            number.become(Role.TILE)


def _repeats(tile: Token, following: Token) -> bool:
    """東東東 is one group."""
    return following.is_lone and tile.end == following.start and set(tile.tiles) == set(following.tiles)


def _settle_bonus_tiles(line: Line) -> None:
    """`chicken` may be a pattern, but beside another animal or a flower it is the rooster."""
    for word in line.each(Role.DOUBT):
        if (tile := BY_CODE.get(word.value.partition("|")[0])) is None:
            continue
        before = word.before.before if word.before.is_link() else word.before
        after = word.after.after if word.after.is_link() else word.after
        if set(before.tiles + after.tiles) & (set(BONUS_TILES) - {tile}):
            word.role, word.value, word.tiles = Role.TILE, "named", (tile,)


def _read_brackets(line: Line) -> None:
    for bracket in line.each(Role.OPEN, Role.CLOSE):
        close = next((t for t in bracket.onwards() if t.role in (Role.OPEN, Role.CLOSE)), None)
        if bracket.role is Role.CLOSE or not close or close.role is Role.OPEN:
            if bracket.role is Role.OPEN and not close and bracket.next.role is Role.TILE:
                raise Refusal(Text('"{text}" is never closed', text=bracket.text))
            bracket.become(Role.BREAK, ",")
            continue
        inside = [t for t in bracket.onwards(close.start) if t is not close and t.role is not Role.BREAK]
        # Calculators put a digit after a called set, to say who fed it.
        has_source = len(inside) > 1 and inside[-1].role is Role.NUMBER and inside[-1].value in list("123567")
        groups = inside[:-1] if has_source else inside
        tiles = sum((group.tiles for group in groups), ())
        concealed = bracket.value == "[" and not has_source
        only_tiles = all(group.role is Role.TILE for group in groups)
        is_label = len(tiles) == 1 or not (tiles or any(t.role is Role.NUMBER for t in inside))
        if only_tiles and 1 < len(tiles) <= 4:
            lay_down(bracket, tiles, concealed)
            bracket.absorb(close)
            continue
        if only_tiles and len(groups) <= 4 and all(is_set(group.tiles) for group in groups):
            for group in groups:
                lay_down(group, group.tiles, concealed)
        # Brackets round words, as in 555z(pon) or ron (5p), tie them to what comes before.
        bracket.become(*((Role.FILLER, "(") if is_label and len(inside) < 3 else (Role.BREAK, ",")))
