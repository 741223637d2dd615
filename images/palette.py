"""The colours, and the one fixed palette in which every picture is saved."""

from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

FELT = (22, 84, 66)
SHADE = (14, 60, 47)
IVORY = (252, 249, 238)
EDGE = (205, 196, 170)
BACK = (226, 150, 52)
INK = (28, 30, 38)
RED = (198, 32, 38)
GREEN = (14, 120, 62)
BLUE = (26, 66, 156)
PINK = (228, 92, 138)
PURPLE = (124, 68, 168)
BROWN = (112, 70, 40)
GOLD = (255, 208, 64)
WHITE = (255, 255, 255)
MUTED = (168, 200, 186)

# Smooth edges are blends of two colours that touch, so the palette holds steps between each such pair.
_BLENDS = [
    *((IVORY, colour) for colour in (INK, RED, GREEN, BLUE, PINK, PURPLE, BROWN, BACK, FELT, EDGE, GOLD)),
    *((ground, colour) for ground in (FELT, SHADE) for colour in (WHITE, GOLD, MUTED, BACK, EDGE)),
    *((EDGE, colour) for colour in (INK, RED, GREEN, BLUE)),
    *((GOLD, INK), (RED, GREEN), (RED, BLUE), (GREEN, BLUE), (BACK, BROWN), (FELT, SHADE), (GOLD, RED)),
]
_STEPS = 4  # more look no smoother, and make a larger file


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


@cache
def _colours() -> list[Colour]:
    return list(dict.fromkeys(blend(*pair, step / _STEPS) for pair in _BLENDS for step in range(_STEPS + 1)))


@cache
def palette_bytes() -> bytes:
    return bytes(channel for colour in _colours() for channel in colour)


@cache
def _palette() -> Image.Image:
    return new_canvas(1, 1)


def in_palette(picture: Image.Image) -> Image.Image:
    return picture.quantize(palette=_palette(), dither=Image.Dither.NONE)


def new_canvas(width: int, height: int, colour: Colour = FELT) -> Image.Image:
    """Pictures are put together in the palette, from pieces that were brought into it once."""
    canvas = Image.new("P", (width, height), _places()[colour])
    canvas.putpalette(palette_bytes())
    assert canvas.palette
    canvas.palette.colors = _places()  # which Pillow would work out again for every canvas
    return canvas


@cache
def _places() -> dict[tuple[int, ...], int]:
    return {colour: place for place, colour in enumerate(_colours())}


def colour_at(canvas: Image.Image, place: tuple[int, int]) -> Colour:
    index = canvas.getpixel(place)
    assert isinstance(index, int)
    return _colours()[index]
