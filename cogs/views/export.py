"""Standings and results as CSV."""

import csv
from collections.abc import Iterable, Sequence
from fractions import Fraction
from io import StringIO
from typing import Any

from cogs.sheets.dates import iso_day
from cogs.store.standings import Standing
from cogs.store.tournaments import Progress
from cogs.tournament.standings import finishes
from cogs.views.localizer import Localizer
from cogs.views.standings import listed_name
from cogs.views.tournament import name_of
from engine.tiles import SEAT_LETTERS


def spreadsheets(
    points: Sequence[Standing], ratings: Sequence[Standing], ledger: Iterable[Any], lang: Localizer
) -> dict[str, bytes]:
    def name(user_id: int | None, written: str | None) -> str:
        return _as_text(lang.plain(listed_name(user_id, written)))

    rating = {row.user_id: row.worth for row in ratings}
    standings = [(r.place, name(r.user_id, r.name), r.worth, r.games, rating.get(r.user_id)) for r in points]
    results = ((*row[:4], name(*row[4:6]), *row[6:]) for row in ledger)
    return {
        "standings.csv": _csv("place name points games rating", standings),
        "results.csv": _csv("game time_utc kind hand name points outcome ranked void", results),
    }


def tournament_sheets(state: Progress, lang: Localizer) -> dict[str, bytes]:
    event, rules = state.event, state.event.rules

    def name(entrant: int | None) -> str:
        return _as_text(lang.plain(name_of(state, entrant)))

    def table_points(points: Fraction) -> float | None:
        return round(float(points), 2) if rules.table_points else None

    standings = [
        (
            line.place,
            name(line.entrant),
            table_points(line.table_points),
            line.points,
            -line.penalties,
            len(line.places),
            line.byes,
            line.average_place and round(float(line.average_place), 2),
        )
        for line in state.standings
    ]
    games = [
        (
            iso_day(game.played_at),
            number,
            place,
            SEAT_LETTERS[seat],
            name(table.players[seat]),
            finish.points,
            finish.place,
            table_points(finish.table_points),
        )
        for number, drawn in enumerate(event.rounds, 1)
        for place, table in enumerate(drawn.tables, 1)
        if (game := state.results.get(table.id))
        for seat, finish in enumerate(finishes(rules, table.players, game))
    ]
    return {
        "standings.csv": _csv("place name table_points points penalties games byes average_place", standings),
        "games.csv": _csv("date round table seat name points place table_points", games),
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
