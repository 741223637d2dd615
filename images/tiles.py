"""Whole tiles, drawn large once and shrunk to each size that is used."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from engine.tiles import ANIMALS, FLOWERS, HIDDEN, HONOURS, KIND, RED_FIVES, SUITED, Tile, rank_of, suit_of
from images.faces import face
from images.fonts import LABELS, font
from images.palette import BACK, BLUE, BROWN, EDGE, GOLD, GREEN, INK, IVORY, RED, Colour, blend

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
    """It is shown at about 22 px, so it is square, and has only a large number and a mark for its suit."""
    image = Image.new("RGBA", (512, 512))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((8, 0, 503, 511), 70, IVORY)
    if KIND[tile] not in SUITED:
        image.alpha_composite(face(tile).resize((380, 494), Image.Resampling.LANCZOS), (66, 9))
    else:
        # On a stripe of its own, or a stick of bamboo would read as a second digit.
        stripe, (index, colour) = (RED, BLUE, GREEN)[suit_of(tile)], _index(tile)
        draw.rounded_rectangle((290, 0, 503, 511), 70, stripe, corners=(False, True, True, False))
        draw.text((152, 430), index, colour if tile in RED_FIVES else INK, font(LABELS, 470), anchor="ms")
        if suit_of(tile) == 0:
            draw.text((396, 250), "萬", IVORY, font(LABELS, 205), anchor="mm")
        elif suit_of(tile) == 1:
            draw.circle((396, 256), 86, outline=IVORY, width=36)
            draw.circle((396, 256), 22, IVORY)
        else:
            for top in (70, 266):
                draw.rounded_rectangle((362, top, 430, top + 176), 30, IVORY)
        if tile in RED_FIVES:
            draw.regular_polygon((396, 70, 56), 4, rotation=45, fill=GOLD)
    draw.rounded_rectangle((8, 0, 503, 511), 70, outline=EDGE, width=12)  # for a light theme
    file = BytesIO()
    image.reduce(4).save(file, "PNG")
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
    if tile in ANIMALS:  # they have no number, so the picture takes the whole face
        image.alpha_composite(face(tile), (40, 50))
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
