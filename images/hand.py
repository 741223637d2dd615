"""One player's tiles, large: their own hand, or a winning one."""

from dataclasses import dataclass

from PIL import ImageDraw

from engine.tiles import KIND, SUITED, suit_of
from images.layout import MARGIN, WIDTH, Group, Rows, write
from images.palette import GOLD, SHADE, new_canvas
from images.png import to_png


@dataclass(frozen=True)
class HandPicture:
    standing: tuple[Group, ...]
    laid_down: tuple[Group, ...] = ()  # sets and flowers, drawn smaller
    title: str = ""
    grouped: bool = False  # the standing tiles are split into sets, with space between


def draw_hand(hand: HandPicture) -> bytes:
    if hand.grouped:
        standing = Rows(hand.standing, 70, gap=16, leading=22)
    else:
        tiles = sum(hand.standing, ())
        size, most = (65, 10) if len(tiles) > 14 else (73, 9)
        standing = Rows(_two_rows(tiles, most), size, gap=WIDTH, leading=18)
    laid_down = Rows(hand.laid_down, 62 if hand.standing else 42, gap=18 if hand.standing else 8, leading=12)
    top = 52 if hand.title else 0
    has_shelf = bool(standing.height and laid_down.height)
    shelf = top + standing.height + MARGIN * has_shelf
    canvas = new_canvas(WIDTH, shelf + laid_down.height + MARGIN)
    if has_shelf:  # darker, as on the board, so that nobody takes these for tiles that could be discarded
        ImageDraw.Draw(canvas).rectangle((0, shelf, *canvas.size), SHADE)
    if hand.title:
        write(canvas, hand.title, MARGIN, 32, 34, GOLD, WIDTH - 2 * MARGIN)
    standing.draw(canvas, top)
    laid_down.draw(canvas, shelf)
    return to_png(canvas)


def _two_rows(tiles: Group, most: int) -> list[Group]:
    """It breaks between suits if it can, or else where it parts the fewest tiles that belong together."""
    held = [laid.tile for laid in tiles if not laid.marked]
    whole = len(held) + (len(held) % 3 == 1)  # with room for a draw, so that no tile moves when it comes
    if whole <= most:
        return [tiles]

    def harm(at: int) -> tuple[int, int]:
        before, after = held[at - 1 : at + 1]
        closeness = (
            3 - min(abs(KIND[after] - KIND[before]), 3) if KIND[after] in SUITED or after == before else 0
        )
        return (suit_of(before) == suit_of(after)) * (1 + closeness), abs(2 * at - whole)

    at = min(range(whole - most, min(most + 1, len(held))), key=harm, default=most)
    return [tiles[:at], tiles[at:]]
