"""A rule set's table of payments, and the way back from points to a value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.notation.tokens import comparable
from engine.notation.vocabulary import ASKS_FOR_TABLE, FROM_EACH
from engine.scoring import Score, Stated, Win
from engine.scoring.scorer import Scorer
from engine.text import Refusal, Text
from engine.tiles import EAST, SOUTH, WEST, Seat
from engine.written.reading import read_text

MOST_ROWS = 14
_VALUES = range(14)  # and whatever one pattern is worth
_FU, _USUAL_FU = (20, 25, *range(30, 120, 10)), (30, 40)


class Paid(NamedTuple):
    """Each is None where no such win exists."""

    on_discard: Score | None
    self_drawn: Score | None


class Row(NamedTuple):
    headline: Text
    plain: Paid  # to South
    dealer: Paid


class Points(NamedTuple):
    """As players say them aloud."""

    numbers: tuple[int, ...]
    is_each: bool  # they are sure to be what each pays, and not the total

    def __str__(self) -> str:
        return "/".join(f"{number:,}" for number in self.numbers)


def shares(score: Score) -> list[int]:
    """What each payer pays, least first."""
    return sorted(-change for change in score.payments if change < 0)


def table(rules: Scorer, value: int | None = None) -> list[Row]:
    """The usual values; or, in a game that counts fu, one value at every fu."""
    rows: dict[object, Row] = {}
    fus = (None,) if not rules.counts_fu else _USUAL_FU if value is None else _FU
    for each in _values(rules) if value is None else [value]:
        for fu in fus:
            scores = [
                _score(rules, Win((), None, seat=seat, source=source), Stated((), each, fu))
                for seat in (SOUTH, EAST)
                for source in (WEST, None)
            ]
            if wins := [score for score in scores if score]:
                row = Row(wins[0].headline, Paid(*scores[:2]), Paid(*scores[2:]))
                rows.setdefault(tuple(score and score.payments for score in scores), row)
    return list(rows.values())[:MOST_ROWS]


def table_asked_for(rules: Scorer, text: str) -> list[Row]:
    """For text that cannot be scored: `table`, or a value without the fu that it needs."""
    if comparable(text).strip(" ?!.。") in ASKS_FOR_TABLE:
        return table(rules)
    written = read_text(rules, text)
    value = written.words.get("value", "")
    lacks_fu = rules.counts_fu and "fu" not in written.words and not (written.has_tiles or written.patterns)
    is_plain = not written.words.keys() & {"streak", *rules.options()}
    return table(rules, int(value)) if lacks_fu and is_plain and value in map(str, _VALUES) else []


def said_in_points(rules: Scorer, text: str) -> Points | None:
    """`3,900`, `2000/4000` or `2000 all`. A number that could be a value is one."""
    said = re.fullmatch(
        r"([0-9]{1,7})(?: ?[/ 、・] ?([0-9]{1,7}))?( ?\D*)",
        re.sub(r",(?=[0-9]{3}(?![0-9]))", "", comparable(text)),
    )
    if not said or said[3].strip() not in ("", "点", *FROM_EACH):
        return None
    numbers, is_each = [int(number) for number in said.groups()[:2] if number], said[3].strip() in FROM_EACH
    is_each |= len(numbers) > 1
    return Points(tuple(numbers), is_each) if is_each or numbers[0] > rules.most_value else None


def value_that_pays(rules: Scorer, seat: Seat, source: Seat | None, points: Points) -> str:
    """In notation. A single number may be the whole gain, or what each pays."""
    found: dict[object, str] = {}
    for words, stated in _every_value(rules):
        if score := _score(rules, Win((), None, seat=seat, source=source), stated):
            paid = shares(score)
            if set(paid) == set(points.numbers) or (not points.is_each and (sum(paid),) == points.numbers):
                found.setdefault(score.payments, words)
    said = str(points)
    if not found:
        raise Refusal(Text("no such win pays {points}; leave out any honba and deposits", points=said))
    if len(found) > 1:
        raise Refusal(Text('is {points} the total, or from each? Give the value, or add "all"', points=said))
    return next(iter(found.values()))


def _values(rules: Scorer) -> list[int]:
    values = {*_VALUES, *(pattern.worth for pattern in rules.patterns)}
    return sorted(value for value in values if value <= rules.most_value)


def _every_value(rules: Scorer) -> Iterator[tuple[str, Stated]]:
    for name, value in rules.named_values.items():
        yield f"worth={name}", Stated((), value, None, name)
    for value in range(min(rules.most_value, 200) + 1):
        for fu in _FU if rules.counts_fu and value in _VALUES else (None,):
            yield f"value={value}" + f" fu={fu}" * bool(fu), Stated((), value, fu)


def _score(rules: Scorer, win: Win, stated: Stated) -> Score | None:
    with suppress(Refusal):
        if isinstance(score := rules.score_stated(win, stated), Score):
            return score
    return None
