"""Drawing a round: who sits out, who plays whom, and in which seat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations
from random import Random

from cogs.tournament.schedules import known_rounds
from cogs.tournament.state import Draw, Round, Seating, Tournament
from engine.text import Refusal, Text

BACK_TO_BACK = 10  # more, for a pair who also met in the last round
TWO_COMPUTERS = 100  # at one table, while another has none
SWAPS_WEIGHED = 60_000  # bounds a search by its work, so that a busy machine draws as well as an idle one
SWISS_STEPS = 20_000

Tables = list[list[int]]  # computers are numbered after the entrants


def draw_round(event: Tournament, draw: Draw, ranking: Sequence[int], now: int, minutes: int) -> Round:
    """`ranking` has every entrant, the leader first."""
    seats, present = event.rules.seat_count, set(event.present)
    if (count := len(present)) < (least := 2 if event.has_fillers else seats):
        raise Refusal(Text("a round needs {least} players, and there are {count}", least=least, count=count))
    chance = Random(f"{event.seed} {event.tables_drawn}")
    players = [each for each in ranking if each in present]
    if draw is Draw.NO_REPEATS or not event.rounds:
        chance.shuffle(players)
    byes = [] if event.has_fillers else _byes(event, players, draw, seats)
    computers = range(len(event.entrants), len(event.entrants) + -(len(players) - len(byes)) % seats)
    players = [each for each in players if each not in byes] + list(computers)
    costs = _costs(event, computers)
    match draw if event.rounds else Draw.NO_REPEATS:  # before any result there is no rank
        case Draw.FINAL:
            tables = _dealt(players, seats)
        case Draw.SWISS:
            tables = _swiss(players, seats, costs) or _improved(_dealt(players, seats), costs, None)
        case Draw.NO_REPEATS:
            order = sorted(players)
            Random(event.seed).shuffle(order)  # the same in every round, as a schedule needs
            starts = [[order[n] for n in known] for known in known_rounds(seats, len(order))] or [players]
            start = min((_dealt(each, seats) for each in starts), key=lambda tables: _cost(tables, costs))
            chance.shuffle(tables := _improved(start, costs, chance))
    winds = Counter(seat for table in event.tables for seat in enumerate(table.players))
    seatings = []
    for number, table in enumerate(tables, event.tables_drawn + 1):
        entrants = [None if each in computers else each for each in table]
        seatings.append(Seating(number, _with_winds_evened(entrants, winds, chance)))
    return Round(draw, seatings, byes, now, minutes)


def _byes(event: Tournament, players: list[int], draw: Draw, seats: int) -> list[int]:
    """Those who have had fewest; then who have played most, so not a newcomer; then the last listed."""
    had = Counter(each for past in event.rounds for each in past.byes)
    games = Counter(each for table in event.tables for each in table.players)
    finalists = players[:seats] if draw is Draw.FINAL else []
    in_turn = sorted(
        players, key=lambda each: (each in finalists, had[each], -games[each], -players.index(each))
    )
    return sorted(in_turn[: len(players) % seats])


def _costs(event: Tournament, computers: range) -> list[list[int]]:
    """Of seating each pair together."""
    costs = [[0] * computers.stop for _ in range(computers.stop)]
    for past in event.rounds:
        for table in past.tables:
            for one, other in permutations([each for each in table.players if each is not None], 2):
                costs[one][other] += 1 + BACK_TO_BACK * (past is event.rounds[-1])
    for one, other in permutations(computers, 2):
        costs[one][other] = TWO_COMPUTERS
    return costs


def _dealt(players: list[int], seats: int) -> Tables:
    return [players[start : start + seats] for start in range(0, len(players), seats)]


def _cost(tables: Tables, costs: list[list[int]]) -> int:
    return sum(costs[one][other] for table in tables for one, other in combinations(table, 2))


def _improved(tables: Tables, costs: list[list[int]], chance: Random | None) -> Tables:
    """Swaps players who have met. With no chance, only where that helps, and with the nearest table."""
    best, least = [list(table) for table in tables], (cost := _cost(tables, costs))
    weighed, barred = 0, set[int]()

    def swaps(at: int, one: int) -> Iterator[tuple[int, float, int, int]]:
        stay = [each for each in tables[at] if each != one]
        mine, before = costs[one], sum(costs[one][each] for each in stay)
        for to, table in enumerate(tables):
            joining = sum(mine[each] for each in table)
            for other in table if to != at else ():
                theirs = costs[other]
                change_of_theirs = sum(theirs[e] for e in stay) - sum(theirs[e] for e in table)
                change = joining - mine[other] - before + change_of_theirs
                yield change, chance.random() if chance else abs(to - at), to, other

    while least and weighed < SWAPS_WEIGHED and len(tables) > 1:
        clashes = [
            (at, one) for at, table in enumerate(tables) for one in table if any(costs[one][e] for e in table)
        ]
        if not (clashes := [each for each in clashes if each[1] not in barred]):
            break
        at, one = chance.choice(clashes) if chance else clashes[-1]
        change, _, to, other = (
            chance.choice(list(swaps(at, one))) if chance and chance.random() < 0.03 else min(swaps(at, one))
        )
        weighed += len(tables) * len(tables[0])
        if not chance and change >= 0:
            barred.add(one)
            continue
        tables[at][tables[at].index(one)], tables[to][tables[to].index(other)] = other, one
        barred, cost = set(), cost + change
        if cost < least:
            best, least = [list(table) for table in tables], cost
    return best


def _swiss(players: list[int], seats: int, costs: list[list[int]]) -> Tables | None:
    """The leader takes the best who have met nobody at that table, and so on down; None if stuck."""
    seated: dict[int, int] = {}  # by their rank, in the order in which they sat down
    start = 0
    for _ in range(SWISS_STEPS):
        if len(seated) == len(players):
            return _dealt(list(seated.values()), seats)
        table = list(islice(reversed(seated.values()), len(seated) % seats))
        free = (n for n in range(start, len(players)) if n not in seated)
        rank = next((n for n in free if not any(costs[players[n]][each] for each in table)), None)
        if rank is not None:
            seated[rank] = players[rank]
        else:
            if len(seated) % seats == 1:  # a table's leader is not a choice, so going back passes over them
                seated.popitem()
            if not seated:
                return None
            rank, _ = seated.popitem()
        start = rank + 1 if len(seated) % seats else 0
    return None


def _with_winds_evened(
    table: list[int | None], winds: Counter[tuple[int, int | None]], chance: Random
) -> list[int | None]:
    def repeats(order: Sequence[int | None]) -> int:
        return sum(winds[seat] ** 2 for seat in enumerate(order) if seat[1] is not None)

    chance.shuffle(table)
    return list(min(permutations(table), key=repeats))
