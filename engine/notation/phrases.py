"""The second step of the grammar: words take the tiles, numbers and winds that they speak of."""

from functools import partial

from engine.notation.calls import give_calls, give_labelled_sets
from engine.notation.groups import TAKES_NUMBER, TAKES_TILE, is_playable, is_points, is_set, is_wind
from engine.notation.line import Line, Token
from engine.notation.tokens import Dialect
from engine.notation.vocabulary import AFTER_PLAYER_TOO, NUMBERED, Role, fold
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, KIND, SEAT_LETTERS, WINDS, Tiles, write_tiles

SELF_DRAW, BY_DISCARD = "self-draw", "discard"
_HOW_WON = {SELF_DRAW, BY_DISCARD, "robbed-kong", "after-kong", "last-tile", "sea-moon"}
_NAMES_TILES = (Role.TILES_AFTER, Role.INDICATOR)
_TAKES_WIND = (Role.WIND_BEFORE, Role.WIND_AFTER, Role.WIND_BESIDE)
_KITA, _LIABLE, _NORTH = "kita", "liable", WINDS[-1]


def give_values(line: Line, dialect: Dialect) -> None:
    """The order matters: each step takes what it is surest of, and leaves the rest to the next."""
    _count_copies(line)
    if _KITA in dialect.words:
        _count_norths(line)
    _give_rounds(line)
    _number_flowers(line)
    _give_counts(line)
    _multiply_tiles(line)
    _give_winds(line)
    _give_liability(line)
    _give_named_tiles(line)
    give_calls(line)
    give_labelled_sets(line)
    _give_waits(line)
    if _KITA in dialect.words:
        _set_norths_aside(line, dialect.hand_size)
    _give_discarders(line)
    _give_winning_tile(line)


# Numbers


def _number(token: Token) -> str:
    """十 makes tens: 三十 is 30, and 十三 is 13."""
    tens, ten, units = token.value.partition("+")
    return f"{tens or 1}{units or 0}" if ten else tens


def _is_count(token: Token) -> bool:
    return token.role in (Role.NUMBER, Role.COPIES) and _number(token).isdigit()


def _lacks_count(word: Token) -> bool:
    """It takes a number, and has none after it."""
    return word.role in TAKES_NUMBER and not _is_count(word.labelled)


def _count_of(word: Token) -> str:
    return f"{word.value.removesuffix('-tile') or 'red'}-count"


def _count_copies(line: Line) -> None:
    """三個 and x3 each become one token."""
    for word in line.each(Role.COPIES):
        numbers = [t for t in (word.previous, word.next) if t.role is Role.NUMBER and len(t.value) == 1]
        if numbers and not word.value:
            word.value = numbers[0].value
            word.absorb(numbers[0])
        elif not word.value:
            word.become(Role.FILLER, "1")


def _give_rounds(line: Line) -> None:
    """`East 2`, and `E2-1` with its honba."""
    for wind in filter(is_wind, line):
        number = wind.next.next if wind.next.text == "-" and wind.touches(wind.next.next) else wind.next
        is_hand_number = number.role is Role.NUMBER and number.value in list("1234")
        if not is_hand_number or wind.before.role in TAKES_TILE:
            continue
        follows_tiles = wind.previous.role is Role.TILE and not wind.touches(number)
        if wind.before.role in (Role.CALL, Role.ME) or (
            follows_tiles and number.next.role in (*TAKES_NUMBER, Role.TILE)
        ):
            continue
        if wind.before.role in (Role.WIND_AFTER, Role.WIND_BESIDE, Role.NUMBER, Role.COPIES):
            if wind.before.value == "round" and not (number.next.role in TAKES_NUMBER or number.next.is_lone):
                wind.absorb(number)
            continue
        if _lacks_count(number.next) and not wind.touches(number):
            wind.become(Role.DOUBT, f"round={_letter(wind)}|seat={_letter(wind)}")  # east 1 honba
            continue
        wind.become(Role.WORDS, f"round={_letter(wind)}")
        wind.absorb(number)
        if wind.next.value == "round" and not is_wind(wind.next.labelled):
            wind.absorb(wind.next)
        elif wind.next.text == "-" and _is_count(honba := wind.next.next) and wind.touches(honba):
            wind.value += f" streak={honba.value}"
            wind.absorb(honba)


def _give_counts(line: Line) -> None:
    roles = (*TAKES_NUMBER, Role.RED, Role.PATTERN)
    for word in line.each(*roles):
        longest = 9 if word.value in ("value", "fu") else 2

        def fits(token: Token, word: Token = word, longest: int = longest) -> bool:
            if word.role is Role.PATTERN and not word.value and token.after.value == "counted":
                return False  # the 2 of `riichi 2 dora`
            if word.is_everyday and token is word.after and token.next.role is Role.COUNT:
                return False  # how many points is 3 han
            return _is_count(token) and len(_number(token)) <= longest and token.previous.text != "#"

        if word.role is Role.PATTERN and word.after.after.role is Role.COUNT:
            continue
        number = word.side(fits, roles, first=word.role is Role.COUNT)
        names_tile = word.role is Role.TILES_AFTER and word.labelled.is_lone
        is_closer = number and word.leans_to(number, word.labelled)
        leads_hand = number is word.before and word.labelled.after.role is Role.TILE  # 2 dora 1m 2m 3m
        if names_tile and not (is_closer or leads_hand):
            continue
        if number:
            count = _number(number)
        elif word.previous.role is Role.FILLER and word.previous.value == "1" and word.value != "value":
            count, number = "1", word.previous  # a flower
        else:
            continue
        word.absorb(number)
        if word.role is Role.PATTERN:
            word.value = count
        else:
            name = word.value.partition("=")[0] if word.role is Role.COUNT else _count_of(word)
            word.become(Role.WORDS, f"{name}={count}")


def _multiply_tiles(line: Line) -> None:
    """`3 red dragons`, `three 5 dots`, 俩红中 and 白×3."""
    for count in line.each(Role.NUMBER, Role.COPIES):
        if count.value not in list("1234"):
            continue
        if count.role is Role.COPIES:
            if tile := count.side(lambda token: token.is_lone, (Role.COPIES,)):
                _multiply(tile, count)
        elif count.next.is_lone and (count.next.is_named or count.text.isalpha()):
            _multiply(count.next, count)


def _multiply(tile: Token, count: Token) -> None:
    tile.tiles += (KIND[tile.tiles[0]],) * (int(count.value) - 1)
    tile.value = "counted" if tile.tiles[0] == _NORTH else tile.value
    tile.absorb(count)


def _count_norths(line: Line) -> None:
    """Where Norths are set aside there is no North round, so 北2 is two of them."""
    for north in filter(is_wind, line):
        count = north.next
        if north.tiles != (_NORTH,) or not _is_count(count) or count.value not in list("1234"):
            continue
        rival = count.next
        is_spoken_for = _lacks_count(rival) and not count.leans_to(north, rival)  # 北 2本場
        if not (is_spoken_for or rival.value == "round" or north.before.role in _NAMES_TILES):
            _multiply(north, count)


def _set_norths_aside(line: Line, hand_size: int) -> None:
    """Those that are counted out, and that the hand does not need."""
    size = sum(len(t.tiles) if t.role is Role.TILE else 3 for t in line.each(Role.TILE, Role.MELD))
    for group in reversed(list(line.each(Role.TILE))):
        count = len(group.tiles)
        is_counted = group.value == "counted" or (group.is_named and count > 1)
        if is_counted and set(group.tiles) == {_NORTH} and not 0 < size - count < hand_size:
            group.become(Role.WORDS, f"{_KITA}={count}")
            group.tiles, size = (), size - count


def _number_flowers(line: Line) -> None:
    """`flower 2` says which, where `flowers 2` says how many."""
    for word in line.each(Role.COUNT):
        if fold(word.text) not in NUMBERED or _is_count(word.previous):
            continue
        while True:
            link = word.next
            is_link = link.text == "#" or (word.tiles and link.is_link())
            number = link.next if is_link else link
            if number.role is not Role.NUMBER or number.value not in list("12345678"):
                break
            if number.next.role in (*TAKES_NUMBER, Role.PATTERN) and not _is_count(number.next.labelled):
                break
            word.become(Role.TILE)
            word.tiles += (FLOWERS[int(number.value) - 1],)
            word.absorb(number)


# Seats


def _letter(token: Token) -> str:
    """The seat that it names, if it names one."""
    if token.is_lone and token.tiles[0] in WINDS:
        return SEAT_LETTERS[token.tiles[0] - WINDS[0]].lower()
    return ""


def _player(token: Token) -> str:
    if token.role is Role.WORDS and token.value.startswith("seat=") and "=" not in token.text:
        return token.value[-1]
    if token.previous.is_named and token.previous.end == token.start and token.role is Role.TILE:
        return ""  # 东北
    return token.value if token.role is Role.PARTY else _letter(token)


def _give_winds(line: Line) -> None:
    for party in line.each(Role.PARTY):  # I was the dealer; was the dealer
        is_me = party.before.role is Role.ME or (
            party.before.is_stop and party.previous.role is Role.VERB and party.next.is_stop
        )
        if party.value == "e" and is_me:
            party.become(Role.WORDS, "seat=e")
    for word in line.each(*_TAKES_WIND, Role.ME):
        if (name := word.value) in ("from", _LIABLE):
            continue
        if word.role is Role.ME:
            if name and _is_speakers_wind(wind := word.labelled):
                wind.become(Role.WORDS, f"{name}={_letter(wind)}")
        elif letter := _letter(wind := _wind_of(word)):
            wind.become(Role.WORDS, f"{name}={letter}")
            wind.absorb(word)
        elif word.is_everyday:
            word.become(Role.FILLER, name)
        else:
            _doubt_seat(word, name)


def _is_speakers_wind(wind: Token) -> bool:
    """After `I am`: it is not one of some tiles, nor another word's."""
    following = wind.next
    is_called = following.role is Role.CALL and not following.next.tiles
    is_tile = following.tiles == wind.tiles or (wind.touches(following) and (following.is_named or is_called))
    return is_wind(wind) and not is_tile and following.role not in _TAKES_WIND


def _wind_of(word: Token) -> Token:
    """Where its wind would be."""
    if word.role is not Role.WIND_BESIDE:
        return word.previous if word.role is Role.WIND_BEFORE else word.labelled
    # In `west seat east east`, and `north north seat east`, the pair is tiles.
    lone = word.side(
        lambda t: bool(_letter(t)) and t.tiles not in (t.next.tiles, t.previous.tiles), _TAKES_WIND
    )
    return lone or word.side(lambda token: bool(_letter(token)), _TAKES_WIND) or word


def _doubt_seat(word: Token, name: str) -> None:
    word.become(Role.DOUBT, "|".join(f"{name}={letter}" for letter in SEAT_LETTERS.lower()))


def _give_liability(line: Line) -> None:
    """西家包 and `bao west`. The player is no winner, though 西家 alone would be."""
    for word in line.each(Role.WIND_BESIDE):
        players = [token for token in (word.before, word.labelled) if _player(token)]
        players = [token for token in players if token.touches(word)] or players
        if len(players) == 1 and players[0].before.role is not Role.ME:
            word.become(Role.WORDS, f"{_LIABLE}={_player(players[0])}")
            word.absorb(players[0])
        else:
            _doubt_seat(word, _LIABLE)


def _give_discarders(line: Line) -> None:
    for word in line.each(Role.WIND_BEFORE, Role.WIND_AFTER, Role.GAVE):
        if word.role is Role.WIND_AFTER:
            follows = fold(word.text) in AFTER_PLAYER_TOO and not _player(word.labelled)
            _give_source(word, word.before if follows else word.labelled)
        elif word.role is Role.WIND_BEFORE:
            _give_source(word, word.before)
        else:
            _give_discard(word)
    for party in line.each(Role.PARTY):
        if party.next.role is Role.VERB and is_playable(party.after) and party.after.after.role is Role.WIN:
            party.become(Role.WORDS, f"from={party.value}")  # 下家の1pでロン
    for word in line.each(Role.WIN):
        giver = word.next
        takes_from = giver.role is Role.PARTY or (
            giver.touches(word) and (giver.next.role is Role.VERB or is_playable(giver.after))
        )
        player = giver.role is not Role.TILE and _player(giver)
        if player and takes_from and word.value not in (SELF_DRAW, "+"):
            giver.become(Role.WORDS, f"from={player}")  # 食上家


def _give_source(word: Token, giver: Token) -> None:
    """`from west` and 上家から. A called set has its giver too, who is no part of the score."""
    is_a_place = (
        giver.role is Role.TILE and giver.previous.role is Role.FILLER and giver.next.role is not Role.FILLER
    )
    if is_a_place or not (player := _player(giver)):  # I'm from the north
        is_someone = giver.role in (Role.OTHER, Role.WIN) and giver.value != SELF_DRAW
        word.become(
            *((Role.WIN, BY_DISCARD) if is_someone and word.before.role is not Role.MELD else (Role.FILLER,))
        )
        if is_someone:
            word.absorb(giver)
        return
    word.absorb(giver)
    if word.before.role is Role.MELD or (word.after.role is Role.MELD and word.touches(word.after)):
        word.become(Role.TALK)
    else:
        word.become(Role.WORDS, f"from={player}")


def _give_discard(word: Token) -> None:
    giver, is_win, is_everyday = word.before, bool(word.value), word.is_everyday
    tile = word.side(is_playable, ())
    is_name = giver.role is Role.UNKNOWN and giver.text.istitle() and not giver.text.endswith("ly")
    is_someone = giver.role is Role.OTHER or is_name
    if player := _player(giver):
        word.absorb(giver)
        is_call = word.after.role is Role.MELD and word.touches(word.after)
        word.become(*((Role.TALK,) if is_call else (Role.WIN, f"from={player}")))
    elif giver.role is not Role.ME and (is_win or (is_someone and (tile or not is_everyday))):
        word.become(Role.WIN, BY_DISCARD)
        if giver.role is Role.OTHER:
            word.absorb(giver)
    elif (
        tile
        and (tile is word.after or tile.touches(word))
        and not (tile is word.after and tile.next.is_lone and tile.touches(tile.next))
    ):
        word.absorb(tile)
        word.become(Role.DOUBT, f"win {write_tiles(tile.tiles)}|?")
        word.tiles = tile.tiles
    elif is_everyday:
        word.become(Role.TALK)
    elif giver.role in (Role.UNKNOWN, Role.WIN) and word.after.is_stop:
        word.become(Role.DOUBT, BY_DISCARD)
    else:
        word.become(Role.UNKNOWN)


# Tiles


def _take_list(word: Token, first: Token) -> Tiles:
    """The group after a word, and any single tiles that go on from it."""
    tiles = first.tiles
    word.absorb(first)
    while True:
        link = word.next
        tile = link.next if link.is_link(",-") else link
        if not is_playable(tile) or (
            tile.next.role in (Role.WIN, Role.CALL) and not tile.next.labelled.tiles
        ):
            return tiles
        if link.is_break(",") and tile.next.role is Role.TILE:
            return tiles
        tiles += tile.tiles
        word.absorb(tile)


def _give_named_tiles(line: Line) -> None:
    """Dora and gold."""
    indicated: set[str] = set()
    for word in line.each(*_NAMES_TILES):
        name, tile, points = word.value, word.labelled, word.role is Role.INDICATOR
        if tile.role is Role.TILE and (tile.next.role is not Role.TILE or len(tile.tiles) == 1):
            tiles = _take_list(word, tile)
        elif word.before.is_lone and word.before.before.role not in (Role.WIN, Role.TILE):
            tiles = word.before.tiles
            word.absorb(word.before)
        else:
            word.become(*((Role.UNKNOWN,) if word.is_everyday else (Role.DOUBT, f"{_count_of(word)}=1")))
            continue
        if word.after.role is Role.INDICATOR and word.after.labelled.role is not Role.TILE:
            points = True
            word.absorb(word.after)
        pointing, itself = (f"{each}={write_tiles(tiles)}" for each in (name.removesuffix("-tile"), name))
        # After one indicator, a bare `ura 5p` could be either.
        if indicated and not points and name.removesuffix("-tile") not in indicated:
            word.become(Role.DOUBT, f"{pointing}|{itself}|!")
        else:
            word.become(Role.WORDS, pointing if points else itself)
            word.tiles = tiles
        indicated |= {name.removesuffix("-tile")} if points else set()


def _is_wait_of(word: Token, group: Token) -> bool:
    if group.role is not Role.TILE or not len(set(group.tiles)) == len(group.tiles) < 6:
        return False
    if group.end <= word.start:
        is_own = group.previous.role is not Role.TILE or group.leans_to(word, group.previous)
        return (is_own or group.is_lone) and group.before.role is not Role.WIN
    opens_hand = group.next.role is Role.TILE and not group.next.is_lone and not group.is_lone
    return not opens_hand or (group.leans_to(word, group.next) and not is_set(group.tiles))  # 叫三六筒 123萬


def _give_waits(line: Line) -> None:
    for word in line.each(Role.WAIT):
        while word.after.role is Role.WAIT:
            word.absorb(word.after)
        group = word.side(partial(_is_wait_of, word), (), first=word.value == "before")
        if group is word.labelled:
            word.tiles = _take_list(word, group)
        elif group:
            word.tiles = group.tiles
            word.absorb(group)
            while word.previous.is_lone and word.touches(word.previous) and group.is_lone:
                word.tiles = word.previous.tiles + word.tiles
                word.absorb(word.previous)
        else:
            word.become(Role.UNSURE if word.value == "hope" else Role.TALK)  # waiting for a self-draw


def _give_winning_tile(line: Line) -> None:
    has_tiles = False
    for word in line:
        has_tiles |= word.role is Role.TILE and not word.is_lone
        says_how = word.role is Role.WORDS and (
            _HOW_WON & set(word.value.split()) or word.value.startswith("from=")
        )
        if word.role is not Role.WIN and not (says_how and "=" not in word.text):
            continue
        tile = word.labelled.after if word.labelled.role is Role.PLUS else word.labelled
        if tile.role in (Role.WIN, Role.WORDS) and tile.value.startswith("from="):
            continue
        # A word before a whole hand, as in `tsumo 1m 2m 3m ...`, only says how it was won.
        opens_hand = not has_tiles and tile.next.is_lone and tile.next.next.role is Role.TILE
        is_talk = (
            tile.is_named and tile.touches(tile.next) and tile.next.role is Role.UNKNOWN and word.is_everyday
        )
        if not is_playable(tile) or ((opens_hand or is_talk) and word.value != "+"):
            tile = word.before
            is_apart = tile.previous.role is not Role.TILE or not tile.previous.is_lone
            may_follow = (
                word.role is Role.WIN and word.value != "+" and not (tile.is_named and word.is_everyday)
            )
            if not (may_follow and is_playable(tile) and is_apart):
                tile = word
        if word.value == "+" and tile.is_named and word.before.role is Role.PATTERN:  # chanta + haku
            tile = word
        if tile is not word:
            tile.become(Role.WINNING, "+" * (word.value == "+"))
            word.tiles = tile.tiles
        if word.value == "+":
            word.become(Role.PLUS if tile is word else Role.FILLER)
    for word in line.each(Role.NUMBER):
        is_the_tile = word.before.role is Role.WIN and not word.before.tiles and word.after.is_stop
        if is_the_tile and word.text.isdigit() and not is_points(word):
            raise Refusal(Text('"{text}" has no suit; tiles look like 123m', text=word.text))
