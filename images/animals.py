"""The engraving on the four animals. Each hunter shares its ground's colour with its prey."""

from itertools import pairwise
from math import sin

from images.palette import BACK, BLUE, BROWN, EDGE, GOLD, GREEN, INK, IVORY, PINK, RED
from images.pen import Pen, around


def draw_animal(pen: Pen, index: int) -> None:
    pen.line([(10, 126), (90, 126)], 6, BLUE if index < 2 else GREEN)
    (_cat, _rat, _rooster, _centipede)[index](pen)


def _cat(pen: Pen) -> None:
    pen.stem((66, 114), (104, 112), (88, 70), 9, BACK)
    pen.disc((88, 70), 4.5, BROWN)
    pen.polygon([(30, 58), (62, 58), (75, 96), (17, 96)], BACK)
    for x in (36, 56):
        pen.disc((x, 100), 20, BACK)
    pen.leaf((46, 60), (46, 112), 17, IVORY)
    for side in (-1, 1):
        pen.polygon([(46 + 29 * side, 34), (46 + 28 * side, 2), (46 + 5 * side, 17)], BACK)
        pen.polygon([(46 + 24 * side, 24), (46 + 24 * side, 10), (46 + 13 * side, 18)], PINK)
        pen.disc((46 + 6 * side, 40), 25, BACK)
        pen.disc((46 + 9 * side, 115), 7, BROWN)
        pen.disc((46 + 9 * side, 115), 5.6, IVORY)
        for y in (84, 94, 104):
            pen.leaf((46 + 29 * side, y + 2), (46 + 15 * side, y - 3), 4.5, BROWN)
    for x in (39, 46, 53):
        pen.leaf((x, 15), (x, 29), 4, BROWN)
    for side in (-1, 1):
        pen.disc((46 + 13 * side, 38), 7, IVORY)
        pen.disc((46 + 13 * side, 38), 5.5, GREEN)
        pen.leaf((46 + 13 * side, 32), (46 + 13 * side, 44), 4.5, INK)
        pen.disc((46 + 5 * side, 54), 7, IVORY)
        for y in (46, 54, 62):
            pen.line([(46 + 15 * side, 53), (46 + 42 * side, y)], 1.5, INK)
    pen.polygon([(41, 47), (51, 47), (46, 53)], RED)


def _rat(pen: Pen) -> None:
    pen.stem((84, 98), (108, 60), (76, 40), 4.5, PINK)
    pen.stem((76, 40), (52, 24), (74, 8), 3.5, PINK)
    for hip, toe in (((40, 104), (26, 119)), ((72, 108), (56, 119))):
        pen.line([hip, (toe[0] + 10, toe[1]), toe], 4.5, PINK)
    pen.disc((64, 88), 26, INK)
    pen.disc((46, 88), 21, INK)
    pen.disc((22, 54), 11, INK)
    pen.polygon([(4, 88), (24, 62), (48, 66), (40, 98)], INK)
    pen.disc((46, 56), 16.5, IVORY)
    pen.disc((46, 56), 15, INK)
    pen.disc((46, 56), 10, PINK)
    pen.disc((22, 54), 6, PINK)
    pen.stem((78, 84), (58, 84), (62, 104), 1.8, EDGE)
    pen.disc((24, 77), 4.4, IVORY)
    pen.disc((23, 77), 2.2, INK)
    for tip in ((2, 104), (11, 108), (1, 70)):
        pen.line([(12, 88), tip], 1.4, INK)
    pen.disc((5.5, 88), 4.5, PINK)


def _rooster(pen: Pen) -> None:
    for tip, colour in (((84, 10), GREEN), ((98, 30), BLUE), ((99, 58), GREEN), ((97, 84), BLUE)):
        pen.leaf((62, 78), tip, 13, colour, -0.3)
    for x in (42, 56):
        pen.line([(x, 94), (x, 117), (x - 9, 121)], 3.6, BACK)
        pen.line([(x, 117), (x + 7, 121)], 3.2, BACK)
    pen.disc((47, 76), 26, RED)
    pen.polygon([(17, 30), (40, 26), (54, 56), (21, 76)], BACK)
    for tip in ((20, 80), (30, 78), (41, 73), (52, 66)):
        pen.leaf((30, 34), tip, 13, BACK)
    pen.leaf((38, 78), (80, 84), 23, IVORY, 0.12)
    pen.leaf((40, 78), (79, 84), 19, BROWN, 0.12)
    for centre in ((20, 13), (29, 9), (38, 14)):
        pen.disc(centre, 7, RED)
    pen.disc((28, 28), 13, BACK)
    pen.polygon([(17, 23), (2, 30), (17, 34)], GOLD)
    pen.leaf((17, 32), (14, 54), 10, RED)
    pen.disc((25, 26), 4.4, IVORY)
    pen.disc((24.5, 26), 2.5, INK)


def _centipede(pen: Pen) -> None:
    spine = [(50 + 20 * sin(0.62 * step - 1.2), 26 + 8.2 * step) for step in range(11)]
    for (ahead, _), (x, y) in pairwise(spine):
        lean = 3.6 * (ahead - x)
        for angle, knee in ((lean, 50), (lean + 180, -50)):
            joint = around((x, y), 17, angle)
            pen.line([(x, y), joint, around(joint, 7, angle + knee)], 2.8, BACK)
    for x, y in reversed(spine):
        pen.disc((x, y), 10.5, INK)
        pen.disc((x, y), 9, BROWN)
    x, y = spine[0]
    for side in (-1, 1):
        pen.stem((x + 4 * side, y - 6), (x + 8 * side, y - 26), (x + 24 * side, y - 21), 2.6, RED)
    pen.disc((x, y), 12, RED)
    for side in (-1, 1):
        pen.disc((x + 5 * side, y - 3), 3.6, IVORY)
        pen.disc((x + 5 * side, y - 3.5), 1.9, INK)
