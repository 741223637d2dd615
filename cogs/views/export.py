"""Standings and results as CSV."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Any

from cogs.store.standings import Standing
from cogs.views.localizer import Localizer
from cogs.views.standings import listed_name


def spreadsheets(
    points: Sequence[Standing], ratings: Sequence[Standing], ledger: Iterable[Any], lang: Localizer
) -> dict[str, bytes]:
    rating = {row.user_id: row.worth for row in ratings}
    standings = [
        (
            row.place,
            _as_text(lang.plain("{name}", name=listed_name(row.user_id, row.name))),
            row.worth,
            row.games,
            rating.get(row.user_id),
        )
        for row in points
    ]
    results = (
        (*row[:4], _as_text(lang.plain("{name}", name=listed_name(*row[4:6]))), *row[6:]) for row in ledger
    )
    return {
        "standings.csv": _csv("place name points games rating", standings),
        "results.csv": _csv("game time_utc kind hand name points outcome ranked void", results),
    }


def _as_text(name: str) -> str:
    """A spreadsheet would run `=1+1` and turn `007` or `May 4` into a number. An apostrophe stops both."""
    is_safe = (
        name[0].isalpha() and not any(map(str.isdigit, name)) and name.casefold() not in ("true", "false")
    )
    return name if is_safe else f"'{name}"


def _csv(headings: str, rows: Iterable[Iterable[object]]) -> bytes:
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings.split())
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese names
