"""The games in a file. Whatever cannot be read with certainty refuses the whole file, by its row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, partial
from itertools import islice, pairwise

from cogs.sheets import headings as words
from cogs.sheets import points
from cogs.sheets.blocks import Block, Column, blocks_in
from cogs.sheets.cells import fold, read_number, shown
from cogs.sheets.dates import Order, Written, is_past, read_date, settle_order
from cogs.sheets.entries import Game, Part, Player, Seat, at_row, bare, check_name, read_score, refuse_repeats
from cogs.sheets.exported import exported_games, is_export
from cogs.sheets.files import TOO_LARGE, Row, Sheet, read_sheets
from cogs.sheets.layouts import Draft, Layout, counting_columns, layouts_of, logged_games, sticks_column
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

MOST_GAMES = 20_000
MOST_PLAYERS = 2000
MOST_BLOCKS = 1000
TRIED = 50  # games, by which layouts are compared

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


def read_games(data: bytes, rules: RuleSet, order: Order | None = None, day: int | None = None) -> Reading:
    """`day` is for games that have no date."""
    reader = _Reader(rules, day)
    for sheet in read_sheets(data):
        reader.read(sheet)
    return reader.finish(order)


class _Reader:
    def __init__(self, rules: RuleSet, day: int | None) -> None:
        self._rules, self._day, self._reading = rules, day, Reading()
        self._seated = cache(partial(points.for_players, rules))
        self._dates: dict[Written, tuple[Text, str]] = {}
        self._sheets: list[list[Game]] = []
        self._doubt: Refusal | None = None  # why a table that may not be of games was passed over
        self._blocks = 0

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
                games = list(
                    islice(exported_games(block, self._seated, partial(self._date, block)), MOST_GAMES + 1)
                )
                self._make_room(len(games))
                self._sheets[-1] += games
            else:
                self._read_block(block)

    # Which layout

    def _read_block(self, block: Block) -> None:
        tried = [(layout, *self._try(block, layout)) for layout in islice(layouts_of(block), 40)]
        most = max((right for _, right, _ in tried), default=0)
        # Results that add up to nothing are taken over final scores, even if a slip spoils one of them.
        fair = [each for each in tried if 2 * each[1] > most]
        results = [each for each in fair if each[2]]
        best = [layout for layout, right, _ in results or fair if right == max(e[1] for e in results or fair)]
        if best:
            layout = self._one_of(block, best)
            return self._add(block, layout.drafts(), [*layout.scores, *layout.others])
        if tried:
            layout = max(
                (layout for layout, *_ in tried),
                key=lambda layout: (layout.is_evident, bool(words.SCORE.search(layout.scores[0].heading))),
            )
            try:
                self._add(block, layout.drafts(), [])
            except Refusal as refusal:
                if layout.is_evident and block.date_column:
                    raise
                self._doubt = self._doubt or refusal
        return self._note_unread(
            block, block.rows[:1] if any(c.holds_numbers for c in block.columns) else [], whole=True
        )

    def _try(self, block: Block, layout: Layout) -> tuple[float, bool]:
        """The share of its first games whose sums are right, and whether most of those are 0."""
        drafts, results, finals, column = list(islice(layout.drafts(), TRIED)), 0, 0, sticks_column(block)
        moves = False
        for draft in drafts:
            with suppress(Refusal):
                rules, values, sticks = (
                    self._seated(len(draft)),
                    list(map(read_score, draft)),
                    _sticks(draft, column),
                )
                moves |= any(values)
                results += points.with_sticks(rules, values, sticks) is not None
                finals += points.final_scale(rules, values, sticks) is not None
        is_unused = not moves and not words.SCORE.search(layout.scores[0].heading) and bool(layout.others)
        return (0 if is_unused or not drafts else (results + finals) / len(drafts)), results > finals

    def _one_of(self, block: Block, layouts: list[Layout]) -> Layout:
        """Two sets of scores may both add up, as they do before and after uma."""

        def shares(layout: Layout) -> list[Decimal]:
            values = [
                read_number(entry.score) or Decimal()
                for draft in islice(layout.drafts(), TRIED)
                for entry in draft
            ]
            return [round(value / (max(values) or 1), 6) for value in values]

        layouts = [
            each for each in layouts if set(each.others) == set(layouts[0].others) and each.others
        ] or layouts[:1]
        first, *others = [each for each in layouts if words.RESULT.search(each.scores[0].heading)] or layouts
        for other in others:
            if shares(other) != shares(first):
                raise Refusal(
                    Text(
                        'both "{one}" and "{other}" could be the result; delete the columns that are not',
                        one=first.scores[0].title,
                        other=other.scores[0].title,
                    )
                )
        return first

    # Its games

    def _add(self, block: Block, written: Iterator[Draft] | list[Draft], used: Sequence[Column]) -> None:
        drafts, column, counting = (
            list(islice(written, MOST_GAMES + 1)),
            sticks_column(block),
            counting_columns(block),
        )
        self._make_room(len(drafts))
        sums = ([read_number(entry.score) or Decimal() for entry in draft] for draft in drafts)
        largest = max((max(values) for values in sums if not sum(values)), default=0)
        games, finals = [], 0
        for draft in drafts:
            row, where = draft[0].row, _where(block, draft)
            for entry in draft:
                with at_row(block.where(entry.row)):
                    read_score(entry)
                    check_name(entry.name)
            with at_row(where):
                refuse_repeats([entry.name for entry in draft])
                rules, values, sticks = (
                    self._seated(len(draft)),
                    list(map(read_score, draft)),
                    _sticks(draft, column),
                )
                if results := points.with_sticks(rules, values, sticks):
                    worth = points.as_results(
                        rules, results, points.result_unit(rules, max(largest, *results))
                    )
                else:
                    worth, finals = points.from_finals(rules, values, sticks), finals + 1
            seats = tuple(Seat(Player(entry.name), each) for entry, each in zip(draft, worth, strict=True))
            numbers = tuple(read_number(row.cells.get(each.index, "")) or 0 for each in counting)
            games.append(Game(where, rules, None, [Part("game", 0, seats, None)], sequence=numbers))
        for game, draft in zip(games, drafts, strict=True):
            game.date = self._date(block, draft[0].row)
        if not all(all(game.sequence) for game in games):
            for game in games:
                game.sequence = ()
        self._sheets[-1] += games
        self._reading.finals += finals
        read = {entry.row.number for draft in drafts for entry in draft}
        scored = [each.index for each in used if each.holds_numbers]
        self._note_unread(
            block,
            [
                row
                for row in block.rows
                if row.number not in read and any(read_number(row.cells.get(index, "")) for index in scored)
            ],
        )
        self._reading.unread_columns += [
            each.title
            for each in block.columns
            if used
            and each.holds_numbers
            and each.title
            and each not in (*used, *counting, column, block.date_column)
        ]

    def _note_unread(self, block: Block, rows: list[Row], whole: bool = False) -> None:
        places = map(block.where, rows)
        self._reading.unread_rows += [
            Text("the table at {where}", where=where) if whole else where for where in places
        ]

    def _make_room(self, games: int) -> None:
        if games + sum(map(len, self._sheets)) > MOST_GAMES:
            raise Refusal(TOO_LARGE)

    def _date(self, block: Block, row: Row) -> Written | None:
        if column := block.date_column:
            if not (dated := block.dates.get(row.number)):
                raise Refusal(Text("{where}: this game has no date", where=block.where(row)))
            row, text = dated, dated.cells[column.index]
        elif self._day:
            return None
        elif not (text := block.titled_date or ""):
            raise Refusal(Text("{where}: {why}", where=block.where(row), why=NO_DATES))
        if not (written := read_date(text, True)):
            raise Refusal(
                Text(
                    '{where}: "{text}" is not a date with its year, such as 2026-03-14',
                    where=block.where(row),
                    text=text[:40],
                )
            )
        if written not in self._dates:
            self._dates[written] = block.where(row), text
        return written

    # The whole file

    def finish(self, order: Order | None) -> Reading:
        reading = self._reading
        if not any(self._sheets):
            raise self._doubt or Refusal(NO_GAMES)
        reading.order = order or settle_order(self._dates)
        for written, (where, text) in self._dates.items():
            if not is_past(moment := written.moment(reading.order)):
                why = (
                    Text('"{text}" is in the future', text=text)
                    if moment
                    else Text('there is no such day as "{text}"', text=text)
                )
                raise Refusal(Text("{where}: {why}", where=where, why=why))
        for games in self._sheets:
            for game in games:
                game.played_at = (game.date and game.date.moment(reading.order)) or self._day or 0
            steps = [later.played_at - game.played_at for game, later in pairwise(games)]
            is_newest_first = any(steps) and all(step <= 0 for step in steps)
            self._merge(games[::-1] if is_newest_first else games)
        reading.games.sort(key=lambda game: (game.played_at, game.sequence))
        self._spell_alike()
        reading.unread_columns = list(dict.fromkeys(reading.unread_columns))
        return reading

    def _merge(self, games: list[Game]) -> None:
        """A workbook may hold the same games on a second sheet, sorted or worked out another way."""

        def meeting(game: Game) -> object:
            return game.played_at, frozenset(
                seat.player and fold(seat.player.name) for seat in game.parts[0].seats
            )

        def outcome(game: Game) -> object:
            return meeting(game), frozenset(
                (seat.player and fold(seat.player.name), seat.points) for seat in game.parts[0].seats
            )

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
                name = bare(player.name)
                spelt[player] = usual.setdefault((fold(name), player.is_guest), player._replace(name=name))
        if len(usual) > MOST_PLAYERS:
            raise Refusal(Text("that file names more than {most} players", most=shown(MOST_PLAYERS)))
        for game in self._reading.games:
            game.parts = [
                part._replace(seats=tuple(Seat(spelt[s.player], s.points, s.outcome) for s in part.seats))
                for part in game.parts
            ]


def _where(block: Block, draft: Draft) -> Text:
    first, last = draft[0].row, draft[-1].row
    if first is last:
        return block.where(first)
    return Text("the game from {where} to row {last}", where=block.where(first), last=last.number)


def _sticks(draft: Draft, column: Column | None) -> Decimal:
    texts = [entry.row.cells.get(column.index, "") for entry in draft] if column else []
    return max((abs(read_number(text) or Decimal()) for text in texts), default=Decimal())
