"""A rule set's table of payments, and the way back from points to a value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.notation.tokens import clean, comparable
from engine.notation.vocabulary import ASKS_FOR_TABLE, FROM_EACH, fold
from engine.rule_set import RuleSet
from engine.scoring import Score, Stated, Win
from engine.scoring.words import STREAK
from engine.text import Refusal, Text
from engine.tiles import EAST, SOUTH, WEST, Seat
from engine.written.judging import GENERAL_WORDS
from engine.written.reading import fitted, read_text

MOST_ROWS, MOST_FU_ROWS = 14, 24
_VALUES = range(14)  # and whatever one pattern is worth
_FU, _USUAL_FU = (20, 25, *range(30, 120, 10)), (30, 40)
_TABLE = re.compile("^(?:{0})|(?:{0})$".format("|".join(sorted(ASKS_FOR_TABLE, key=len, reverse=True))))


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


def table(rules: RuleSet, value: int | None = None, streak: int = 0) -> list[Row]:
    """The usual values; or, in a game that counts fu, one value at every fu."""
    rows: dict[object, Row] = {}
    # Fu that only certain hands have, as 25 are for seven pairs, are worth their own rows.
    usual = [fu for fu in _FU if fu in _USUAL_FU or value is not None or not _row(rules, 1, fu, streak)]
    for each in _values(rules) if value is None else [value]:
        fus = _FU if rules.counts_fu else [None]
        found = [(fu, row) for fu in fus if (row := _row(rules, each, fu, streak))]
        for fu, row in found:
            is_top = _pays(row) == _pays(found[-1][1])  # more fu would add nothing
            if is_top and (fu == found[0][0] or _drawn(row) == _drawn(found[0][1])):
                rows.setdefault(_pays(row), row)
            elif is_top and fu != found[-1][0] and row.headline == found[-1][1].headline:
                rows[each, fu] = row._replace(
                    headline=Text("{value} (from {fu} fu)", value=row.headline, fu=fu)
                )
            elif fu in usual or (is_top and fu != found[-1][0]):
                rows[each, fu] = row
            if is_top:
                break
    return list(rows.values())[: MOST_FU_ROWS if rules.counts_fu else MOST_ROWS]


def _row(rules: RuleSet, value: int, fu: int | None, streak: int) -> Row | None:
    scores = [
        _score(rules, Win((), None, seat=seat, source=source, words={STREAK: streak}), Stated((), value, fu))
        for seat in (SOUTH, EAST)
        for source in (WEST, None)
    ]
    wins = [score for score in scores if score]
    return Row(wins[0].headline, Paid(*scores[:2]), Paid(*scores[2:])) if wins else None


def _drawn(row: Row) -> object:
    return row.plain.self_drawn and row.plain.self_drawn.payments


def _pays(row: Row) -> object:
    return tuple(score and score.payments for score in (*row.plain, *row.dealer))


def table_asked_for(rules: RuleSet, text: str) -> list[Row]:
    """For text that cannot be scored: `table`, or a value without its fu. Either may have house rules."""
    rest, is_asked = _TABLE.subn("", fold(clean(text)).strip(" ?!.。"))
    written = fitted(rules, read_text(rules, rest))
    words, value = written.words, written.words.get("value", "")
    lacks_fu = rules.counts_fu and value in map(str, _VALUES)
    if written.has_tiles or written.patterns or words.keys() & {"fu", "worth"}:
        return []
    if not (lacks_fu or (is_asked and not value and not written.skipped)):
        return []
    others = {*GENERAL_WORDS, *(word.name for word in rules.words)}
    rules = rules.with_house({name: said for name, said in words.items() if name not in others})
    return table(rules, int(value) if value else None, STREAK.read(words.get(STREAK.name, "0")))


def said_in_points(rules: RuleSet, text: str) -> Points | None:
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


def value_that_pays(rules: RuleSet, seat: Seat, source: Seat | None, points: Points) -> tuple[str, Text]:
    """In notation, and as a headline. A single number may be the whole gain, or what each pays."""
    found: dict[object, tuple[str, Text]] = {}
    said = str(points)
    for words, stated in _every_value(rules):
        if score := _score(rules, Win((), None, seat=seat, source=source), stated):
            paid = shares(score)
            if set(paid) == set(points.numbers) or (not points.is_each and (sum(paid),) == points.numbers):
                is_each = len(paid) > 1 and points.numbers == tuple(set(paid)) == (paid[0],)
                headline = (
                    Text("{points} each", points=said) if is_each else Text("{points} points", points=said)
                )
                found.setdefault(score.payments, (words, headline))
    if not found:
        raise Refusal(Text("no such win pays {points}; leave out any honba and deposits", points=said))
    if len(found) > 1:
        raise Refusal(Text('is {points} the total, or from each? Give the value, or add "all"', points=said))
    return next(iter(found.values()))


def _values(rules: RuleSet) -> list[int]:
    values = {*_VALUES, *(pattern.worth for pattern in rules.patterns)}
    return sorted(value for value in values if value <= rules.most_value)


def _every_value(rules: RuleSet) -> Iterator[tuple[str, Stated]]:
    for name, value in rules.named_values.items():
        yield f"worth={name}", Stated((), value, None, name)
    for value in range(min(rules.most_value, 200) + 1):
        for fu in _FU if rules.counts_fu and value in _VALUES else (None,):
            yield f"value={value}" + f" fu={fu}" * bool(fu), Stated((), value, fu)


def _score(rules: RuleSet, win: Win, stated: Stated) -> Score | None:
    with suppress(Refusal):
        if isinstance(score := rules.score_stated(win, stated), Score):
            return score
    return None
