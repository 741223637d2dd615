"""What everyone at the table can see: a band for each seat. A late board is about as tall as a first one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw

from images.layout import MARGIN, WIDTH, Group, Rows, put_tile, width_of, write
from images.palette import GOLD, INK, IVORY, MUTED, RED, SHADE, WHITE, new_canvas
from images.png import Strip, stacked, to_strip
from images.tiles import tile_height

_HEADING, _NAME_BAR, _TILE = 50, 58, 41
_RIVER_LEFT, _RIVER_GROUP = 152, 6
_FAN = 22  # how much shows of a flower that the next one covers


class SeatBand(Struct, frozen=True):
    wind: str
    name: str
    marks: tuple[str, ...]  # what matters to play, such as riichi
    score: str
    laid_down: tuple[Group, ...]
    river: Group
    flowers: Group = ()
    exposed: Group = ()  # standing tiles that are on show
    exposed_label: str = ""
    remark: str = ""  # about its player, such as away
    is_readers: bool = False


class BoardPicture(Struct, frozen=True):
    heading: str
    tiles_left: str
    seats: tuple[SeatBand, ...]
    displays: tuple[tuple[str, Group], ...] = ()  # tiles turned up in the wall, each lot with its label
    dice: tuple[int, ...] = ()
    deposits: int | None = None  # in a game that has them


def draw_board(board: BoardPicture) -> bytes:
    """A move changes a strip or two, and everyone at the table sees the same ones, so they are remembered."""
    displays = [
        _draw_display(label, tiles, None if number else board.deposits)
        for number, (label, tiles) in enumerate(board.displays)
    ]
    heading = _draw_heading(board.heading, board.tiles_left, board.dice)
    return stacked([heading, *displays, *chain.from_iterable(map(_draw_band, board.seats))])


@lru_cache(maxsize=1024)
def _draw_heading(heading: str, tiles_left: str, dice: tuple[int, ...]) -> Strip:
    canvas = new_canvas(WIDTH, _HEADING)
    right = WIDTH - MARGIN - width_of(tiles_left, 30)
    write(canvas, tiles_left, right, _HEADING // 2, 30, WHITE)
    for pips in reversed(dice):
        right -= 48
        _draw_die(canvas, right, pips)
    write(canvas, heading, MARGIN, _HEADING // 2, 30, WHITE, right - 2 * MARGIN)
    return to_strip(canvas)


@lru_cache(maxsize=512)
def _draw_display(label: str, tiles: Group, deposits: int | None) -> Strip:
    canvas = new_canvas(WIDTH, tile_height(_TILE) + 6)
    left = write(canvas, label, MARGIN, canvas.height // 2 - 4, 26, MUTED, 230) + 12
    for place, laid in enumerate(tiles):
        put_tile(canvas, laid, _TILE, left + place * (_TILE + 2), canvas.height - 6)
    if deposits is not None:
        _draw_deposits(canvas, deposits)
    return to_strip(canvas)


def _draw_die(canvas: Image.Image, left: int, pips: int) -> None:
    draw = ImageDraw.Draw(canvas)
    draw.rounded_rectangle((left - 4, 4, left + 38, 46), 8, IVORY)
    opposite_pairs = [(-11, -11), (11, -11), (11, 0)][: pips // 2]
    for x, y in [*opposite_pairs, *((-x, -y) for x, y in opposite_pairs), *[(0, 0)] * (pips % 2)]:
        draw.circle((left + 17 + x, 25 + y), 8 if pips == 1 else 4.5, RED if pips in (1, 4) else INK)


def _draw_deposits(strip: Image.Image, count: int) -> None:
    """A stick with one large dot, as a real one has."""
    draw, left, middle = ImageDraw.Draw(strip), WIDTH - 166, strip.height // 2 - 4
    draw.rounded_rectangle((left, middle - 10, left + 92, middle + 10), 6, IVORY)
    draw.circle((left + 46, middle), 6, RED)
    write(strip, f"×{count}", left + 100, middle, 28, WHITE)


def _draw_band(seat: SeatBand) -> tuple[Strip, Strip]:
    shelf = _draw_shelf(replace(seat, score="", marks=(), remark="", river=()))
    return shelf, _draw_river(seat.river, seat.score, seat.marks, seat.remark)


@lru_cache(maxsize=4096)
def _draw_shelf(seat: SeatBand) -> Strip:
    """Its name, and the tiles that it has laid down or shown."""
    fan = min(_FAN, 10 * _FAN // max(len(seat.flowers), 1))
    flowers = fan * (len(seat.flowers) - 1) + _TILE + 10 if seat.flowers else 0
    name_room, sets = _share_line(seat, WIDTH - MARGIN - flowers)
    is_beside = sets.left > MARGIN
    exposed = Rows([seat.exposed], _TILE, gap=0, leading=34)
    shelf = new_canvas(WIDTH, _NAME_BAR + sets.height * (not is_beside) + exposed.height, SHADE)
    draw, middle = ImageDraw.Draw(shelf), _NAME_BAR // 2 + 1
    draw.rounded_rectangle((MARGIN, 11, MARGIN + 38, 49), 7, GOLD if seat.is_readers else IVORY)
    write(shelf, seat.wind, MARGIN + 20 - width_of(seat.wind, 28) // 2, middle, 28, INK)
    write(shelf, seat.name, MARGIN + 48, middle, 28, GOLD if seat.is_readers else WHITE, name_room)
    sets.draw(shelf, _NAME_BAR - sets.height if is_beside else _NAME_BAR - 2)
    for place, laid in enumerate(seat.flowers):
        left = WIDTH - MARGIN - flowers + 10 + fan * place
        draw.line((left - 1, 0, left - 1, _NAME_BAR), SHADE, 2)
        put_tile(shelf, laid, _TILE, left, _NAME_BAR)
    if seat.exposed:
        write(shelf, seat.exposed_label, MARGIN, shelf.height - exposed.height + 16, 26, MUTED)
        exposed.draw(shelf, shelf.height - exposed.height)
    return to_strip(shelf)


@lru_cache(maxsize=2048)
def _draw_river(tiles: Group, score: str, marks: tuple[str, ...], remark: str) -> Strip:
    river = Rows(list(_in_sixes(tiles)), _TILE, gap=14, leading=4, left=_RIVER_LEFT)
    lines = [line for mark in marks for line in _lines_of(mark)]
    notes = 36 * (1 + len(lines) + bool(remark)) + 4
    canvas = new_canvas(WIDTH, max(river.height, 2 * (tile_height(_TILE) + 4), notes) + 8)
    draw, room, middle = ImageDraw.Draw(canvas), _RIVER_LEFT - MARGIN - 8, 24
    draw.rectangle((0, 0, WIDTH, 2), SHADE)
    write(canvas, score, MARGIN, middle, 28 if width_of(score, 28) <= room else 23, WHITE, room)
    for line in lines:
        middle += 36
        draw.rectangle((MARGIN - 6, middle - 18, _RIVER_LEFT - 8, middle + 18), RED)
        write(canvas, line, MARGIN - 2, middle, 26 if width_of(line, 26) <= room else 23, IVORY, room)
    if remark:
        write(canvas, remark, MARGIN, middle + 36, 26, MUTED, room)
    river.draw(canvas, 2)
    return to_strip(canvas)


def _share_line(seat: SeatBand, right: int) -> tuple[int, Rows]:
    """The room for the name, and the sets: beside it if both can shrink enough, or else below."""
    whole_name = width_of(seat.name, 28)
    for name_room, size in ((whole_name, _TILE), (170, _TILE), (170, 35), (110, 35), (110, 30)):
        length = Rows(seat.laid_down, size, gap=10).length
        if MARGIN + 56 + min(name_room, whole_name) + length <= right:
            return right - length - MARGIN - 56, Rows(seat.laid_down, size, 10, 0, right - length)
    return right - MARGIN - 56, Rows(seat.laid_down, _TILE, gap=10, leading=2)


def _in_sixes(river: Group) -> Iterator[Group]:
    return (river[start : start + _RIVER_GROUP] for start in range(0, len(river), _RIVER_GROUP))


def _lines_of(mark: str) -> list[str]:
    return mark.split(maxsplit=1) if width_of(mark, 26) > _RIVER_LEFT - MARGIN - 8 else [mark]
