"""Numbers and names, as people write them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

LONGEST_NAME = 32

_SAT_OUT = re.compile(r"[-−–—―ー－/／x×休]+")
_NUMBER = re.compile(r"([-+]?)([0-9.,]{1,26}(?:e[-+]?[0-9]{1,2})?)(-?)(?:pts?|p|点|點|分)?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_PLAIN = re.compile(r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?")
_SIGNS = str.maketrans({**dict.fromkeys("−–—‐▲△", "-"), **dict.fromkeys(" '’±)"), "(": "-"})


def tidy(text: str) -> str:
    """With single spaces, and nothing invisible but the joiner that some emojis and scripts need."""
    kept = (c for c in " ".join(text.split()) if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The same for two spellings of one name, whatever their case, width, spaces or last full stop."""
    folded = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return folded.rstrip(".") or folded


def is_sat_out(text: str) -> bool:
    return bool(_SAT_OUT.fullmatch(text.lower()))


@lru_cache(maxsize=16384)
def read_number(text: str) -> Decimal | None:
    """Three digits after a point or a comma are thousands: no score has three decimals."""
    if not (found := _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS))):
        return None
    before, digits, after = found.groups()
    if grouped := _GROUPED.fullmatch(digits):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    if not _PLAIN.fullmatch(digits) or (before and after):
        return None
    number = Decimal(before + after + digits.replace(",", "."))
    return round(number, 6) if abs(number) < 10**20 else None  # a formula may give 27.299999999999997


def shown(number: Decimal | int) -> str:
    return f"{Decimal(number).normalize():,f}"
