"""What a game's scores are worth on a leaderboard, however they were written down."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from cogs.sheets.cells import shown
from engine.records.scorepad import LEAST_LIMIT, most_points, tally_finals
from engine.rule_set import RuleSet
from engine.rules import rule_set, with_seats
from engine.text import Refusal, Text

HouseOf = Callable[[str], Mapping[str, str]]  # a server's house rules, for each rule set


def for_players(rules: RuleSet, count: int, house_of: HouseOf | None = None) -> RuleSet:
    """These rules, at a table of so many. That may be another rule set."""
    if form := with_seats(rules, count):
        return rule_set(form.id, house_of(form.id)) if house_of and form.id != rules.id else form
    raise Refusal(
        Text(
            "{rules} takes {seats} players, and that is {count}",
            rules=rules.name,
            seats=rules.seat_count,
            count=count,
        )
    )


def result_unit(rules: RuleSet, largest: Decimal | int) -> int:
    """Where there are sticks, results are given in those: +27.3 is 27,300."""
    return rules.deposit if largest < rules.deposit else 1


def as_results(rules: RuleSet, values: Sequence[Decimal], unit: int) -> list[int]:
    """For scores that add up to 0, and so already have any uma in them."""
    points = _whole(rules, [value * unit for value in values])
    swing = max(map(abs, points))
    if swing > LEAST_LIMIT and swing > (most := most_points(rules.id, tuple(rules.house.items()))):
        raise Refusal(too_much(most))
    return points


def too_much(most: int) -> Text:
    return Text("under these rules nobody gains or loses more than {most} in one game", most=f"{most:,}")


def with_sticks(rules: RuleSet, values: Sequence[Decimal], sticks: Decimal) -> list[Decimal] | None:
    """Results that add up to 0, once first place has any sticks that they lack; None if they cannot."""
    missing = -sum(values)
    if missing and not (
        rules.deposit and missing in (sticks, sticks * rules.deposit, sticks / rules.deposit)
    ):
        return None
    first = values.index(max(values))
    return [value + missing * (player == first) for player, value in enumerate(values)]


def final_scale(rules: RuleSet, values: Sequence[Decimal], sticks: Decimal) -> int | None:
    """What to multiply final scores by, as 33,400 may be written 334 or 33.4; None if their sum is wrong."""
    start = rules.start_score * rules.seat_count
    for scale in (1, 100, 1000) if rules.deposit else (1,):
        if start and start - sum(values) * scale in (0, sticks, sticks * scale, sticks * rules.deposit):
            return scale
    return None


def from_finals(rules: RuleSet, values: Sequence[Decimal], sticks: Decimal) -> list[int]:
    if not (scale := final_scale(rules, values, sticks)):
        raise Refusal(_wrong_sum(rules, Decimal(sum(values))))
    counted = tally_finals(rules, _whole(rules, [value * scale for value in values]))
    if counted.refusal:
        raise Refusal(counted.refusal)
    return list(counted.conclusion(rules).points)


def not_zero(rules: RuleSet, total: Decimal | int) -> Text:
    return Text(
        "the scores add up to {total}; in {rules} they must add up to 0", total=shown(total), rules=rules.name
    )


def _wrong_sum(rules: RuleSet, total: Decimal) -> Text:
    start = rules.start_score * rules.seat_count
    if not start or abs(total) < 50:
        return not_zero(rules, total)
    said = Text(
        "the scores add up to {total}; under this server's rules for {rules} "
        "they must add up to {wanted}, or to 0",
        total=shown(total),
        rules=rules.name,
        wanted=shown(start),
    )
    if rules.deposit and 0 < start - total < 10 * rules.deposit and not (start - total) % rules.deposit:
        return Text("{why}. If sticks were left on the table, put them in a column called Sticks", why=said)
    return said


def _whole(rules: RuleSet, values: Sequence[Decimal]) -> list[int]:
    for value in values:
        if value != int(value):
            raise Refusal(
                Text(
                    "{value} is not a whole number of points, as {rules} needs",
                    value=shown(value),
                    rules=rules.name,
                )
            )
    return list(map(int, values))
