"""How a tournament's players stand, from its tables' results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from cogs.tournament.state import Tournament
from engine.rule_set import RuleSet


class Played(NamedTuple):
    """A table's finished game, as the ledger has it now. Each list is by player."""

    game_id: int
    played_at: int
    points: Sequence[int]
    fouls: Sequence[int]  # each has cost the rule set's fine
    attendance: Sequence[float]  # the share of its hands that they were dealt into


class Finish(NamedTuple):
    points: int
    place: int
    table_points: Fraction


@dataclass
class Line:
    entrant: int
    place: int = 0
    points: int = 0  # after penalties
    table_points: Fraction = Fraction()
    penalties: int = 0
    byes: int = 0
    places: list[int] = field(default_factory=list)

    @property
    def average_place(self) -> Fraction | None:
        return Fraction(sum(self.places), len(self.places)) if self.places else None


def finishes(rules: RuleSet, players: Sequence[int | None], game: Played) -> list[Finish]:
    """Someone who missed most of a game is last in it, and gains nothing by what their computer did."""
    absent = [
        player is not None and share < 0.5 for player, share in zip(players, game.attendance, strict=True)
    ]
    # A fine comes off after the places are settled.
    merits = [
        (not absent[p], 0 if absent[p] else game.points[p] + rules.fine * game.fouls[p]) for p in rules.seats
    ]
    found = []
    for player, merit in enumerate(merits):
        above, tied, points = sum(other > merit for other in merits), merits.count(merit), game.points[player]
        if absent[player]:
            forfeit = -rules.forfeit or min(game.points)
            found.append(
                Finish(min(forfeit, points) if game.attendance[player] else forfeit, len(merits), Fraction())
            )
        else:
            found.append(
                Finish(points, above + 1, Fraction(sum(rules.table_points[above : above + tied]), tied))
            )
    return found


def standings(event: Tournament, results: Mapping[int, Played]) -> list[Line]:
    """Every entrant, the leader first. `results` are by the seating's id."""
    rules, lines = event.rules, [Line(number) for number in range(len(event.entrants))]
    for table in event.tables:
        found = finishes(rules, table.players, results[table.id]) if table.id in results else []
        for player, finish in zip(table.players, found, strict=False):
            if player is not None:
                lines[player].points += finish.points
                lines[player].table_points += finish.table_points
                lines[player].places.append(finish.place)
    for player in (each for past in event.rounds for each in past.byes):
        lines[player].byes += 1
    for penalty in event.penalties:
        lines[penalty.entrant].points -= penalty.points
        lines[penalty.entrant].penalties += penalty.points

    def merit(line: Line) -> tuple[Fraction | int, ...]:
        return not line.places, -line.table_points, -line.points, line.average_place or 0

    lines = [lines[entrant] for entrant in event.taking_part]
    places: dict[object, int] = {}
    for number, line in enumerate(lines := sorted(lines, key=merit), 1):
        line.place = places.setdefault(merit(line), number)
    return lines
