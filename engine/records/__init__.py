"""Game records: the project's own, MJAI and Botzone's."""

import gzip
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO

from engine.records import botzone, mjai, own
from engine.text import Refusal, Text

MOST_BYTES = 20_000_000


def files(record: own.MatchRecord) -> dict[str, bytes]:
    """A match in each format that can hold it, by file ending."""
    written = {".json": own.write(record)}
    if record.rules in mjai.RULES.values():
        with suppress(Refusal):  # MJAI is written by playing the match again, which today's rules may not
            written[".mjai.jsonl"] = mjai.write(record)
    return written


def replay(data: bytes, house: Mapping[str, str]) -> int:
    """The number of hands checked. Raises Mismatch if the record disagrees, or Refusal if unreadable."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MOST_BYTES + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise Refusal(Text("the gzip file is cut off or damaged")) from None
    if len(data) > MOST_BYTES:
        raise Refusal(Text("a record may be at most {most} MB", most=MOST_BYTES // 1_000_000))
    text = data.decode("utf-8-sig", errors="replace")
    for reader in (mjai, own, botzone):
        if reader.recognises(text.lstrip()):
            return int(reader.replay(text, house))
    raise Refusal(Text("this is not one of this program's records, nor MJAI, nor Botzone's text"))
