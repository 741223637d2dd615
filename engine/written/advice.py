"""What can be said about a written hand beyond its score: what was assumed, and how near a win it is."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from engine.notation import Written, read_hand
from engine.rule_set import RuleSet
from engine.scoring.scorer import Score
from engine.scoring.words import FLOWER_COUNT, FROM, NO_FLOWERS, NON_DEALER, ROUND, SEAT, SELF_DRAW
from engine.shapes import distance
from engine.text import Named, Refusal, Text
from engine.tiles import (
    COMPASS,
    EAST,
    FLOWERS,
    KIND,
    KINDS,
    RED_FIVES,
    SEAT_LETTERS,
    SEAT_NAMES,
    Seat,
    Tile,
    count_kinds,
    in_order,
    tile_name,
    write_tiles,
)
from engine.written.judging import GENERAL_WORDS, HOW_WON
from engine.written.stated import pattern_names
from engine.written.verdict import Verdict, score_written

BEST_DISCARDS = 3  # and any that are as good as the last of these
MOST_NAMED = 2  # tiles in a headline; more are given in notation


class Assumption(NamedTuple):
    taken: Text
    otherwise: list[tuple[Text, Text]]  # each other answer, and when it would hold


class WaitValue(NamedTuple):
    tile: Tile
    on_discard: Score | Text
    self_drawn: Score | Text


class NextStep(NamedTuple):
    discard: Tile | None  # None for a hand that has yet to draw
    distance: int
    accepts: list[Tile]
    copies: int  # of those, that are not in the hand


def spelt_out(verdict: Verdict) -> Written:
    """What was written, with its tiles as they were taken, so that a change to it means what it says."""
    win, written = verdict.win, deepcopy(verdict.written)
    written.standing, written.may_repeat = [*in_order(win.held), *_named_flowers(verdict)], False
    written.waits, written.doubts = (), []
    written.patterns = [] if verdict.has_tiles else written.patterns
    if written.winning is None and win.tile is not None:
        written.standing.append(win.tile)
    return written


def _named_flowers(verdict: Verdict) -> list[Tile]:
    """Not those that only stand in for a count."""
    return [tile for tile in in_order(verdict.win.flowers) if tile in verdict.written.standing]


@cache
def _words_in(pattern: str) -> frozenset[str]:
    """自摸 is the word self-draw too."""
    with suppress(Refusal):
        return frozenset(read_hand(pattern).words)
    return frozenset()


def with_words(written: Written, *dropped: str, **added: str) -> Written:
    kept = {name: value for name, value in written.words.items() if name not in dropped}
    gone = set(dropped) - added.keys()
    patterns = [key for key in written.patterns if not gone & _words_in(key)]
    return replace(written, words=kept | added, patterns=patterns)


def with_winning_tile(verdict: Verdict, tile: Tile) -> Written:
    standing = [*in_order(verdict.win.standing), *_named_flowers(verdict)]
    standing.remove(tile)
    return replace(spelt_out(verdict), standing=standing, winning=tile)


def assumptions(verdict: Verdict) -> list[Assumption]:
    """Everything that was not said and had to be supposed, with each other answer that it hides."""
    answer = _answer(verdict)
    found = []
    for taken, condition, cases in _unsaid(verdict):
        others: dict[Text, list[Text]] = {}
        for case, written in cases:
            with suppress(Refusal):
                if (other := _answer(score_written(verdict.rules, written), like=verdict)) != answer:
                    others.setdefault(other, []).append(case)
        otherwise = [(other, Text(condition.message, cases=_briefly(c))) for other, c in others.items()]
        found.append(Assumption(taken, otherwise))
    return found


def _briefly(cases: list[Text]) -> list[Text] | str:
    tiles = [case.number for case in cases if isinstance(case, Named)]
    return write_tiles(tiles) if len(tiles) > MOST_NAMED else cases


def taken_as_said(verdict: Verdict) -> list[Text]:
    """The assumptions alone, without the work of scoring what they hide."""
    return [taken for taken, _, _ in _unsaid(verdict)]


def _answer(verdict: Verdict, like: Verdict | None = None) -> Text:
    """Its headline; or, if that is no different from the other's, what it pays."""
    if not isinstance(score := verdict.outcome, Score):
        return Text("no win")
    gain = score.payments[verdict.win.seat]
    if like and isinstance(other := like.outcome, Score) and other.headline == score.headline:
        collecting = Text("{value} (collecting {points})", value=score.headline, points=f"{gain:,}")
        return score.headline if gain == other.payments[like.win.seat] else collecting
    return score.headline


def _unsaid(verdict: Verdict) -> Iterator[tuple[Text, Text, list[tuple[Text, Written]]]]:
    if verdict.has_tiles and (verdict.win.tile is None or verdict.distance >= 0):
        return
    rules, win, written, said = verdict.rules, verdict.win, spelt_out(verdict), verdict.written.words

    def each_wind(word: str, winds: Iterable[Seat] = rules.seats) -> list[tuple[Text, Written]]:
        return [(SEAT_NAMES[wind], with_words(written, **{word: SEAT_LETTERS[wind]})) for wind in winds]

    def with_flower_of(seat: Seat) -> Written:
        return replace(written, standing=[FLOWERS[seat % len(COMPASS)], *written.standing])

    if not said.keys() & HOW_WON:
        drawn = with_words(written, **{SELF_DRAW.name: ""})
        yield Text("won on a discard"), Text("if self-drawn"), [(Text("self-draw"), drawn)]
    if win.source is not None and FROM.name not in said:
        yield Text("from {seat}", seat=SEAT_NAMES[win.source]), Text("if from {cases}"), each_wind(FROM.name)
    if SEAT.name not in said:
        cases = each_wind(SEAT.name, [seat for seat in rules.seats if seat != EAST or NON_DEALER not in said])
        yield Text("seat {seat}", seat=SEAT_NAMES[win.seat]), Text("in seat {cases}"), cases
    if not verdict.has_tiles:
        return
    if ROUND.name not in said and rules.has_round_wind:
        cases = each_wind(ROUND.name)
        yield Text("{wind} round", wind=SEAT_NAMES[win.round]), Text("in round {cases}"), cases
    if FLOWERS[0] in rules.tile_set and not win.flowers and not said.keys() & {NO_FLOWERS, FLOWER_COUNT}:
        own, other = with_flower_of(win.seat), with_flower_of(win.seat + 1)
        cases = [(Text("your own flower"), own), (Text("another flower"), other)]
        yield Text("no flowers"), Text("with {cases}"), cases
    if written.winning is None and win.tile is not None:
        tiles = dict.fromkeys(in_order(win.standing))
        cases = [(tile_name(tile), with_winning_tile(verdict, tile)) for tile in tiles]
        yield Text("won on {tile}", tile=tile_name(win.tile)), Text("if you won on {cases}"), cases


def wait_values(verdict: Verdict) -> list[WaitValue]:
    win, rules = verdict.win, verdict.rules
    source = rules.seats_after(win.seat)[-1] if win.source is None else win.source
    return [
        WaitValue(kind, *(rules.score(replace(win, tile=kind, source=giver)) for giver in (source, None)))
        for kind in verdict.waits
    ]


def best_steps(verdict: Verdict) -> list[NextStep]:
    """For an incomplete hand: its best discards if it must make one, and the draws that then help."""
    if verdict.distance < 0 or verdict.waits:
        return []
    win, shapes = verdict.win, verdict.rules.shapes_for(verdict.win)
    owned, counts = count_kinds(win.tiles), list(win.counts)

    def after(discard: Tile | None) -> NextStep:
        hand = [count - (kind == discard) for kind, count in enumerate(counts)]
        now = distance(shapes, hand)
        accepts = [
            kind
            for kind in sorted(verdict.rules.kinds)
            if now <= verdict.distance and owned[kind] < 4
            if distance(shapes, [count + (each == kind) for each, count in enumerate(hand)]) < now
        ]
        return NextStep(discard, now, accepts, sum(4 - owned[kind] for kind in accepts))

    steps = [after(None)] if win.tile is None else [after(kind) for kind in KINDS if counts[kind]]
    steps = sorted((step for step in steps if step.accepts), key=lambda step: -step.copies)
    return [step for step in steps if step.copies >= steps[:BEST_DISCARDS][-1].copies]


def carried_over(verdict: Verdict, rules: RuleSet) -> Written:
    """The hand as other rules can have it: without any words, or red fives, that they lack."""
    written = spelt_out(verdict)
    known = {*GENERAL_WORDS, *(word.name for word in rules.words)}
    names = pattern_names(type(rules), (type(verdict.rules),))
    written.patterns = [names.get(key, key) for key in written.patterns]
    written.words = {name: value for name, value in written.words.items() if name in known}
    if set(RED_FIVES).isdisjoint(rules.tile_set):
        written.standing = [KIND[tile] for tile in written.standing]
        written.melds = [
            replace(meld, tiles=tuple(KIND[tile] for tile in meld.tiles)) for meld in written.melds
        ]
        written.winning = None if written.winning is None else KIND[written.winning]
    return written
