"""Setting out tiles and labels on the felt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from unicodedata import normalize

from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw

from engine.tiles import HIDDEN, Meld, Tile
from images.fonts import LABELS, font
from images.palette import EDGE, GOLD, INK, Colour, colour_at, in_palette
from images.pen import around
from images.tiles import sprite, tile_height

WIDTH = 720  # a phone shows about 300 px of it, so nothing to be read is under 26 px high
MARGIN = 14
_IS_INKED = [255 * (level > 15) for level in range(256)]


class Laid(Struct, frozen=True, gc=False):
    """A tile as it lies."""

    tile: Tile
    marked: bool = False  # framed, with a pointer: the drawn tile, the last discard, the winning tile
    sideways: bool = False
    wild: bool = False  # it carries a star
    dimmed: bool = False  # a discard of the tile just drawn


Group = tuple[Laid, ...]

shared_laid = cache(Laid)  # a busy bot holds hundreds of boards, made of the same few tiles


def lay(tiles: Iterable[Tile], wild: Tile | None = None) -> Group:
    return tuple(shared_laid(tile, wild=tile == wild) for tile in tiles)


def lay_meld(meld: Meld) -> Group:
    """A concealed kan shows its backs at each end, and a called tile lies on its side."""
    if meld.concealed:
        return lay([HIDDEN, *meld.tiles[:2], HIDDEN])
    called = -1 if meld.called is None else meld.tiles.index(meld.called)
    return tuple(shared_laid(tile, sideways=place == called) for place, tile in enumerate(meld.tiles))


@dataclass
class Rows:
    """Groups of tiles that run on like words, and wrap between one group and the next."""

    groups: Sequence[Group]
    size: int  # a tile's width
    gap: int  # between groups
    leading: int = 6  # between rows
    left: int = MARGIN

    def _width(self, laid: Laid) -> int:
        return (tile_height(self.size) if laid.sideways else self.size) + 2 + 10 * laid.marked

    def _pieces(self) -> Iterator[Group]:
        """A group too long for one row, such as many flowers, is broken."""
        most = max((WIDTH - MARGIN - self.left + 2) // (self.size + 2), 1)
        return (group[start : start + most] for group in self.groups for start in range(0, len(group), most))

    @cached_property
    def wrapped(self) -> list[list[Group]]:
        rows: list[list[Group]] = []
        room = 0
        for group in self._pieces():
            width = sum(map(self._width, group))
            if width > room:
                rows.append([])
                room = WIDTH - MARGIN - self.left + 2
            rows[-1].append(group)
            room -= width + self.gap
        return rows

    @property
    def length(self) -> int:
        """If it were all on one row."""
        widths = [sum(map(self._width, group)) for group in self.groups if group]
        return sum(widths) + self.gap * len(widths[1:])

    @property
    def height(self) -> int:
        return len(self.wrapped) * (tile_height(self.size) + self.leading)

    def draw(self, canvas: Image.Image, top: int) -> None:
        for number, row in enumerate(self.wrapped, 1):
            x, floor = self.left, top + number * (tile_height(self.size) + self.leading)
            for group in row:
                for laid in group:
                    put_tile(canvas, laid, self.size, x + 5 * laid.marked, floor)
                    x += self._width(laid)
                x += self.gap


@lru_cache(maxsize=2048)
def _tile_on(ground: Colour, tile: Tile, size: int, sideways: bool, dimmed: bool) -> Image.Image:
    image = sprite(tile, size).transpose(Image.Transpose.ROTATE_90) if sideways else sprite(tile, size)
    if dimmed:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, EDGE))
    return in_palette(Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB"))


def put_tile(canvas: Image.Image, laid: Laid, size: int, left: int, floor: int) -> None:
    ground = GOLD if laid.marked else colour_at(canvas, (left + size - 1, floor - 1))
    image = _tile_on(ground, laid.tile, size, laid.sideways, laid.dimmed)
    top, right = floor - image.height, left + image.width
    if laid.marked:
        ImageDraw.Draw(canvas).rounded_rectangle(
            (left - 6, top - 6, right + 5, floor + 5), size // 7 + 3, GOLD
        )
    canvas.paste(image, (left, top))
    if laid.wild:
        centre, reach = (left + size * 0.24, floor - size * 0.3), size * 0.24
        star = [around(centre, reach * (0.5 if point % 2 else 1), 36 * point - 90) for point in range(10)]
        ImageDraw.Draw(canvas).polygon(star, GOLD, outline=INK, width=2)
    if laid.marked:
        tip, reach = top + image.height * 0.3, size / 5 + 4  # from the side, so that it stays in its row
        corners = [(right + reach, tip - reach), (right + reach, tip + reach), (right - reach * 0.6, tip)]
        ImageDraw.Draw(canvas).polygon(corners, GOLD, outline=INK, width=3)


def write(
    canvas: Image.Image, text: str, left: int, middle: int, size: int, colour: Colour, room: int = WIDTH
) -> int:
    """Writes one line, cut short if need be, and returns where it ends."""
    while width_of(text, size) > room + 1 and len(text := _plain(text)) > 1:
        text = text[:-2] + "…"
    words, outline, rise = _words_on(colour_at(canvas, (left, middle)), text, size, colour)
    canvas.paste(words, (left, middle - rise), outline)
    return left + words.width


@lru_cache(maxsize=4096)
def _words_on(ground: Colour, text: str, size: int, colour: Colour) -> tuple[Image.Image, Image.Image, int]:
    """With how far they rise above the middle. Blank rows are cut, as every player's name is kept."""
    line = Image.new("L", (width_of(text, size), size * 3 // 2))
    ImageDraw.Draw(line).text((0, line.height // 2 - 1), _plain(text), 255, font(LABELS, size), anchor="lm")
    _, top, _, bottom = line.getbbox() or (0, 0, 0, 1)
    mask = line.crop((0, top, line.width, bottom))
    words = Image.new("RGB", mask.size, ground)
    words.paste(colour, mask=mask)
    return in_palette(words), mask.point(_IS_INKED), line.height // 2 - top


@lru_cache(maxsize=4096)
def drawable(character: str) -> str:
    """Itself, the plain form of a fancy letter, or nothing if the font has neither."""
    for form in (character, normalize("NFKC", character)):
        if all(each == " " or font(LABELS, 26).getmask(each).getbbox() for each in form):
            return form
    return ""


@lru_cache(maxsize=4096)
def legible(name: str) -> str:
    """The name without any emojis; or nothing, if a letter of it would be missing."""
    name = normalize("NFC", name)
    if any(character.isalpha() and not drawable(character) for character in name):
        return ""
    return _plain(name)


@lru_cache(maxsize=8192)
def width_of(text: str, size: int) -> int:
    return int(font(LABELS, size).getlength(_plain(text))) + 1


def _plain(text: str) -> str:
    return " ".join("".join(map(drawable, text)).split())
