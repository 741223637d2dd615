"""The engraving on each suited tile and honour."""

from math import atan2, degrees

from PIL import Image

from engine.tiles import ANIMALS, FLOWERS, HONOURS, KIND, RED_FIVES, Tile, rank_of, suit_of
from images.animals import draw_animal
from images.flowers import draw_flower
from images.palette import BACK, BLUE, BROWN, GREEN, INK, IVORY, RED, Colour
from images.pen import Pen, Point, around

_INKS = {"r": RED, "g": GREEN, "b": BLUE}


def _grid(across: tuple[float, ...], down: tuple[float, ...]) -> list[Point]:
    return [(x, y) for y in down for x in across]


# For each number: the dots' radius, their centres, and a colour for each.
_DOTS: dict[int, tuple[float, list[Point], str]] = {
    2: (27, _grid((50,), (33, 97)), "gb"),
    3: (21, [(23, 24), (50, 65), (77, 106)], "brg"),
    4: (22, _grid((25, 75), (33, 97)), "bggb"),
    5: (20, [*_grid((22, 78), (25, 105)), (50, 65)], "bggbr"),
    6: (18.5, _grid((28, 72), (20, 70, 110)), "ggrrrr"),
    7: (15.5, [(17, 16), (50, 28), (83, 40), *_grid((30, 70), (79, 113))], "gggrrrr"),
    8: (15.5, _grid((30, 70), (16, 48.7, 81.3, 114)), "bbbbbbbb"),
    9: (16, _grid((16.5, 50, 83.5), (22, 65, 108)), "bbbrrrggg"),
}
# For each number: the sticks' length, their centres, and a colour for each.
_STICKS: dict[int, tuple[float, list[Point], str]] = {
    2: (54, _grid((50,), (32, 98)), "gg"),
    3: (54, [(50, 32), (24, 98), (76, 98)], "ggg"),
    4: (54, _grid((26, 74), (32, 98)), "gggg"),
    5: (54, [*_grid((17, 83), (32, 98)), (50, 65)], "ggggr"),
    6: (54, _grid((17, 50, 83), (32, 98)), "gggggg"),
    7: (33, [(50, 21), *_grid((17, 50, 83), (65, 109))], "rgggggg"),
    9: (33, _grid((17, 50, 83), (21, 65, 109)), "grggrggrg"),
}


def face(tile: Tile) -> Image.Image:
    pen = Pen()
    if tile in FLOWERS:
        draw_flower(pen, tile - FLOWERS[0])
    elif tile in ANIMALS:
        draw_animal(pen, tile - ANIMALS[0])
    elif tile in HONOURS:
        _honour(pen, tile - HONOURS[0])
    else:
        (_characters, _dots, _bamboo)[suit_of(tile)](
            pen, rank_of(KIND[tile]), RED if tile in RED_FIVES else None
        )
    return pen.image


def _characters(pen: Pen, number: int, only: Colour | None) -> None:
    pen.character((50, 30), "一二三四伍六七八九"[number - 1], 62, only or INK)
    pen.character((50, 95), "萬", 70, RED)


def _dots(pen: Pen, number: int, only: Colour | None) -> None:
    if number == 1:
        _great_dot(pen)
        return
    radius, centres, inks = _DOTS[number]
    for centre, ink in zip(centres, inks, strict=True):
        colour = only or _INKS[ink]
        for share, fill in ((1, colour), (0.72, IVORY), (0.58, colour), (0.17, IVORY)):
            pen.disc(centre, radius * share, fill)


def _great_dot(pen: Pen) -> None:
    centre = (50, 65)
    pen.disc(centre, 48, GREEN)
    for angle in range(0, 360, 20):
        pen.disc(around(centre, 40, angle), 3.6, IVORY)
    for radius, colour in ((32, IVORY), (29, BLUE), (25, IVORY), (22, RED)):
        pen.disc(centre, radius, colour)
    for angle in range(0, 360, 45):
        pen.leaf(around(centre, 5, angle), around(centre, 19, angle), 6, IVORY)


def _bamboo(pen: Pen, number: int, only: Colour | None) -> None:
    if number == 1:
        _bird(pen)
    elif number == 8:
        for outer, inner in ((6, 58), (124, 72)):
            for side in (11, 89):
                _stick(pen, (side, outer), (side, inner), GREEN, 10)
                _stick(pen, (50, (2 * outer + inner) / 3), (side + (50 - side) / 4, inner), GREEN, 10)
    else:
        length, centres, inks = _STICKS[number]
        for (x, y), ink in zip(centres, inks, strict=True):
            _stick(pen, (x, y - length / 2), (x, y + length / 2), only or _INKS[ink], 14)


def _stick(pen: Pen, start: Point, end: Point, colour: Colour, width: float) -> None:
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    pen.line([around(start, width / 3, angle), around(end, -width / 3, angle)], width, colour)
    pen.line([around(start, 5, angle), around(end, -5, angle)], width / 6, IVORY)
    for joint in (start, middle, end):
        pen.line(
            [around(joint, width / 2, angle + 90), around(joint, width / 2, angle - 90)], width / 2, colour
        )


def _bird(pen: Pen) -> None:
    pen.stem((6, 101), (50, 92), (92, 84), 5, BROWN)
    pen.leaf((14, 100), (4, 122), 9, GREEN, 0.15)
    pen.leaf((16, 100), (30, 122), 9, GREEN, -0.15)
    for tip, colour in (((97, 112), GREEN), ((62, 129), GREEN), ((84, 128), BLUE)):
        pen.leaf((56, 68), tip, 13, colour, -0.12)
        eye = (tip[0] + (56 - tip[0]) * 0.26 + 2, tip[1] + (68 - tip[1]) * 0.26 - 1)
        pen.disc(eye, 4.4, IVORY)
        pen.disc(eye, 2.8, RED)
    for hip, foot in (((40, 76), (34, 94)), ((48, 78), (46, 92))):
        pen.line([hip, foot], 2.6, RED)
    pen.leaf((32, 24), (66, 88), 42, GREEN, 0.2)
    pen.leaf((23, 38), (48, 80), 13, RED, 0.25)
    pen.leaf((40, 42), (86, 76), 24, IVORY, -0.12)
    pen.leaf((42, 43), (85, 75), 19, BLUE, -0.12)
    for drop in (0, 6):
        pen.stem((50, 48 + drop), (62, 51 + drop), (72, 64 + drop / 2), 1.4, IVORY)
    for tip in ((44, 1), (54, 6), (58, 16)):
        pen.leaf((36, 20), tip, 6, RED, -0.15)
    pen.polygon([(23, 21), (5, 29), (24, 33)], BACK)
    pen.disc((33, 27), 13, GREEN)
    pen.disc((30, 25), 4.6, IVORY)
    pen.disc((29.5, 25), 2.4, INK)


def _honour(pen: Pen, index: int) -> None:
    if index == 4:
        pen.frame((10, 8, 90, 122), 7, BLUE)
        pen.frame((22, 20, 78, 110), 3, BLUE)
    else:
        pen.character((50, 63), "東南西北白發中"[index], 98, {5: GREEN, 6: RED}.get(index, INK))
