"""A CSV file or a workbook, as rows of text."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import datetime, time
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile, is_zipfile

import chardet
import clevercsv
import openpyxl

from engine.text import Refusal, Text

MOST_BYTES = 10_000_000
MOST_UNPACKED = 40_000_000
MOST_CELLS = 1_500_000
MOST_ROWS = 200_000
PROGRESS_ROWS = 22_000
BLANK_CELL = 0.25  # of one that is filled, towards the limit
# What spreadsheets save in, on the computers of those who speak the bot's languages.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932", "gb18030", "big5hkscs"]

TOO_LARGE = Text("that file is too large; I read up to 10 MB and 20,000 games at a time, so split it")
UNREADABLE = Text("I cannot open that file; save it as CSV or XLSX, with no password")


class Row(NamedTuple):
    number: int  # as a spreadsheet counts
    cells: dict[int, str]  # by column; none is blank


class Sheet(NamedTuple):
    name: str  # empty if the file has no other
    rows: list[Row]  # none is empty
    title: str = ""  # on its tab


def read_sheets(data: bytes, on_progress: Callable[[list[Row]], None] = lambda rows: None) -> list[Sheet]:
    """`on_progress` is given a long sheet's rows so far, and may refuse it."""
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        return _within_limits(
            _workbook(data) if is_zipfile(BytesIO(data)) else [("", _csv(data))], on_progress
        )
    except Refusal:
        raise
    except Exception:  # a damaged file can make these libraries raise anything
        raise Refusal(UNREADABLE) from None


def _csv(data: bytes) -> Iterator[list[str]]:
    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)["encoding"]
    if not encoding:
        raise Refusal(UNREADABLE)
    lines = StringIO(data.decode(encoding), newline=None)
    sample = "".join(line for line in islice(lines, 40) if len(line) < 2000)
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=[",", ";", "\t"])
    lines.seek(0)
    return csv.reader(lines, delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True)


def _workbook(data: bytes) -> Iterator[tuple[str, Iterable[Iterable[object]]]]:
    """Row by row, so that a cell in a sheet's far corner costs no more than any other."""
    with ZipFile(BytesIO(data)) as archive:  # which unpacks no more than a part says that it holds
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal(TOO_LARGE)
    with closing(openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            yield sheet.title, sheet.iter_rows(values_only=True)


def _within_limits(
    sheets: Iterable[tuple[str, Iterable[Iterable[object]]]], on_progress: Callable[[list[Row]], None]
) -> list[Sheet]:
    read, cost, filled = [], 0.0, 0
    for name, lines in sheets:
        rows = []
        for number, line in enumerate(map(tuple, lines), 1):
            cells = {
                column: text
                for column, value in enumerate(line)
                if value not in (None, "") and (text := _text(value))
            }
            cost += len(cells) + BLANK_CELL * (1 + len(line) - len(cells))
            filled += bool(cells)
            if cost > MOST_CELLS or filled > MOST_ROWS:
                raise Refusal(TOO_LARGE)
            if cells:
                rows.append(Row(number, cells))
                if not len(rows) % PROGRESS_ROWS:
                    on_progress(rows)
        read.append(Sheet(name, rows, name))
    return read if len(read) != 1 else [read[0]._replace(name="")]


def _text(value: object) -> str:
    if isinstance(value, float):  # a formula may give 27.299999999999997
        return f"{value:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    return str(value).strip()[:300]
