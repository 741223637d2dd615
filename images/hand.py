"""One player's tiles, large: their own hand, or a winning one."""

from dataclasses import dataclass
from functools import lru_cache

from images.layout import MARGIN, WIDTH, Group, Rows, write
from images.palette import GOLD, new_canvas, to_png


@dataclass(frozen=True)
class HandPicture:
    standing: tuple[Group, ...]
    laid_down: tuple[Group, ...] = ()  # sets and flowers, drawn smaller
    title: str = ""
    grouped: bool = False  # the standing tiles are split into sets, with space between


@lru_cache(maxsize=32)
def draw_hand(hand: HandPicture) -> bytes:
    standing = Rows(hand.standing, 82, gap=22 if hand.grouped else 0, leading=22)
    laid_down = Rows(hand.laid_down, 62, gap=18, leading=16)
    top = 52 if hand.title else 4
    canvas = new_canvas(WIDTH, top + standing.height + laid_down.height + MARGIN + 4)
    write(canvas, hand.title, MARGIN, 32, 34, GOLD, WIDTH - 2 * MARGIN)
    standing.draw(canvas, top)
    laid_down.draw(canvas, top + standing.height)
    return to_png(canvas)
