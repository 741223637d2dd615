"""A page of a leaderboard, a chart of points, and a round's draw."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from images.layout import MARGIN, WIDTH, width_of, write
from images.palette import FELT, GOLD, MUTED, SHADE, WHITE, Colour, in_palette, new_canvas
from images.png import to_png

_ROW = 58
_SMOOTH = 2  # the chart's line is drawn this much larger, and shrunk


@dataclass(frozen=True)
class Rank:
    place: str
    name: str
    games: str
    worth: str
    is_reader: bool = False


@dataclass(frozen=True)
class LeaderboardPicture:
    headings: Rank
    ranks: tuple[Rank, ...]


@dataclass(frozen=True)
class ChartPicture:
    title: str
    values: tuple[int, ...]
    highest: str
    lowest: str


@dataclass(frozen=True)
class DrawnTable:
    number: str
    names: tuple[str, ...]  # from East


@dataclass(frozen=True)
class DrawPicture:
    winds: tuple[str, ...]  # a letter for each
    tables: tuple[DrawnTable, ...]


def draw_tables(picture: DrawPicture) -> bytes:
    height = 2 * _ROW - 4
    canvas = new_canvas(WIDTH, height * len(picture.tables))
    for index, table in enumerate(picture.tables):
        top = index * height
        ImageDraw.Draw(canvas).rectangle((0, top, WIDTH - 1, top + height - 1), FELT if index % 2 else SHADE)
        write(canvas, table.number, 44 - width_of(table.number, 48) // 2, top + height // 2, 48, GOLD)
        for seat, name in enumerate(table.names):
            left, middle = 96 + 310 * (seat % 2), top + 32 + 48 * (seat // 2)
            write(canvas, picture.winds[seat], left, middle, 26, MUTED)
            write(canvas, name, left + 36, middle, 32, WHITE, 264)
    return to_png(canvas)


def draw_leaderboard(board: LeaderboardPicture) -> bytes:
    canvas = new_canvas(WIDTH, _ROW * (len(board.ranks) + 1))
    draw = ImageDraw.Draw(canvas)
    _draw_rank(canvas, board.headings, _ROW // 2, 26, MUTED)
    for number, rank in enumerate(board.ranks, 1):
        box = (0, number * _ROW, WIDTH - 1, (number + 1) * _ROW - 1)
        draw.rectangle(box, SHADE if number % 2 else FELT, GOLD if rank.is_reader else None, 3)
        _draw_rank(canvas, rank, number * _ROW + _ROW // 2, 32, GOLD if rank.is_reader else WHITE)
    return to_png(canvas)


def _draw_rank(canvas: Image.Image, rank: Rank, middle: int, size: int, colour: Colour) -> None:
    for text, right in ((rank.place, 86), (rank.games, 516), (rank.worth, WIDTH - MARGIN)):
        write(canvas, text, right - width_of(text, size), middle, size, colour)
    write(canvas, rank.name, 104, middle, size, colour, 330)


def draw_chart(chart: ChartPicture) -> bytes:
    values = (0, *chart.values)
    low, span = min(values), max(max(values) - min(values), 1)
    left = MARGIN + max(width_of(label, 26) for label in (chart.highest, chart.lowest)) + 12
    top, bottom, right = 76, 330, WIDTH - 2 * MARGIN

    def height(value: int) -> float:
        return bottom - (value - low) / span * (bottom - top)

    large = Image.new("RGB", (WIDTH * _SMOOTH, 356 * _SMOOTH), FELT)
    draw = ImageDraw.Draw(large)
    draw.line(
        [(left * _SMOOTH, height(0) * _SMOOTH), (right * _SMOOTH, height(0) * _SMOOTH)], MUTED, 2 * _SMOOTH
    )
    step = (right - left) / (len(values) - 1)
    points = [((left + n * step) * _SMOOTH, height(value) * _SMOOTH) for n, value in enumerate(values)]
    draw.line(points, GOLD, 4 * _SMOOTH)
    draw.circle(points[-1], 8 * _SMOOTH, GOLD)
    canvas = in_palette(large.reduce(_SMOOTH))
    write(canvas, chart.title, MARGIN, 30, 30, WHITE)
    if any(values):
        write(canvas, chart.highest, MARGIN, top, 26, MUTED)
    write(canvas, chart.lowest, MARGIN, bottom, 26, MUTED)
    return to_png(canvas)
