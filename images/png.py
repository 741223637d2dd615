"""A PNG made of strips that are compressed apart, so that one can serve in many pictures."""

from struct import pack
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from images.layout import WIDTH
from images.palette import palette_bytes

_ZLIB_HEADER, _LAST_BLOCK, _ADLER_MODULUS = b"\x78\x01", b"\x03\x00", 65521


class Strip(NamedTuple):
    height: int
    deflated: bytes
    adler: int  # the checksum of its rows


def to_strip(canvas: Image.Image) -> Strip:
    """ISA-L takes half the time of Pillow's encoder."""
    rows = canvas.crop((-1, 0, WIDTH, canvas.height)).tobytes()  # each begins with a zero, for no filter
    deflater = isal_zlib.compressobj(2, wbits=-15)
    deflated = deflater.compress(rows) + deflater.flush(isal_zlib.Z_SYNC_FLUSH)
    return Strip(canvas.height, deflated, isal_zlib.adler32(rows))


def to_png(canvas: Image.Image) -> bytes:
    return stacked([to_strip(canvas)])


def stacked(strips: list[Strip]) -> bytes:
    height = sum(strip.height for strip in strips)
    pixels = [_ZLIB_HEADER, *(strip.deflated for strip in strips), _LAST_BLOCK, _checksum(strips)]
    chunks = (
        (b"IHDR", pack(">IIBBBBB", WIDTH, height, 8, 3, 0, 0, 0)),  # a byte a pixel, from a palette
        (b"PLTE", palette_bytes()),
        (b"IDAT", b"".join(pixels)),
        (b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        pack(">I", len(data)) + name + data + pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks
    )


def _checksum(strips: list[Strip]) -> bytes:
    """Adler-32 is two running sums (RFC 1950), so that of the whole follows from those of its parts."""
    low, high = 1, 0
    for strip in strips:
        high += (strip.adler >> 16) + (low - 1) * strip.height * (WIDTH + 1)
        low += (strip.adler & 0xFFFF) - 1
    return pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)
