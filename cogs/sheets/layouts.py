"""The ways in which a table may hold games. Each is only a proposal: the sums decide which is right."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import combinations
from typing import NamedTuple

from cogs.sheets import headings as words
from cogs.sheets.blocks import Block, Column
from cogs.sheets.cells import fold, is_sat_out, read_number
from cogs.sheets.dates import read_date
from cogs.sheets.files import Row
from cogs.sheets.labels import in_place_of_number, is_no_game, is_totals

SEATS = (3, 4)
_LOG_ENTRY = re.compile(
    r"(?:^|(?<=[\s|,]))([^\s|,()]{1,32})\(([-+]?[0-9]{1,4}(?:\.[0-9])?)(?:,[^()]{0,20})?\)"
)


class Entry(NamedTuple):
    row: Row
    name: str
    score: str


Draft = list[Entry]  # one game, as it is written


@dataclass
class Layout:
    scores: Sequence[Column]
    others: Sequence[Column]  # that it also reads
    drafts: Callable[[], Iterator[Draft]]
    is_evident: bool = True  # it looks like games even if no sum is right


def layouts_of(block: Block) -> Iterator[Layout]:
    """The likeliest first."""
    texts = [
        column
        for column in block.columns
        if not (column.holds_numbers or column.holds_dates or column is block.date_column)
        and not (words.NOTE.search(column.heading) or _holds_seats(column))
    ]
    numbers = [
        column
        for column in block.columns
        if column.holds_numbers and column is not block.date_column and column is not sticks_column(block)
    ]
    scores = [column for column in numbers if words.is_score(column.heading) and not column.is_key]
    if name_sets := _name_sets(texts):
        for names in name_sets:
            for group in _score_sets(names, scores):
                yield Layout(group, names, partial(_row_a_game, block, names, group))
    else:
        yield from _column_a_player(block, texts, numbers)
    if not block.date_column and any(words.STANDINGS.search(column.heading) for column in numbers):
        return  # each player's totals add up to nothing too
    if len(named := [column for column in texts if words.NAME.search(column.heading)]) < min(SEATS):
        yield from _row_a_player(block, named, texts, scores)


def _holds_seats(column: Column) -> bool:
    seats = (words.seat_in(words.plain(text)) for text in column.values)
    return len(column.values) >= min(SEATS) and all(
        seat.family in ("wind", "place") and not seat.rest for seat in seats
    )


def sticks_column(block: Block) -> Column | None:
    return next(
        (each for each in block.columns if words.STICKS.search(each.heading) and each.holds_numbers), None
    )


def counting_columns(block: Block) -> list[Column]:
    """Those that number the games in their order of play."""
    counting = [
        c for c in block.columns if c.holds_numbers and words.is_only(c.heading, words.GAME, words.COUNTER)
    ]
    # A session holds rounds, and so has fewer numbers; but either may start again, so only one is trusted.
    return counting if len(counting) == 1 else []


def _cell(row: Row, column: Column) -> str:
    text = row.cells.get(column.index, "")
    return "" if column.holds_numbers and is_sat_out(text) else text


# A row a game, with its players' names


def _alike(columns: Iterable[Column]) -> list[list[Column]]:
    """Those whose headings differ only by seat, in the order of the seats."""
    groups = defaultdict(list)
    for column in columns:
        groups[column.seat.family, column.seat.rest].append(column)
    return [sorted(group, key=lambda column: column.seat.number) for group in groups.values()]


def _name_sets(texts: list[Column]) -> list[list[Column]]:
    titled = [
        group
        for group in _alike(texts)
        if len(group) >= min(SEATS) and (group[0].seat.family or words.NAME.search(group[0].heading))
    ]
    if titled:
        return sorted(titled, key=lambda group: not words.NAME.search(group[0].heading))
    # Whatever their headings, the same people turn up in each.
    texts = [column for column in texts if not column.is_key]
    seen = Counter(name for column in texts for name in set(map(fold, column.values)))
    shared = [c for c in texts if 2 * sum(seen[fold(name)] > 1 for name in c.values) >= len(c.values) > 1]
    if len(shared) in SEATS and len(texts) != max(SEATS):
        return [shared]
    return [texts] if len(texts) in SEATS and (shared or not any(column.heading for column in texts)) else []


def _score_sets(names: list[Column], numbers: list[Column]) -> Iterator[list[Column]]:
    """Each is in the order of `names`."""
    count, family = len(names), names[0].seat.family
    from_left = sorted(names, key=lambda column: column.index)
    groups = [group for group in _alike(numbers) if not len(group) % count]
    for group in groups or ([numbers] if len(numbers) == count else []):
        keys = {(column.seat.family, column.seat.number) for column in group}
        if len(group) == count and keys == {(family, name.seat.number) for name in names} and len(keys) > 1:
            yield group
        elif {family, group[0].seat.family} != {"wind", "place"}:  # or nothing says whose each score is
            ordered, each = sorted(group, key=lambda column: column.index), len(group) // count
            if family and group[0].seat.family and len(keys) == len(group) == count:
                yield group
                continue
            is_between = ordered[0].index < from_left[-1].index and ordered[-1].index > from_left[0].index
            for n in range(each):
                picked = ordered[n::each] if is_between else ordered[n * count :][:count]
                yield [picked[from_left.index(name)] for name in names]


def _row_a_game(block: Block, names: list[Column], scores: list[Column]) -> Iterator[Draft]:
    for row in block.rows:
        entries = [
            Entry(row, _cell(row, name), _cell(row, score)) for name, score in zip(names, scores, strict=True)
        ]
        named = [
            entry for entry in entries if entry.name and not (is_sat_out(entry.name) and not entry.score)
        ]
        scored = [entry for entry in entries if entry.score]
        # A title, a row of sums, or one whose formulas wait for a game.
        if len(named) < 2 and (
            not scored
            or is_totals(block, row)
            or (not named and not _has_date(block, row))
            or not any(read_number(e.score) for e in scored)
        ):
            continue
        if not is_no_game(block, row, [entry.name for entry in named]):
            yield [entry for entry in entries if entry in named or entry.score]


def _has_date(block: Block, row: Row) -> bool:
    return bool(block.date_column and read_date(row.cells.get(block.date_column.index, ""), True))


# A column a player

_NOT_PLAYERS = (
    words.TOTAL,
    words.GAME,
    words.TABLE,
    words.COUNTER,
    words.OTHER,
    words.NOT_SCORE,
    words.BY_PLACE,
    words.NOTE,
    words.TIME,
    words.SCORE,
    words.NAME,
)


def _column_a_player(block: Block, texts: list[Column], numbers: list[Column]) -> Iterator[Layout]:
    titled = _less_own_totals([column for column in numbers if column.title])
    named = [
        c
        for c in titled
        if not (words.TOTAL.search(c.heading) and words.is_only(c.heading, *_NOT_PLAYERS))
        or (_may_be_name(c.title) and _has_scores(c) and 2 * c.values.total() < len(block.rows))
    ]
    # Chip, Oka and 周 are names too. Where the numbers leave it open, the sums tell.
    players = [c for c in named if _has_scores(c) or not words.is_only(c.heading, *_NOT_PLAYERS)]
    all_but_keys = [
        c for c in named if c in players or c.values.total() < len(block.rows) - 1 or not c.is_key
    ]
    has_names = any(words.NAME.search(column.heading) for column in texts)
    last_resorts = [
        [c for c in titled if c in players or c is one]
        for one in titled
        if one not in all_but_keys and (one in named or _may_be_name(one.title))
    ]
    for run in [*_runs(players), *[all_but_keys] * (all_but_keys != players), *last_resorts]:
        # A column that is always filled and never negative may count something, or check the sum.
        full = [
            column for column in run if 5 * column.values.total() >= 4 * max(c.values.total() for c in run)
        ]
        counts = [column for column in full if not _has_scores(column)]
        counts = sorted(
            counts, key=lambda column: min(read_number(text) or Decimal() for text in column.values)
        )[:4]
        for left_out in (each for size in range(3) for each in combinations(counts, size)):
            kept = [column for column in run if column not in left_out]
            if len(kept) >= min(SEATS) and (names := _players_names(kept)):
                yield Layout(kept, [], partial(_scores_by_column, block, names), not has_names)
        if len(run) > max(SEATS) and (names := _players_names(run)):
            yield Layout(run, [], partial(_less_zeros, block, names), not has_names)


def _may_be_name(text: str) -> bool:
    """Of the words for a total, only Sum is also a name."""
    return set(words.TOTAL.findall(words.plain(text))) == {"sum"}


def _less_own_totals(columns: list[Column]) -> list[Column]:
    """Without `Ann total`, where each player has that beside their score."""
    whose, totals = {}, []
    for column in columns:
        rest = words.TOTAL.sub("", words.RUNNING.sub("", column.heading))
        whose[column] = words.SCORE.sub("", rest).strip()
        totals += [column] * (rest != column.heading)
    scored = {whose[column] for column in columns if column not in totals} - {""}
    totals = [column for column in totals if whose[column] in scored]
    return [column for column in columns if column not in totals] if len(totals) >= min(SEATS) else columns


def _has_scores(column: Column) -> bool:
    """Nothing that counts games is ever negative, or always in round thousands and hundreds."""
    numbers = [number for number in map(read_number, column.values) if number]
    return any(each < 0 for each in numbers) or (
        max(numbers, default=0) > 3000 and not any(each % 100 for each in numbers)
    )


def _runs(columns: list[Column]) -> list[list[Column]]:
    """The same players may head two sets of columns, such as final scores and then results."""
    names = [column.heading for column in columns]
    size = len(set(names))
    if not size or names != names[:size] * (len(names) // size):
        return [columns]
    return [columns[start : start + size] for start in range(0, len(names), size)]


def _players_names(columns: list[Column]) -> dict[int, str] | None:
    """None if the headings are seats, and so say nothing of who played."""
    titles = [column.title for column in columns]
    if all(words.SCORE.search(column.heading) for column in columns):
        titles = [
            re.sub(words.SCORE.pattern, "", title, flags=re.IGNORECASE).strip(" _()") for title in titles
        ]
    seats = [words.seat_in(words.plain(title)) for title in titles]
    is_seat = [seat.family in ("wind", "place") and not seat.rest for seat in seats]
    if not all(titles) or sum(is_seat) >= max(min(SEATS), len(titles) - 1):
        return None
    return {column.index: title for column, title in zip(columns, titles, strict=True)}


def _scores_by_column(block: Block, names: dict[int, str]) -> Iterator[Draft]:
    # A row with no label and no date may hold the sums of all those above, or of those since the last such.
    whole: dict[int, Decimal] = defaultdict(Decimal)
    part: dict[int, Decimal] = defaultdict(Decimal)
    every: dict[int, Decimal] = defaultdict(Decimal)  # with chips, and what was carried over
    games = since = others = 0
    for row in block.rows:
        cells = {index: text for index, text in row.cells.items() if index in names and not is_sat_out(text)}
        values = {index: read_number(text) for index, text in cells.items()}
        if not cells or (len(row.cells) == 1 and None in values.values()):
            continue
        moved = {index: value for index, value in values.items() if value}
        is_bare = not _has_date(block, row)
        is_sums = (
            (is_bare or any(in_place_of_number(block, row)))
            and moved
            and any(
                count > 1 and moved == {index: value for index, value in sums.items() if value}
                for sums, count in ((whole, games), (part, since), (every, games + others))
            )
        )
        people = _named_in(block, row, names)
        if is_sums or is_totals(block, row, people):
            part, since = defaultdict(Decimal), 0
            continue
        if is_bare and not moved and None not in values.values() and len(cells) == len(names):
            continue  # its formulas wait for a game
        for index, value in moved.items():
            every[index] += value
        if is_no_game(block, row, people):
            others += 1
            continue
        for index, value in moved.items():
            whole[index] += value
            part[index] += value
        games, since = games + 1, since + 1
        yield [Entry(row, names[index], text) for index, text in cells.items()]


def _named_in(block: Block, row: Row, names: dict[int, str]) -> set[str]:
    """A column such as Winner may name a player, whether or not this layout has them."""
    gainers = {
        column.title
        for column in block.columns
        if column.index not in names
        and (read_number(row.cells.get(column.index, "")) or 0) > 0
        and (_may_be_name(column.title) or not words.TOTAL.search(column.heading))
    }
    return {*names.values(), *gainers} - {row.cells.get(index, "") for index in block.labels}


def _less_zeros(block: Block, names: dict[int, str]) -> Iterator[Draft]:
    """Some write 0 for those who sat out. That is certain only where the rest fill the table."""
    for draft in _scores_by_column(block, names):
        moved = [entry for entry in draft if read_number(entry.score) != 0]
        yield moved if len(moved) == max(SEATS) else draft


# A row a player


def _row_a_player(
    block: Block, named: list[Column], texts: list[Column], scores: list[Column]
) -> Iterator[Layout]:
    others = [column for column in texts if not column.is_key]
    if not (scores and others):
        return
    if len(named) == 2 and all(words.NAME_PART.search(column.heading) for column in named):
        names = named
    else:
        names = [max(named or others, key=lambda column: (column.values.total() // 4, len(column.values)))]
    rows = [
        row
        for row in block.rows
        if (any(_cell(row, name) for name in names) or any(read_number(_cell(row, each)) for each in scores))
        and len(row.cells) > 1
    ]
    # Sum may be a player or a total. Where the sums leave it open, it is a player if it ever scores.
    sums = {text for name in names for text in name.values if _may_be_name(text)}
    theirs = [row for row in rows[:-1] if sums and not sums.isdisjoint(row.cells.values())]
    readings = [set(), sums] if sums else [sums]
    if any(read_number(_cell(row, each)) for row in theirs for each in scores):
        readings.reverse()
    for people in readings:
        keys, games = _grouped(block, [row for row in rows if not is_totals(block, row, people)])
        known = {text for name in names for text in name.values}
        games = [game for game in games if not any(is_no_game(block, row, known) for row in game)]
        for score in scores if keys or block.date_column else ():
            drafts = partial(_scores_by_row, games, names, score)
            yield Layout([score], [*names, *keys], drafts, bool(keys and named))


def _scores_by_row(games: list[list[Row]], names: list[Column], score: Column) -> Iterator[Draft]:
    for game in games:
        yield [Entry(row, " ".join(_cell(row, name) for name in names), _cell(row, score)) for row in game]


def _grouped(block: Block, rows: list[Row]) -> tuple[list[Column], list[list[Row]]]:
    """By the columns that number the games, where they make tables of the rows; or else as the rows come."""
    keys = [column for column in block.columns if column.is_key and column is not block.date_column][:4]
    firm = [column for column in keys if not words.is_only(column.heading, words.COUNTER, words.OTHER)]
    tries = [firm, keys, *([key] for key in keys)] if keys else []
    for picked in filter(None, tries):
        games = _by_keys(block, rows, picked)
        if 2 * sum(len(game) for game in games if len(game) in SEATS) >= len(rows):
            return picked, games
    games = []
    for day in _by_keys(block, rows, []):
        size = max(SEATS) if len(day) % min(SEATS) or not len(day) % max(SEATS) else min(SEATS)
        games += [day[start : start + size] for start in range(0, len(day), size)]
    return [], games


def _by_keys(block: Block, rows: list[Row], keys: list[Column]) -> list[list[Row]]:
    games, latest, kept = defaultdict(list), dict.fromkeys(keys, ""), {row.number for row in rows}
    for row in block.rows:
        latest = {key: row.cells.get(key.index) or text for key, text in latest.items()}
        if row.number in kept:
            dated, column = block.dates.get(row.number), block.date_column
            day = read_date(dated.cells[column.index], True) if dated and column else None
            numbers = (
                fold(text) if (number := read_number(text)) is None else number for text in latest.values()
            )
            games[day and day.parts, *numbers].append(row)
    return list(games.values())


# A line a game, as Tenhou lists them: `Ann(+45.0) Bo(+9.0) …`


def logged_games(rows: Iterable[Row]) -> Iterator[Draft]:
    for row in rows:
        line = ",".join(row.cells.values())
        if "(" in line and len(found := _LOG_ENTRY.findall(line)) > 1:
            yield [Entry(row, name, score) for name, score in found]
