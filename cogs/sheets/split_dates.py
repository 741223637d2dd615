"""Puts together dates whose parts are in separate columns, or whose year is in a title."""

import re

from cogs.sheets.blocks import Block
from cogs.sheets.cells import fold
from cogs.sheets.dates import read_date
from cogs.sheets.files import Row

_PARTS = ("year", "年"), ("month", "月"), ("day", "日")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
# A 年度 or a season such as 2024-25 runs into a second year, and a club may give the year it began.
_OTHER_YEAR = re.compile(r"年度|[0-9] ?[-–/~〜] ?[0-9]|\b(?:est|since|founded|from)\b|[創创設成]立")


def with_whole_dates(block: Block) -> Block:
    return _year_from_title(_joined(block))


def _joined(block: Block) -> Block:
    at = {column.heading: column.index for column in block.columns}
    places = [at[heading] for part in _PARTS for heading in part if heading in at]
    if len(places) != len(_PARTS) or any(column.holds_dates for column in block.columns):
        return block
    rows, latest = [], dict.fromkeys(places, "")
    for row in block.rows:
        given = {index: text for index, text in row.cells.items() if index in places}
        if given and all(re.fullmatch(r"\d+[年月日]?", text) or text.isalpha() for text in given.values()):
            parts = latest | {index: text.rstrip("年月日") for index, text in given.items()}
            if read_date(date := "{}年{}月{}日".format(*parts.values())) or places[-1] in given:
                rest = {index: text for index, text in row.cells.items() if index not in places}
                latest, row = parts, Row(row.number, rest | {places[0]: date})
        rows.append(row)
    return Block(block.sheet, block.above, rows)


def _year_from_title(block: Block) -> Block:
    if not (column := block.date_column) or column.holds_dates:
        return block
    title = fold(" | ".join([*block.titles, block.sheet.title]))
    if len(years := set(_YEAR.findall(title))) != 1 or _OTHER_YEAR.search(title):
        return block
    # Only where the month is spelt out: 3/1 does not say which part it is.
    whole = {
        text: f"{min(years)}年 {text}"
        for text in column.values
        if not re.search(r"\d[-/. ]+\d+(?![\d:])", text)
    }
    dates = {text: date for text in whole if (date := read_date(whole[text]))}
    if (days := [date.parts for date in dates.values()]) != sorted(days):  # it may run into the next year
        return block
    rows = [
        Row(row.number, row.cells | {column.index: whole[text]})
        if (text := row.cells.get(column.index, "")) in dates
        else row
        for row in block.rows
    ]
    return Block(block.sheet, block.above, rows)
