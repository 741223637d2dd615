"""A rule set's table of payments."""

from collections.abc import Iterator, Sequence

from cogs.views.localizer import Localizer
from cogs.views.scene import total
from cogs.views.screen import Screen, lines, screen
from engine.rule_set import RuleSet
from engine.scoring import Score
from engine.text import Text
from engine.written.payments import Paid, Row, shares


def _said(score: Score | None) -> Text:
    """As players say it: 3,900, or 1,000/2,000, or 2,000 each."""
    paid = shares(score) if score else []
    amounts = "/".join(map(total, dict.fromkeys(paid))) or "–"
    is_even = len(paid) > 1 and len(set(paid)) == 1
    return Text("{points} each", points=amounts) if is_even else Text("{points}", points=amounts)


def _both(paid: Paid) -> Text:
    return Text("{discard} · {drawn}", discard=_said(paid.on_discard), drawn=_said(paid.self_drawn))


def payment_lines(rows: Sequence[Row]) -> Iterator[tuple[Text, Text, Text | None]]:
    """Each value with what it pays, and what it pays a dealer if that differs."""
    for row in rows:
        plain, dealer = _both(row.plain), _both(row.dealer)
        yield row.headline, plain, None if dealer == plain else Text("dealer: {points}", points=dealer)


def payment_table(rules: RuleSet, rows: Sequence[Row], lang: Localizer) -> Screen:
    body = [
        lines(f"**{lang.say(value)}**: {lang.say(plain)}", f"-# {lang.say(dealer)}" if dealer else None)
        for value, plain, dealer in payment_lines(rows)
    ]
    return screen(
        lines(
            "### " + lang.say("{rules} payments", rules=rules.name),
            "-# "
            + lang.say(
                "On a discard · self-drawn. With two figures, the dealer or discarder pays the larger."
            ),
            *body,
        )
    )
