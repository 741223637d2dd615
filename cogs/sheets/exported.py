"""The bot's own `results.csv`, which comes back hand by hand."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from cogs.sheets import headings as words
from cogs.sheets.blocks import Block
from cogs.sheets.cells import fold, read_number
from cogs.sheets.dates import Written
from cogs.sheets.entries import Game, Part, Seat, at_row, fault_at, read_player, read_score, refuse_repeats
from cogs.sheets.files import Row
from cogs.sheets.layouts import Entry
from cogs.sheets.points import not_zero
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

HEADINGS = {"game", "time utc", "kind", "hand", "name", "points", "ranked", "void"}
ALTERED = Text("this is not as `/export` writes it")

DateOf = Callable[[Row], Written | None]


def is_export(block: Block) -> bool:
    return {column.heading for column in block.columns} >= HEADINGS


def exported_games(block: Block, seated: Callable[[int], RuleSet], date_of: DateOf) -> Iterator[Game]:
    at = {column.heading: column.index for column in block.columns}
    results: dict[str, dict[tuple[str, str], list[Row]]] = defaultdict(lambda: defaultdict(list))
    first_booked: dict[tuple[str, str, str], Row] = {}
    for row in block.rows:
        game, kind, hand, void = (
            fold(row.cells.get(at[key], "")) for key in ("game", "kind", "hand", "void")
        )
        if kind not in ("game", "hand", "final") or read_number(hand) is None:
            if len(row.cells) > 1 and not words.TOTAL.search(words.plain(" ".join(row.cells.values()))):
                raise fault_at(block.where(row), ALTERED)
            continue
        first_booked.setdefault((game, kind, hand), row)  # an amendment is dated later than its game
        if not _is_true(void):
            results[game][kind, hand].append(row)
    for game, parts in results.items():
        read = [_part(block, at, date_of, kind, hand, rows) for (kind, hand), rows in parts.items()]
        row = next(iter(parts.values()))[0]
        with at_row(where := block.where(row)):
            rules = seated(len(read[0].seats))
            read = [_in_order_of(read[0], part) for part in read]
            _check_export(rules, read)
        last = max((first_booked[game, *key] for key in parts), key=lambda row: row.number)
        ranked = _is_true(fold(row.cells.get(at["ranked"], "")))
        yield Game(where, rules, date_of(last), read, ranked, (last.number,))


def _part(block: Block, at: dict[str, int], date_of: DateOf, kind: str, hand: str, rows: list[Row]) -> Part:
    seats = []
    for row in rows:
        name, score, outcome = (row.cells.get(at.get(key, -1), "") for key in ("name", "points", "outcome"))
        with at_row(block.where(row)):
            value, player = read_score(Entry(row, name, score)), read_player(name)
            if value != int(value):
                raise Refusal(ALTERED)
        known = [word for word in fold(outcome).split() if word in ("won", "self-draw", "dealt-in", "foul")]
        seats.append(Seat(player, int(value), " ".join(dict.fromkeys(known)) or None))
    with at_row(block.where(rows[0])):
        refuse_repeats([seat.player for seat in seats])
    return Part(kind, min(abs(int(read_number(hand) or 0)), 9999), tuple(seats), date_of(rows[0]))


def _is_true(text: str) -> bool:
    return text == "true" or bool(read_number(text))


def _in_order_of(first: Part, part: Part) -> Part:
    """Someone may have sorted the rows."""
    players = [seat.player for seat in first.seats]
    if len(set(players)) < len(players) or set(players) != {seat.player for seat in part.seats}:
        return part
    return part._replace(seats=tuple(sorted(part.seats, key=lambda seat: players.index(seat.player))))


def _check_export(rules: RuleSet, parts: list[Part]) -> None:
    """Only sticks left on the table and fines can be missing from a game's sum."""
    if any(len(part.seats) != rules.seat_count for part in parts):
        raise Refusal(ALTERED)
    total = sum(seat.points for part in parts for seat in part.seats)
    if total and not (rules.deposit and parts[0].kind != "game" and not total % rules.deposit):
        raise Refusal(not_zero(rules, total))
