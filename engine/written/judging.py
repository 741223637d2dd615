"""Scores a written hand, after checking that it can exist under the rules."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

from engine.notation import Words, Written
from engine.notation.vocabulary import VOCABULARY
from engine.notation.words import read_seat
from engine.options import unknown_word
from engine.rule_set import RuleSet
from engine.scoring.conditions.flowers import count_own_flowers, full_series
from engine.scoring.scorer import Score
from engine.scoring.win import Win
from engine.scoring.words import (
    AFTER_KAN,
    BY_DISCARD,
    FLOWER_COUNT,
    FROM,
    NO_FLOWERS,
    NON_DEALER,
    ROBBED_KAN,
    ROUND,
    SEAT,
    SELF_DRAW,
)
from engine.text import Refusal, Text
from engine.tiles import CODES, EAST, FLOWERS, KIND, SEAT_LETTERS, SOUTH, Seat, Tiles
from engine.written.stated import STATED_WORDS, looks_like_points, read_stated

# The words of the grammar itself, which every rule set takes.
GENERAL_WORDS = (BY_DISCARD, NON_DEALER, NO_FLOWERS, FLOWER_COUNT, *STATED_WORDS)
HOW_WON = (SELF_DRAW.name, BY_DISCARD, FROM.name, ROBBED_KAN.name)  # each says whose tile won
WHICH_FLOWERS = Text("it matters here which flowers they are, so name them, as in 15f or spring plum")
_RELATIVES = {"left": -1, "across": 2, "right": 1}


class TooVague(Refusal):
    """What is written may be so, but does not say enough."""


def contradicted(word: str) -> Refusal:
    return Refusal(Text('"{word}" contradicts the rest of the hand', word=word))


def not_part_of(rules: RuleSet, word: str | None) -> Text:
    return Text('"{word}" is not part of the {rules} rules', word=word, rules=rules.name)


def judge(rules: RuleSet, written: Written) -> tuple[RuleSet, Win, Score | Text]:
    """The rules with any that the line changes, the win, and its score or why it has none."""
    said = dict(written.words)
    has_tiles = written.has_tiles
    claims = {name: said.pop(name) for name in list(said) if name in STATED_WORDS and not has_tiles}
    _check_defaults(said, written)
    flower_count = said.pop(FLOWER_COUNT, "0")
    known = {word.name: word for word in rules.words}
    for name in said:
        if name not in known and name not in rules.options():
            raise Refusal(_unknown(rules, name, [*known, *rules.options()]))
    rules = rules.with_house({name: value for name, value in said.items() if name not in known})
    for name in said.keys() & known.keys() - {SEAT.name, ROUND.name}:
        if known[name].parse is read_seat and said[name] in _RELATIVES:
            said[name] = _relative_seat(rules, said, _RELATIVES[said[name]])
    words = {known[name]: known[name].read(value) for name, value in said.items() if name in known}
    for word, value in words.items():
        if word.parse is read_seat and word is not ROUND and value not in rules.seats:
            raise Refusal(Text("with three players there is no North seat"))
    win = _make_win(rules, written, words)
    if win.source == win.seat and SEAT.name not in said:
        raise TooVague(Text("the tile came from South, so say which seat won it, such as: west seat"))
    if win.source == win.seat:
        raise Refusal(Text("from names the winner's own seat; write self-draw for a tile that was drawn"))
    if win[ROBBED_KAN] and win.self_draw:
        raise Refusal(Text("robbed-kong and self-draw cannot both be true"))
    if not has_tiles and (claims or written.patterns):
        claims |= {FLOWER_COUNT: flower_count} if flower_count != "0" else {}
        return rules, win, _score_stated(rules, win, written.patterns, claims)
    if not has_tiles and rules.needs_shape(win):
        raise Refusal(_no_hand(written))
    win = _with_counted_flowers(rules, win, flower_count)
    _check_tiles(rules, win)
    has_set_aside = any(win[word] for word in rules.words if word.sets_aside is not None)
    if win[AFTER_KAN] and win.self_draw and not (has_set_aside or any(meld.is_kan for meld in win.melds)):
        raise Refusal(Text("after-kong with self-draw needs a kan in the hand, such as [1111m]"))
    if impossible := rules.impossibility(win):
        raise Refusal(impossible)
    return rules, win, rules.score(win)


def _no_hand(written: Written) -> Text:
    talk = " … ".join(written.skipped)
    if re.fullmatch(r"[0-9][0-9,/ ]*00(?: ?\D{1,4})?", talk):
        return looks_like_points(talk[:40])
    if talk:
        return Text('I found no tiles, value or pattern in "{text}"', text=talk[:60])
    return Text("give the hand's tiles, its value or its patterns")


def _score_stated(rules: RuleSet, win: Win, patterns: list[str], claims: dict[str, str]) -> Score | Text:
    """Patterns may come with the value that they add up to."""
    rest = {name: value for name, value in claims.items() if name not in ("value", "worth")}
    if not patterns or rest == claims:
        return rules.score_stated(win, read_stated(rules, patterns, claims))
    named = rules.score_stated(win, read_stated(rules, patterns, rest))
    if isinstance(named, Score) and claims.get("value") != str(named.value):
        valued = rules.score_stated(win, read_stated(rules, [], claims)) if "worth" in claims else None
        if not (isinstance(valued, Score) and valued.payments == named.payments):
            raise Refusal(
                Text("give either the value or the patterns, as the value follows from the patterns")
            )
    return named


def _relative_seat(rules: RuleSet, said: dict[str, str], step: int) -> str:
    seat = SEAT.read(said.get(SEAT.name, "s")) or EAST
    if step == 2 and rules.seat_count < 4:
        raise Refusal(Text("with three players nobody sits across; name the seat, as in from west"))
    return SEAT_LETTERS[(seat + step) % rules.seat_count]


def _check_defaults(said: dict[str, str], written: Written) -> None:
    contradictions = {
        BY_DISCARD: SELF_DRAW.name in said,
        NON_DEALER: SEAT.name in said and SEAT.read(said[SEAT.name]) == EAST,
        NO_FLOWERS: any(tile in FLOWERS for tile in written.standing) or said.get(FLOWER_COUNT, "0") != "0",
    }
    for word, is_false in contradictions.items():
        if said.pop(word, None) is not None and is_false:
            raise contradicted(word)


def _unknown(rules: RuleSet, name: str, known: list[str]) -> Text:
    if name in STATED_WORDS:
        return Text("give either the tiles or the value, as the value follows from the tiles")
    if name.removesuffix("-count").removesuffix("-tile") in VOCABULARY:
        return not_part_of(rules, name)
    return unknown_word(name, [*known, *VOCABULARY])


def _with_counted_flowers(rules: RuleSet, win: Win, text: str) -> Win:
    """`2 flowers` will do wherever it makes no difference which they are."""
    if text not in list("012345678"):
        raise Refusal(Text("a hand has 0 to 8 flowers, not {count}", count=text))
    if text == "0" or int(text) == len(win.flowers):
        return win
    if win.flowers:
        raise Refusal(
            Text("{count} flowers are counted, but {named} are named", count=text, named=len(win.flowers))
        )
    choices = [replace(win, flowers=some) for some in unlike_flowers(int(text), win.seat)]
    _check_tiles(rules, choices[0])
    values = {outcome.value if isinstance(outcome, Score) else None for outcome in map(rules.score, choices)}
    if len(values) > 1:
        raise TooVague(WHICH_FLOWERS)
    return choices[0]


def unlike_flowers(count: int, seat: Seat) -> list[Tiles]:
    """One choice of each sort. Patterns tell them apart only by own flowers and full series."""
    sorts: dict[tuple[int, int], Tiles] = {}
    for some in combinations(FLOWERS, count):
        sorts.setdefault((count_own_flowers(some, seat), full_series(some)), some)
    return list(sorts.values())


def _make_win(rules: RuleSet, written: Written, words: Words) -> Win:
    held = [tile for tile in written.standing if tile not in rules.flower_kinds]
    flowers = [tile for tile in written.standing if tile in rules.flower_kinds]
    tile = written.winning
    if tile is not None and tile in rules.flower_kinds:
        raise Refusal(Text("{code} is a flower, and cannot be the winning tile", code=CODES[tile]))
    if written.may_repeat and tile in held and len(held) + 3 * len(written.melds) > rules.hand_size:
        held.remove(tile)
    if tile is None and len(held) + 3 * len(written.melds) > rules.hand_size and held:
        tile = held.pop()
    seat, round_wind = words.pop(SEAT, SOUTH), words.pop(ROUND, EAST)
    source = words.pop(FROM, rules.usual_source(seat, words))
    if words.pop(SELF_DRAW, False):
        source = None
    return Win(tuple(held), tile, tuple(written.melds), tuple(flowers), seat, round_wind, source, words)


def _check_tiles(rules: RuleSet, win: Win) -> None:
    tiles, tile_set = (*win.tiles, *win.flowers), rules.tile_set
    for tile in tiles:
        if tile in FLOWERS and tile not in tile_set:
            raise Refusal(Text("{code} is a flower, and these rules have none", code=CODES[tile]))
        if tile not in tile_set:
            raise Refusal(Text("these rules are played without {code}", code=CODES[tile]))
    # A plain five may stand for the red one, since people often leave the colour unsaid.
    for tile, copies in (Counter(tiles) | Counter(KIND[tile] for tile in tiles)).items():
        if copies > (most := 4 if tile < 34 else tile_set.count(tile)):
            raise Refusal(
                Text(
                    "{copies} copies of {code}; the set has {most}",
                    copies=copies,
                    code=CODES[tile],
                    most=most,
                )
            )
    if win[ROBBED_KAN] and win.tile is not None and [KIND[tile] for tile in tiles].count(KIND[win.tile]) > 1:
        reason = Text(
            "a robbed kan has all four {code}, so the hand can hold no other; mark the winning tile with +",
            code=CODES[KIND[win.tile]],
        )
        raise Refusal(reason)
    size = len(win.standing) + 3 * len(win.melds)
    too_few = len(win.held) + 3 * len(win.melds) < rules.hand_size and rules.needs_shape(win)
    if size > rules.hand_size + 1 or too_few:
        reason = Text(
            "{size} tiles; a winning hand has {wanted}, counting a kan as three and no flowers",
            size=size,
            wanted=rules.hand_size + 1,
        )
        raise Refusal(reason)
