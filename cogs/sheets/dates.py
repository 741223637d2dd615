"""Dates as people write them. Which part is the day is settled for a whole file, and never guessed."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from engine.text import Refusal, Text

NOON = 12 * 3600  # for a date with no time: in UTC, that is the same day nearly everywhere
FIRST_YEAR = 1971
_LANGUAGES = "en", "de", "fr", "es", "it", "nl", "pt"
_TIME = re.compile(
    r"(?:t|,|at)? ?(?P<half>午前|午後|上午|下午)? ?"
    r"(?<![0-9])(?P<hour>[0-9]{1,2})[:時时](?P<minute>[0-9]{2})分?"
    r"(?::(?P<second>[0-9]{2})(?:\.[0-9]+)?)? ?(?P<half2>[ap])?(?:\.?m\.?)? ?(?:z|utc|gmt)?"
    r"(?P<zone>[+-][0-9]{1,2}(?::?[0-9]{2})?)?(?: [a-z]{3,4})?$"
)
_FILLER = re.compile(r"\(.{1,9}\)|(?:星期|[周週]).|.曜日?|(?<=[0-9])(?:st|nd|rd|th)\b|\b(?:of|de)\b")
# Japan's eras, and Taiwan's years: no other year has three digits.
_ERA = re.compile(r"^(令和|平成|民[國国]|(?=1[0-9]{2}[-/.年])) ?([0-9]{1,3}|元)")
_YEAR_BEFORE = {"令和": 2018, "平成": 1988}


class Order(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


class Written(NamedTuple):
    parts: tuple[int, ...]  # three
    order: Order | None  # None if it does not say
    seconds: int = NOON

    def moment(self, order: Order) -> int | None:
        """Unix time, if that is a day."""
        part = dict(zip(self.order or order, self.parts, strict=True))
        year = part["y"] + 2000 * (part["y"] < 100)
        with suppress(ValueError):
            day = datetime(year, part["m"], part["d"], tzinfo=UTC)
            return int(day.timestamp()) + self.seconds if year >= FIRST_YEAR else None
        return None


@cache
def _words() -> dict[str, int]:
    """Each month's names with its number, and each weekday's with 0."""
    words = {"tues": 0, "thur": 0, "thurs": 0, "sept": 9}
    for names in (get_day_names, get_month_names):
        for language in _LANGUAGES:
            for width in ("abbreviated", "wide"):
                for number, name in names(width, locale=language).items():
                    words[name.casefold().rstrip(".")] = number * (names is get_month_names)
    return words


@lru_cache(maxsize=4096)
def read_date(text: str, or_number: bool = False) -> Written | None:
    """With `or_number`, also 20250109, a spreadsheet's count of days, and Unix time."""
    text, seconds = " ".join(unicodedata.normalize("NFKC", text).casefold().split()), NOON
    if or_number and re.fullmatch(r"[0-9]{5}(?:[.,][0-9]+)?|[0-9]{8}|[0-9]{10}", text):
        return _from_number(text)
    if clock := _TIME.search(text):
        text, seconds = text[: clock.start()], _seconds(clock)
    text = _FILLER.sub(" ", _ERA.sub(_western_year, text))
    numbers = re.findall(r"[0-9]+", text)
    words = [_words().get(word) for word in re.findall(r"[^\W0-9年月日号號]+", text)]
    months, parts = [word for word in words if word], tuple(map(int, numbers))
    if None in words or len(months) + len(numbers) != 3 or len(months) > 1 or max(map(len, numbers)) > 4:
        return None
    if months:
        day, year = parts[::-1] if len(numbers[0]) == 4 else parts
        return Written((year, months[0], day), Order.YEAR_FIRST, seconds)
    if len(numbers[1]) > 2 or 3 in map(len, numbers):
        return None
    return Written(parts, Order.YEAR_FIRST if len(numbers[0]) == 4 or "年" in text else None, seconds)


def _western_year(era: re.Match[str]) -> str:
    return str(_YEAR_BEFORE.get(era[1], 1911) + int(era[2].replace("元", "1")))


def _from_number(text: str) -> Written:
    if text.isdigit() and len(text) == 8:
        return Written((int(text[:4]), int(text[4:6]), int(text[6:])), Order.YEAR_FIRST)
    number = float(text.replace(",", "."))
    days, seconds = divmod(round(number if number > 1e6 else (number - 25569) * 86400), 86400)
    day = date(1970, 1, 1) + timedelta(days)
    return Written((day.year, day.month, day.day), Order.YEAR_FIRST, seconds)


def _seconds(clock: re.Match[str]) -> int:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if half := clock["half"] or clock["half2"]:
        hour = hour % 12 + 12 * (half in ("p", "午後", "下午"))
    if zone := re.fullmatch(r"([+-])([0-9]{1,2}?):?([0-9]{2})?", clock["zone"] or ""):
        minute -= int(f"{zone[1]}1") * (60 * int(zone[2]) + int(zone[3] or 0))
    return 3600 * hour + 60 * minute + second


def is_past(moment: int | None) -> bool:
    """Somewhere it may already be tomorrow."""
    return moment is not None and moment < datetime.now(UTC).timestamp() + 3 * NOON


def settle_order(dates: Mapping[Written, tuple[Text, str]]) -> Order:
    """Each date comes with where it is, and its text. One that fits no order is for the caller to refuse."""
    unsettled = [each for each in dates if not each.order and any(map(each.moment, Order))]
    fitting = list(Order)
    for written in unsettled:
        if not (fitting := [order for order in fitting if written.moment(order)]):
            where, text = dates[written]
            raise Refusal(
                Text(
                    '{where}: "{text}" has its day and month the other way round from earlier dates',
                    where=where,
                    text=text,
                )
            )

    def years(order: Order) -> int:
        return len({each.parts[order.index("y")] for each in unsettled})

    # In 25/01/09 either end may be the year, and it is the one that is past and changes less.
    year_last = [order for order in fitting if order is not Order.YEAR_FIRST]
    if year_last and Order.YEAR_FIRST in fitting:
        fitting = [
            order for order in fitting if all(is_past(each.moment(order)) for each in unsettled)
        ] or fitting
        fitting = [order for order in fitting if years(order) == min(map(years, fitting))]
    for written in unsettled:
        if len({written.moment(order) for order in fitting}) > 1:
            where, text = dates[written]
            raise Refusal(
                Text(
                    '{where}: "{text}" is ambiguous, as no date in the file shows which part is the month. '
                    "Import it again with the `order` option",
                    where=where,
                    text=text,
                )
            )
    return fitting[0]


def typed_date(text: str) -> int:
    """A date in a command's option."""
    written = read_date(text[:100], or_number=len(text) == 8)
    moments = {each for order in Order if written and (each := written.moment(order))}
    if len(moments) != 1:
        raise Refusal(Text('write "{text}" as year, month and day, such as 2026-03-14', text=text[:100]))
    if not is_past(moment := moments.pop()):
        raise Refusal(Text('"{text}" is in the future', text=text[:100]))
    return moment if moment % (2 * NOON) else moment + NOON


def iso_day(moment: int) -> str:
    return str(datetime.fromtimestamp(moment, UTC).date())
