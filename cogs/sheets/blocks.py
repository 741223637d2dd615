"""Finds the tables on a sheet: their headings, their rows, and what each column holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from openpyxl.utils import get_column_letter

from cogs.sheets import headings as words
from cogs.sheets.cells import is_sat_out, read_number
from cogs.sheets.dates import read_date
from cogs.sheets.files import TOO_LARGE, Row, Sheet
from engine.text import Refusal, Text

FEWEST_CELLS = 3  # in a row of headings or results
MOST_COLUMNS = 1000
SAMPLE = 200  # different values, by which a column is judged


@dataclass(eq=False)
class Column:
    index: int
    title: str  # as written
    values: Counter[str]

    @property
    def label(self) -> str:
        return f"{get_column_letter(self.index + 1)}: {self.title[:40]}"

    @cached_property
    def heading(self) -> str:
        return words.plain(self.title)

    @cached_property
    def seat(self) -> words.Seat:
        return words.seat_in(self.heading)

    @cached_property
    def holds_dates(self) -> bool:
        is_titled = words.DATE.search(self.heading) or words.TIME.search(self.heading)
        # As under a player who is called Sunny Day.
        is_scores = all(text.isdigit() and text.endswith("00") for text in self._sample)
        or_number = bool(is_titled) and (self.heading == "date" or not is_scores)
        return self._mostly([bool(read_date(text, or_number)) for text in self._sample])

    @cached_property
    def holds_numbers(self) -> bool:
        return not self.holds_dates and self._mostly([read_number(text) is not None for text in self._sample])

    @cached_property
    def is_key(self) -> bool:
        return words.is_only(self.heading, words.GAME, words.TABLE, words.COUNTER, words.OTHER)

    @property
    def is_numbered(self) -> bool:
        """As by 3, R3 or 3回戦. An id such as `fa3e` is no number."""
        rests = (words.GAME.sub("", words.plain(text)).strip() for text in self._sample)
        return self._mostly([bool(re.fullmatch(r"\D?[0-9]+\D?", rest)) for rest in rests])

    @cached_property
    def _sample(self) -> list[str]:
        return [text for text, _ in self.values.most_common(SAMPLE) if not is_sat_out(text)]

    def _mostly(self, fits: list[bool]) -> bool:
        counts = [self.values[text] for text in self._sample]
        return 2 * sum(count for count, fit in zip(counts, fits, strict=True) if fit) >= max(sum(counts), 1)


@dataclass
class Block:
    sheet: Sheet
    above: list[Row]  # its titles and headings
    rows: list[Row] = field(default_factory=list)

    def where(self, row: Row) -> Text:
        if self.sheet.name:
            return Text("row {number} of {sheet}", number=row.number, sheet=self.sheet.name)
        return Text("row {number}", number=row.number)

    @cached_property
    def columns(self) -> list[Column]:
        values: dict[int, Counter[str]] = defaultdict(Counter)
        for row in self.rows:
            for index, text in row.cells.items():
                values[index][text] += 1
            if len(values) > MOST_COLUMNS:
                raise Refusal(TOO_LARGE)
        titles = self._headings(sorted(values))
        return [Column(index, titles.get(index, ""), values[index]) for index in sorted(values)]

    def _headings(self, used: list[int]) -> dict[int, str]:
        """One row of headings; or two, as when `East` is merged over `Name` and `Score`."""
        rows = [row.cells for row in self.above if len(row.cells) >= FEWEST_CELLS and _is_headings(row)][-3:]
        if not rows:
            return {}
        main = max(range(len(rows)), key=lambda n: (_names_a_date(rows[n]), len(set(rows[n].values())), n))
        titles = [rows[main].get(index) for index in used]
        if len(rows) == 1 or (titles.count(None) < 2 and len(set(titles)) == len(titles)):
            return rows[main]
        upper, lower = rows[main : main + 2] if main + 1 < len(rows) else rows[main - 1 :]
        joined, merged = {}, ""
        for index in used:
            merged = upper.get(index, merged)
            joined[index] = f"{merged} {lower.get(index, '')}".strip()
        return joined

    @cached_property
    def date_column(self) -> Column | None:
        def rank(column: Column) -> tuple[bool, ...]:
            return (
                column.holds_dates,
                not words.AFTERWARDS.search(column.heading),
                bool(words.DATE.search(column.heading)),
            )

        dated = [
            c
            for c in self.columns
            if c.holds_dates or (c.heading != "day" and words.is_only(c.heading, words.DATE))
        ]
        return max(dated, key=rank, default=None)

    @cached_property
    def notes(self) -> set[int]:
        return {column.index for column in self.columns if words.NOTE.search(column.heading)}

    @cached_property
    def labels(self) -> set[int]:
        """The columns in which a row may say what it is."""
        return {c.index for c in self.columns if c.is_key or not c.title or c is self.date_column}

    @cached_property
    def numbering(self) -> list[Column]:
        """The columns in which most rows have a game's number."""
        return [
            column
            for column in self.columns
            if column.is_numbered
            and column is not self.date_column
            and (
                words.is_only(column.heading, words.GAME, words.COUNTER)
                or (column.holds_numbers and not column.title and column.index < 2)
            )
        ]

    @cached_property
    def dates(self) -> dict[int, Row]:
        """For each row's number, the row that gives its date: a blank repeats the one above."""
        found, latest, column = {}, None, self.date_column
        for row in self.rows if column else ():
            if column and column.index in row.cells and row.cells[column.index] not in ('"', "〃", "同上"):
                latest = row if len(row.cells) > 1 or read_date(row.cells[column.index], True) else latest
            if latest:
                found[row.number] = latest
        return found

    @property
    def titles(self) -> list[str]:
        """Whatever stands alone in a row above it."""
        return [text for row in self.above if len(row.cells) == 1 for text in row.cells.values()]

    @property
    def titled_date(self) -> str | None:
        """Where there is no column of dates, one may stand alone above the table or on the sheet's tab."""
        return next((text for text in [*self.titles[::-1], self.sheet.title] if read_date(text)), None)


def blocks_in(sheet: Sheet) -> Iterator[Block]:
    block = Block(sheet, [])
    for row in sheet.rows:
        if block.rows and _begins_another(row, block.rows):
            titles: list[Row] = []
            while len(block.rows[-1].cells) == 1:
                titles.insert(0, block.rows.pop())
            yield block
            block = Block(sheet, titles)
        is_above = len(row.cells) < FEWEST_CELLS or _is_headings(row)
        (block.above if is_above and not block.rows else block.rows).append(row)
    if block.rows:
        # A date that stands alone under the headings is for the rows that follow it.
        if any(map(_is_headings, block.above[:-1])) and len(block.above[-1].cells) == 1:
            block.rows.insert(0, block.above.pop())
        yield block


def _names_a_date(cells: dict[int, str]) -> bool:
    return any(words.is_only(words.plain(text), words.DATE, words.TIME) for text in cells.values())


def _is_headings(row: Row) -> bool:
    texts = row.cells.values()
    numbers = sum(read_number(text) is not None for text in texts)
    if len(texts) < FEWEST_CELLS or numbers > 1 + len(texts) // 4:
        return False
    return (not numbers or _names_a_date(row.cells)) and not any(map(read_date, texts))


def _begins_another(row: Row, before: list[Row]) -> bool:
    """New headings have words where the rows above had numbers. A game with no scores has nothing there."""
    if any(read_number(text) is not None for text in row.cells.values()) or not _is_headings(row):
        return False
    last = next((each for each in before[:-9:-1] if len(each.cells) >= FEWEST_CELLS), before[-1])
    texts = {row.cells.get(index, "-") for index, text in last.cells.items() if read_number(text) is not None}
    different = {text for text in texts if not is_sat_out(text)}
    is_apart = row.number > before[-1].number + 1 and words.SCORE.search(
        words.plain(" ".join(row.cells.values()))
    )
    return (
        len(different) > 1
        or _names_a_date(row.cells)
        or bool(is_apart)
        or any(words.SCORE.search(words.plain(text)) for text in different)
    )
