"""One player's tiles, large: their own hand, or a winning one."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import ImageDraw

from images.layout import MARGIN, WIDTH, Group, Rows, write
from images.palette import GOLD, SHADE, new_canvas, to_png


@dataclass(frozen=True)
class HandPicture:
    standing: tuple[Group, ...]
    laid_down: tuple[Group, ...] = ()  # sets and flowers, drawn smaller
    title: str = ""
    grouped: bool = False  # the standing tiles are split into sets, with space between


@lru_cache(maxsize=32)
def draw_hand(hand: HandPicture) -> bytes:
    # Each size keeps a hand to two rows: of three sets, of nine tiles where 17 are held, or else of eight.
    size = 70 if hand.grouped else 74 if len(hand.standing) > 14 else 82
    standing = Rows(hand.standing, size, gap=16 * hand.grouped, leading=22)
    laid_down = Rows(hand.laid_down, 62, gap=18, leading=12)
    top = 52 if hand.title else 4
    has_shelf = bool(standing.height and laid_down.height)
    shelf = top + standing.height + MARGIN * has_shelf
    canvas = new_canvas(WIDTH, shelf + laid_down.height + MARGIN + 4)
    if has_shelf:  # darker, as on the board, so that nobody takes these for tiles that could be discarded
        ImageDraw.Draw(canvas).rectangle((0, shelf, *canvas.size), SHADE)
    write(canvas, hand.title, MARGIN, 32, 34, GOLD, WIDTH - 2 * MARGIN)
    standing.draw(canvas, top)
    laid_down.draw(canvas, shelf)
    return to_png(canvas)
