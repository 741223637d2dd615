"""Whole tiles, drawn large once and shrunk to each size that is used."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from engine.tiles import FLOWERS, HIDDEN, HONOURS, RED_FIVES, Tile, rank_of, suit_of
from images.faces import face
from images.fonts import LABELS, font
from images.palette import BACK, BLUE, BROWN, EDGE, GREEN, INK, IVORY, RED, Colour, blend

_WIDTH, _HEIGHT = 480, 656
_SMALL = 70  # below this width the index takes more of the face, or a phone could not show it


def tile_height(width: int) -> int:
    return round(width * _HEIGHT / _WIDTH)


def sprite(tile: Tile, width: int) -> Image.Image:
    # A sharper filter would ring at each edge, which costs bytes in every picture.
    return _master(tile, width < _SMALL).resize((width, tile_height(width)), Image.Resampling.HAMMING)


@cache
def _master(tile: Tile, small: bool) -> Image.Image:
    """Kept at a third of the size that it is drawn, which is still twice the largest that is shown."""
    return _large(tile, small).reduce(3)


@cache
def emoji_png(tile: Tile) -> bytes:
    square = Image.new("RGBA", (128, 128))
    square.paste(_master(tile, small=True).resize((94, 128), Image.Resampling.LANCZOS), (17, 0))
    file = BytesIO()
    square.save(file, "PNG")
    return file.getvalue()


def _large(tile: Tile, small: bool) -> Image.Image:
    image = Image.new("RGBA", (_WIDTH, _HEIGHT))
    draw = ImageDraw.Draw(image)
    under, top = (IVORY, BACK) if tile == HIDDEN else (BACK, IVORY)
    for bottom, colour in ((_HEIGHT, under), (_HEIGHT - 20, EDGE), (_HEIGHT - 36, top)):
        draw.rounded_rectangle((0, 0, _WIDTH - 1, bottom - 1), 52, colour)
    if tile == HIDDEN:
        draw.rounded_rectangle(
            (56, 56, _WIDTH - 57, _HEIGHT - 93), 28, outline=blend(BACK, BROWN, 0.25), width=14
        )
        return image
    art_width, corner, index_size = (325, (135, 186), 250) if small else (360, (82, 134), 158)
    image.alpha_composite(
        face(tile).resize((art_width, round(art_width * 1.3)), Image.Resampling.BILINEAR), corner
    )
    index, colour = _index(tile)
    draw.text((22, 22 + index_size * 0.74), index, colour, font(LABELS, index_size), anchor="ls")
    if tile in RED_FIVES:
        # A mark of its own, for those who cannot tell red from green.
        draw.regular_polygon((_WIDTH - 76, 76, 54), 4, rotation=45, fill=RED)
    return image


def _index(tile: Tile) -> tuple[str, Colour]:
    if tile in FLOWERS:
        place = tile - FLOWERS[0]
        return str(place % 4 + 1), RED if place < 4 else BLUE
    if tile in HONOURS:
        place = tile - HONOURS[0]
        return ("E", "S", "W", "N", "Wh", "G", "R")[place], {4: BLUE, 5: GREEN, 6: RED}.get(place, INK)
    return str(rank_of(tile)), RED if tile in RED_FIVES else (INK, BLUE, GREEN)[suit_of(tile)]
