"""The games in a file. Whatever cannot be read with certainty refuses the whole file, by its row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import islice, pairwise
from typing import TypeVar

from cogs.sheets import headings as words
from cogs.sheets import points
from cogs.sheets.blocks import Block, Column, blocks_in
from cogs.sheets.cells import fold, read_number, shown
from cogs.sheets.choice import best_layout, sticks_in
from cogs.sheets.dates import NOON, Order, Written, is_past, iso_day, read_date, settle_order
from cogs.sheets.entries import (
    Game,
    Part,
    Player,
    Seat,
    at_row,
    fault_at,
    read_player,
    read_score,
    refuse_repeats,
)
from cogs.sheets.exported import exported_games, is_export
from cogs.sheets.files import TOO_LARGE, Row, Sheet, read_sheets
from cogs.sheets.labels import other_title, refuse_unknown_label
from cogs.sheets.layouts import SEATS, Draft, counting_columns, layouts_of, logged_games, sticks_column
from cogs.sheets.running import stay_close
from cogs.sheets.split_dates import with_whole_dates
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

MOST_GAMES = 20_000
MOST_PLAYERS = 2000
MOST_BLOCKS = 1000
MOST_LAYOUTS = 40
JUDGED_ALONE = 12  # games in a table; among many shorter ones, some would look like running totals by chance

T = TypeVar("T")

NO_GAMES = Text(
    "I found no games in that file. I read a row for each game with its names and scores, a column for each "
    "player, or a row for each player in each game, under a row of headings"
)
NO_DATES = Text(
    "I found no column of dates. Add one, or give the day of all these games in the `date` option"
)


@dataclass
class Reading:
    games: list[Game] = field(default_factory=list)  # in the order of play
    order: Order = Order.YEAR_FIRST
    finals: int = 0  # how many games were given as final scores, before any uma
    unread_columns: list[str] = field(default_factory=list)  # of numbers
    unread_rows: list[Text] = field(default_factory=list)  # with numbers in them
    maybe_totals: Text | None = None  # why they may be no games at all, which only their owner can settle


def read_games(
    data: bytes,
    rules: RuleSet,
    order: Order | None = None,
    day: int | None = None,
    house_of: points.HouseOf | None = None,
) -> Reading:
    """`day` is for games that have no date."""
    reader = _Reader(rules, day, house_of)
    for sheet in read_sheets(data, reader.refuse_if_too_long):
        reader.read(sheet)
    return reader.finish(order)


class _Reader:
    def __init__(self, rules: RuleSet, day: int | None, house_of: points.HouseOf | None) -> None:
        self._rules, self._day, self._reading = rules, day, Reading()
        self._seated = cache(partial(points.for_players, rules, house_of=house_of))
        self._dates: dict[Written, tuple[Text, str]] = {}
        self._stamps: dict[Written, tuple[Text, str]] = {}  # when a form was filled in
        self._tables: list[list[Game]] = []
        self._sheets: list[list[Game]] = []
        self._doubt: Refusal | None = None  # why a table that may not be of games was passed over
        self._blocks = 0

    def refuse_if_too_long(self, rows: list[Row]) -> None:
        """Judges by a sheet's first and latest rows, so that the rest need not be read."""
        games, sample = 0, rows[:50] + rows[-200:]
        with suppress(Refusal):
            for block in blocks_in(Sheet("", sample)):
                layout = best_layout(block, list(islice(layouts_of(block), MOST_LAYOUTS)), self._seated)
                games += sum(1 for _ in layout.drafts()) if layout and not is_export(block) else 0
        if games * len(rows) / len(sample) > 1.05 * MOST_GAMES:
            raise Refusal(TOO_LARGE)

    def read(self, sheet: Sheet) -> None:
        self._sheets.append([])
        if 2 * len(logged := list(logged_games(sheet.rows))) > len(sheet.rows):
            self._add(Block(sheet, [], sheet.rows), logged, [])
            return
        for block in blocks_in(sheet):
            self._blocks += 1
            if self._blocks > MOST_BLOCKS:
                raise Refusal(TOO_LARGE)
            if is_export(block):
                games = exported_games(block, self._seated, partial(self._date, block, is_exact=True))
                self._sheets[-1] += self._within_limit(games)
            elif title := other_title(block):
                self._pass_over(block, title)
            else:
                self._read_block(with_whole_dates(block))
        for game in self._sheets[-1]:
            game.tab = sheet.name

    def _pass_over(self, block: Block, title: str) -> None:
        why = Text(
            '{where}: by its title, "{title}" holds totals or money. I need each game\'s own scores; '
            "if these are those, change the title",
            where=block.where(block.rows[0]),
            title=title[:40],
        )
        if self._note_unread(block):
            self._doubt = self._doubt or Refusal(why)

    def _note_unread(self, block: Block) -> bool:
        """False if it has no numbers, and so could not have been games."""
        if has_numbers := any(column.holds_numbers for column in block.columns):
            self._reading.unread_rows.append(Text("the table at {where}", where=block.where(block.rows[0])))
        return has_numbers

    def _read_block(self, block: Block) -> None:
        layouts = list(islice(layouts_of(block), MOST_LAYOUTS))
        if layout := best_layout(block, layouts, self._seated):
            self._add(block, layout.drafts(), [*layout.scores, *layout.others])
            return
        if layouts:  # no sum is right, and reading the likeliest says where the first fault is
            layout = max(
                layouts, key=lambda each: (each.is_evident, bool(words.SCORE.search(each.scores[0].heading)))
            )
            try:
                self._add(block, layout.drafts(), [*layout.scores, *layout.others])
                return
            except Refusal as refusal:
                if layout.is_evident and block.date_column:
                    raise
                self._doubt = self._doubt or refusal
        self._note_unread(block)

    def _add(self, block: Block, written: Iterable[Draft], used: Sequence[Column]) -> None:
        drafts, column, counting = self._within_limit(written), sticks_column(block), counting_columns(block)
        _refuse_crowded_totals(block, drafts)
        sums = ([read_number(entry.score) or Decimal() for entry in draft] for draft in drafts)
        largest = max((max(values) for values in sums if not sum(values)), default=0)
        games, finals = [], 0
        for draft in drafts:
            row, where = draft[0].row, _where(block, draft)
            for entry in draft:
                with at_row(block.where(entry.row)):
                    refuse_unknown_label(block, entry.row)
                    read_score(entry)
                    read_player(entry.name)
            counted = Text("{where} (players: {count})", where=where, count=len(draft))
            with at_row(where if len(draft) == self._rules.seat_count else counted):
                refuse_repeats(players := [read_player(entry.name) for entry in draft])
                rules, values = self._seated(len(draft)), list(map(read_score, draft))
                sticks = sticks_in(draft, column)
                if results := points.with_sticks(rules, values, sticks):
                    unit = points.result_unit(rules, max(largest, *results))
                    worth = points.as_results(rules, results, unit)
                else:
                    worth, finals = points.from_finals(rules, values, sticks), finals + 1
            seats = tuple(map(Seat, players, worth))
            numbers = tuple(read_number(row.cells.get(each.index, "")) or 0 for each in counting)
            games.append(Game(where, rules, None, [Part("game", 0, seats, None)], sequence=numbers))
        for game, draft in zip(games, drafts, strict=True):
            game.date = self._date(block, draft[0].row)
        if not all(all(game.sequence) for game in games):
            for game in games:
                game.sequence = ()
        self._sheets[-1] += games
        self._tables.append(games)
        for stamps in block.columns:
            if words.TIME.search(stamps.heading) and stamps.holds_dates:
                where = block.where(block.rows[0])
                self._stamps |= {date: (where, text) for text in stamps.values if (date := read_date(text))}
        self._reading.finals += finals
        read = {entry.row.number for draft in drafts for entry in draft}
        scored = [each.index for each in used if each.holds_numbers]
        self._reading.unread_rows += [
            block.where(row)
            for row in block.rows
            if row.number not in read and any(read_number(row.cells.get(index, "")) for index in scored)
        ]
        unused = [each for each in block.columns if each not in (*used, *counting, column, block.date_column)]
        self._reading.unread_columns += [
            each.title for each in unused if used and each.title and each.holds_numbers
        ]

    def _within_limit(self, games: Iterable[T]) -> list[T]:
        room = MOST_GAMES - sum(map(len, self._sheets))
        if len(listed := list(islice(games, room + 1))) > room:
            raise Refusal(TOO_LARGE)
        return listed

    def _date(self, block: Block, row: Row, is_exact: bool = False) -> Written | None:
        if column := block.date_column:
            if not (dated := block.dates.get(row.number)):
                raise Refusal(Text("{where}: this game has no date", where=block.where(row)))
            row, text = dated, dated.cells[column.index]
        elif self._day:
            return None
        elif not (text := block.titled_date or ""):
            raise fault_at(block.where(row), NO_DATES)
        if not (written := read_date(text, True)):
            raise Refusal(
                Text(
                    '{where}: "{text}" is not a date with its year, such as 2026-03-14',
                    where=block.where(row),
                    text=text[:40],
                )
            )
        if not (written.seconds or is_exact):  # midnight is how programs write a date alone
            written = written._replace(seconds=NOON)
        if written not in self._dates:
            self._dates[written] = block.where(row), text
        return written

    def finish(self, order: Order | None) -> Reading:
        reading = self._reading
        if not any(self._sheets):
            raise self._doubt or Refusal(NO_GAMES)
        _refuse_summaries(self._tables)
        reading.order = order or self._order()
        for written, (where, text) in self._dates.items():
            if not is_past(moment := written.moment(reading.order)):
                why = Text(
                    '"{text}" is in the future' if moment else 'there is no such day as "{text}"', text=text
                )
                raise fault_at(where, why)
        for games in self._sheets:
            for game in games:
                game.played_at = (game.date and game.date.moment(reading.order)) or self._day or 0
            steps = [later.played_at - game.played_at for game, later in pairwise(games)]
            is_newest_first = any(steps) and all(step <= 0 for step in steps)
            self._merge(games[::-1] if is_newest_first else games)
        reading.games.sort(key=lambda game: (game.played_at, game.sequence))
        self._spell_alike()
        typed = [game for game in reading.games if not game.parts[0].date]  # and not the bot's own export
        for games in [*(table for table in self._tables if len(table) >= JUDGED_ALONE), typed]:
            if not reading.maybe_totals and _may_be_totals(games):
                reading.maybe_totals = _like_totals(games[0].where)
        reading.unread_columns = list(dict.fromkeys(reading.unread_columns))
        return reading

    def _order(self) -> Order:
        try:
            return settle_order(self._dates)
        except Refusal:
            with suppress(Refusal):
                return settle_order(self._stamps | self._dates)
            raise

    def _merge(self, games: list[Game]) -> None:
        """A workbook may hold the same games on a second sheet, sorted or worked out another way."""

        def meeting(game: Game) -> object:
            return game.played_at, frozenset(name for name, _ in _shares(game))

        def outcome(game: Game) -> object:
            return game.played_at, frozenset(_shares(game))

        if not (earlier := self._reading.games):
            self._reading.games = games
            return
        outcomes, meetings = Counter(map(outcome, earlier)), Counter(map(meeting, earlier))
        fresh = []
        for game in games:
            outcomes[outcome(game)] -= 1
            if outcomes[outcome(game)] < 0:
                fresh.append(game)
        if fresh and all(game.date for game in games) and not Counter(map(meeting, games)) - meetings:
            raise Refusal(
                Text(
                    "{where}: an earlier sheet has the same players on the same days, "
                    "with other scores; keep one of the two",
                    where=fresh[0].where,
                )
            )
        earlier += fresh

    def _spell_alike(self) -> None:
        """Each player has the spelling that the file uses most."""
        parts = [part for game in self._reading.games for part in game.parts]
        counts = Counter(seat.player for part in parts for seat in part.seats)
        usual: dict[tuple[str, bool], Player] = {}
        spelt: dict[Player | None, Player | None] = {None: None}
        for player, _ in counts.most_common():
            if player:
                spelt[player] = usual.setdefault((fold(player.name), player.is_guest), player)
        if len(usual) > MOST_PLAYERS:
            raise Refusal(Text("that file names more than {most} players", most=shown(MOST_PLAYERS)))
        for game in self._reading.games:
            game.parts = [
                part._replace(seats=tuple(Seat(spelt[s.player], s.points, s.outcome) for s in part.seats))
                for part in game.parts
            ]


def _shares(game: Game) -> list[tuple[str | None, int]]:
    return [(fold(seat.player.name) if seat.player else None, seat.points) for seat in game.parts[0].seats]


def _may_be_totals(games: list[Game]) -> bool:
    """They may run on through the file, or begin again each day."""
    throughout = [dict(_shares(game)) for game in games]
    daily = [{(iso_day(game.played_at), name): gain for name, gain in _shares(game)} for game in games]
    return stay_close(throughout) or stay_close(daily)


def _refuse_crowded_totals(block: Block, drafts: list[Draft]) -> None:
    """Those who sat out keep their totals, so such a row has more scores than a table has seats."""
    if any(len(draft) > max(SEATS) for draft in drafts):
        rows = [
            {each.name: float(read_number(each.score) or 0) for each in draft} for draft in drafts if draft
        ]
        if stay_close(rows):
            raise Refusal(_like_totals(block.where(drafts[0][0].row)))


def _like_totals(where: Text) -> Text:
    return Text(
        "from {where} on, each row stays close to the one before, as running totals do; "
        "I need each game's own scores, which are the changes from row to row",
        where=where,
    )


def _refuse_summaries(tables: list[list[Game]]) -> None:
    """Whatever its title, a short table with a longer one's totals, or a multiple of them, sums that up."""

    def shape(totals: Counter[str]) -> frozenset[tuple[str, Fraction]]:
        most = max(totals.values(), default=0)
        return frozenset((name, Fraction(total, most)) for name, total in totals.items() if total and most)

    if len(tables) < 2:
        return
    totals, whole, longest = [Counter[str]() for _ in tables], Counter[str](), Counter[object]()
    for games, sums in zip(tables, totals, strict=True):
        for name, gain in (share for game in games for share in _shares(game)):
            sums[name or ""] += gain
        whole.update(sums)
        longest[shape(sums)] = max(longest[shape(sums)], len(games))
    count = sum(map(len, tables))
    for games, sums in zip(tables, totals, strict=True):
        is_of_the_rest = 2 * len(games) < count and shape(sums) == shape(whole)
        if shape(sums) and (is_of_the_rest or len(games) < longest[shape(sums)]):
            raise Refusal(
                Text(
                    "{where}: this table seems to sum up the file's other games, "
                    "which would then count twice; delete it",
                    where=games[0].where,
                )
            )


def _where(block: Block, draft: Draft) -> Text:
    first, last = draft[0].row, draft[-1].row
    if first is last:
        return block.where(first)
    return Text("the game from {where} to row {last}", where=block.where(first), last=last.number)
