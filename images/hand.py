"""One player's tiles, large: their own hand, or a winning one."""

from dataclasses import dataclass
from functools import lru_cache

from engine.tiles import KIND, SUITED, suit_of
from images.layout import MARGIN, WIDTH, Group, Rows, write
from images.palette import FELT, GOLD, SHADE, new_canvas
from images.png import Strip, stacked, to_strip

_ROW_MARGIN = 12


@dataclass(frozen=True)
class HandPicture:
    standing: tuple[Group, ...]
    laid_down: tuple[Group, ...] = ()  # sets and flowers, drawn smaller
    title: str = ""
    grouped: bool = False  # the standing tiles are split into sets, with space between


def draw_hand(hand: HandPicture) -> bytes:
    if hand.grouped:
        standing = Rows(hand.standing, 70, gap=16)
    else:
        tiles = sum(hand.standing, ())
        size, most = (65, 10) if len(tiles) > 14 else (73, 9)
        standing = Rows(_two_rows(tiles, most), size, gap=WIDTH)
    strips = [_draw_title(hand.title)] if hand.title else []
    strips += [_draw_row(tuple(row), standing.size, standing.gap) for row in standing.wrapped]
    if any(hand.laid_down) or not strips:
        strips.append(_draw_laid_down(hand.laid_down, is_alone=not standing.wrapped))
    return stacked(strips)


def _draw_title(title: str) -> Strip:
    canvas = new_canvas(WIDTH, 56)
    write(canvas, title, MARGIN, 32, 34, GOLD, WIDTH - 2 * MARGIN)
    return to_strip(canvas)


@lru_cache(maxsize=4096)  # a draw or a discard often changes only one
def _draw_row(groups: tuple[Group, ...], size: int, gap: int) -> Strip:
    row = Rows(groups, size, gap, leading=_ROW_MARGIN)
    row.draw(canvas := new_canvas(WIDTH, row.height + _ROW_MARGIN), 0)
    return to_strip(canvas)


def _draw_laid_down(groups: tuple[Group, ...], is_alone: bool) -> Strip:
    """Under a hand they lie on a darker shelf, so that nobody takes them for tiles to discard."""
    size, gap, ground = (42, 8, FELT) if is_alone else (62, 18, SHADE)
    rows = Rows(groups, size, gap, leading=12)
    rows.draw(canvas := new_canvas(WIDTH, rows.height + MARGIN, ground), 0)
    return to_strip(canvas)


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
