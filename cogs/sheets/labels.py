"""Rows and tables whose numbers add up like a game's, and whose labels say that they are something else."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from cogs.sheets import headings as words
from cogs.sheets.blocks import Block, Column
from cogs.sheets.cells import fold, read_number
from cogs.sheets.files import Row
from engine.text import Refusal, Text

_BESIDE = words.SCORE, words.PERIOD, words.OTHER, words.RESULT


def is_totals(block: Block, row: Row, names: Collection[str] = ()) -> bool:
    """A note may well begin with `total`, so only a row's label may say more than that."""
    labels = (block.date_column or block.columns[0]).index, block.columns[0].index
    return any(
        index in labels or words.is_only(heading, words.TOTAL, words.SCORE)
        for index, text in _texts(row, names)
        if words.TOTAL.search(heading := words.plain(text))
        and (index not in block.notes or len(row.cells) == 1)
    )


def is_no_game(block: Block, row: Row, names: Collection[str] = ()) -> bool:
    """It is void, or is carried over, or counts chips or money. A player may be called Chip or Cash."""
    return any(
        _says_no_game(text, index in block.labels, index in block.notes) for index, text in _texts(row, names)
    )


def _texts(row: Row, names: Collection[str]) -> Iterator[tuple[int, str]]:
    return (each for each in row.cells.items() if each[1] not in names and read_number(each[1]) is None)


@lru_cache(maxsize=4096)
def _says_no_game(text: str, is_label: bool, is_note: bool) -> bool:
    kinds = [words.CHIPS] * (not is_note) + [words.MONEY, words.BALANCE] * is_label
    return bool(words.NOT_PLAYED.match(fold(text))) or _is_just(text, *kinds)


def _is_just(text: str, *kinds: re.Pattern[str]) -> bool:
    label = re.sub("[0-9]+年?", "", words.plain(text)).strip()
    return any(kind.search(label) for kind in kinds) and words.is_only(label, *kinds, *_BESIDE)


def in_place_of_number(block: Block, row: Row) -> Iterator[tuple[Column, str]]:
    """Words, where other rows have their game's number."""
    for column in block.numbering:
        if (text := row.cells.get(column.index, "")) and read_number(text) is None:
            yield column, text


def refuse_unknown_label(block: Block, row: Row) -> None:
    for column, text in in_place_of_number(block, row):
        rest = words.GAME.sub("", words.STAGE.sub("", words.plain(text)))
        if sum(map(str.isalpha, rest)) > 2 * any(map(str.isdigit, rest)):  # 3a is a number
            raise Refusal(
                Text(
                    '"{text}" stands where other rows have a number, in column {column}. '
                    "If this is a game, number it; if not, delete it",
                    text=text[:40],
                    column=column.label.removesuffix(": "),
                )
            )


def other_title(block: Block) -> str | None:
    """Its title or its tab's name, if that says that it holds totals or money."""
    kinds = words.RUNNING, words.TOTAL, words.SUMMARY, words.MONEY, words.CHIPS
    for title in (*block.titles, block.sheet.title):
        is_remark = len(words.plain(title).split()) > 5
        if words.RUNNING.search(words.plain(title)) and not is_remark:
            return title
    # A club's name may stand over its games, and say anything; and `Total: 12` is no title.
    for title in block.titles:
        if _is_just(title, *kinds) and not re.search("[:：$€£¥]", title):
            return title
    tab = words.plain(block.sheet.name)
    is_other = any(kind.search(tab) for kind in kinds) and not words.GAME.search(tab)
    return block.sheet.name if is_other or words.is_only(tab, words.PERIOD) else None
