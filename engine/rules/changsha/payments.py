"""From patterns to points: units, the dealer's extra point, and the birds."""

from collections.abc import Sequence
from dataclasses import replace

from engine.rules.changsha.house import ChangshaHouse
from engine.rules.changsha.opening import OPENING_WINS
from engine.rules.changsha.patterns import BIG
from engine.rules.changsha.words import BIRDS, OPENING
from engine.scoring import Line, Reading, Score, Win, in_points, paid_to
from engine.text import Text
from engine.tiles import EAST, SEAT_NAMES, seats_after


def price(rules: ChangshaHouse, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score:
    value = sum(line.worth for line in lines)
    if value >= BIG and rules.big_hand_stacking == "double":
        value = BIG << value // BIG - 1
    return replace(price_of_value(rules, win, value), lines=lines, reading=reading)


def is_possible(rules: ChangshaHouse, win: Win, value: int) -> bool:
    if win[OPENING]:
        return 1 <= value <= len(OPENING_WINS)
    units, rest = divmod(value, BIG)
    return value == 1 or (
        units > 0 and not rest and (rules.big_hand_stacking == "add" or units.bit_count() == 1)
    )


def price_of_value(rules: ChangshaHouse, win: Win, value: int) -> Score:
    units = value // BIG or value
    first = EAST if rules.birds_from == "dealer" else win.seat
    perches = [(first + rank - 1) % 4 for rank in win[BIRDS]]
    payers = seats_after(win.seat) if win.source is None or win[OPENING] else [win.source]
    bonus = units if rules.dealer_bonus else 0
    owed = {}
    for payer in payers:
        hits = perches.count(win.seat) + perches.count(payer)
        times = 1 << hits if rules.bird_effect == "double" else 1 + hits
        owed[payer] = (value + bonus * (EAST in (payer, win.seat))) * times

    notes = []
    if bonus and EAST in (win.seat, *payers):
        notes.append(Text("A payment to or from the dealer is {bonus} more, before birds.", bonus=bonus))
    if perches:
        notes.append(Text("The birds point at {seats}.", seats=[SEAT_NAMES[seat] for seat in perches]))
    return Score(value, in_points(value), [], paid_to(win.seat, owed), notes=notes)
