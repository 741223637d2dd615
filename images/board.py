"""What everyone at the table can see: a band for each seat, East at the top."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from images.layout import MARGIN, WIDTH, Group, Rows, lettering, put_tile, write
from images.palette import INK, IVORY, MUTED, RED, SHADE, WHITE, new_canvas, to_png
from images.tiles import tile_height

_HEADING, _NAME_BAR, _TILE = 56, 46, 51


@dataclass(frozen=True)
class SeatBand:
    wind: str
    name: str
    marks: tuple[str, ...]  # short, such as riichi or away
    score: str
    laid_down: tuple[Group, ...]
    river: Group
    exposed: Group = ()  # standing tiles that are on show
    exposed_label: str = ""


@dataclass(frozen=True)
class BoardPicture:
    heading: str
    tiles_left: str
    seats: tuple[SeatBand, ...]
    displays: tuple[tuple[str, Group], ...] = ()  # tiles turned up in the wall, each lot with its label
    dice: tuple[int, ...] = ()
    sticks: tuple[int, int] | None = None  # deposits and streak counters, in a game that has them


@lru_cache(maxsize=32)  # several people may be asked about one discard
def draw_board(board: BoardPicture) -> bytes:
    bands = [*_draw_displays(board), *map(_draw_band, board.seats)]
    canvas = new_canvas(WIDTH, _HEADING + sum(band.height for band in bands))
    right = WIDTH - MARGIN - lettering(board.tiles_left, 30).width
    write(canvas, board.tiles_left, right, _HEADING // 2, 30, WHITE)
    for pips in reversed(board.dice):
        right -= 48
        _draw_die(canvas, right, pips)
    write(canvas, board.heading, MARGIN, _HEADING // 2, 30, WHITE, right - 2 * MARGIN)
    top = _HEADING
    for band in bands:
        canvas.paste(band, (0, top))
        top += band.height
    return to_png(canvas)


def _draw_displays(board: BoardPicture) -> Iterator[Image.Image]:
    for number, (label, tiles) in enumerate(board.displays):
        strip = new_canvas(WIDTH, tile_height(_TILE) + 10)
        left = write(strip, label, MARGIN, strip.height // 2 - 4, 26, MUTED, 230) + 12
        for place, laid in enumerate(tiles):
            put_tile(strip, laid, _TILE, left + place * (_TILE + 2), strip.height - 10)
        if board.sticks and not number:
            _draw_sticks(strip, *board.sticks)
        yield strip


def _draw_die(canvas: Image.Image, left: int, pips: int) -> None:
    draw = ImageDraw.Draw(canvas)
    draw.rounded_rectangle((left - 4, 7, left + 38, 49), 8, IVORY)
    opposite_pairs = [(-11, -11), (11, -11), (11, 0)][: pips // 2]
    for x, y in [*opposite_pairs, *((-x, -y) for x, y in opposite_pairs), *[(0, 0)] * (pips % 2)]:
        draw.circle((left + 17 + x, 28 + y), 8 if pips == 1 else 4.5, RED if pips in (1, 4) else INK)


def _draw_sticks(strip: Image.Image, deposits: int, streak: int) -> None:
    """A deposit has one large dot and a streak counter eight small ones, as real sticks do."""
    draw, left = ImageDraw.Draw(strip), WIDTH - 176
    for middle, count in ((17, deposits), (53, streak)):
        draw.rounded_rectangle((left, middle - 10, left + 92, middle + 10), 6, IVORY)
        write(strip, f"×{count}", left + 100, middle, 28, WHITE)
    draw.circle((left + 46, 17), 6, RED)
    for dot in range(8):
        draw.circle((left + 28 + dot // 2 * 12, 49 + dot % 2 * 9), 3, INK)


def _draw_band(seat: SeatBand) -> Image.Image:
    laid_down = Rows(seat.laid_down, _TILE - 5, gap=12, leading=2)
    river = Rows([(laid,) for laid in seat.river], _TILE, gap=0, leading=10)
    exposed = Rows([seat.exposed], _TILE - 5, gap=0, leading=34)
    shelf = _NAME_BAR + laid_down.height + exposed.height + 8 * bool(laid_down.height or exposed.height)
    # An empty river keeps a row's height, so that the board does not jump at the first discards.
    band = new_canvas(WIDTH, shelf + max(river.height, 80) + 12)
    draw = ImageDraw.Draw(band)
    draw.rectangle((0, 0, WIDTH, shelf), SHADE)

    middle, colour = _NAME_BAR // 2, WHITE
    draw.rounded_rectangle((MARGIN, 5, MARGIN + 38, _NAME_BAR - 5), 7, IVORY)
    write(band, seat.wind, MARGIN + 20 - lettering(seat.wind, 28).width // 2, middle, 28, INK)
    left = MARGIN + 50
    right = WIDTH - MARGIN - lettering(seat.score, 30).width
    write(band, seat.score, right, middle, 30, colour)
    marks = [lettering(mark, 26, 440 // max(len(seat.marks), 2)) for mark in seat.marks]
    room = right - left - sum(mark.width + 26 for mark in marks) - 20
    left = write(band, seat.name, left, middle, 30, colour, room)
    for text, mark in zip(seat.marks, marks, strict=True):
        draw.rounded_rectangle((left + 10, 6, left + mark.width + 26, _NAME_BAR - 6), 9, RED)
        write(band, text, left + 18, middle, 26, IVORY, mark.width)
        left += mark.width + 26

    laid_down.draw(band, _NAME_BAR)
    if seat.exposed:
        write(band, seat.exposed_label, MARGIN, _NAME_BAR + laid_down.height + 16, 26, MUTED)
        exposed.draw(band, _NAME_BAR + laid_down.height)
    river.draw(band, shelf)
    return band
