import zlib
from io import BytesIO

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from engine.tiles import BY_CODE, HIDDEN
from images.board import BoardPicture, SeatBand, draw_board
from images.hand import HandPicture, draw_hand
from images.layout import WIDTH, Laid, lay, write
from images.palette import WHITE, new_canvas
from images.png import stacked, to_strip
from images.tiles import emoji_png, sprite


def opened(png):
    return Image.open(BytesIO(png))


def test_every_tile_looks_different_even_without_colour():
    tiles = [*BY_CODE.values(), HIDDEN]
    assert len({sprite(tile, 51).convert("L").point(lambda v: v > 170).tobytes() for tile in tiles}) == len(
        tiles
    )


def test_an_emoji_is_within_discords_limits():
    assert all(
        opened(png).size == (128, 128) and len(png) < 256 * 1024 for png in map(emoji_png, BY_CODE.values())
    )


def test_a_marked_tile_stands_out_in_grey():
    plain, marked = (
        opened(draw_hand(HandPicture(((Laid(0, marked=m),),)))).convert("L") for m in (False, True)
    )
    above_the_tile = (0, 0, WIDTH, 22)
    assert ImageChops.difference(plain, marked).crop(above_the_tile).getextrema()[1] > 100


def test_a_board_grows_to_hold_full_rivers_and_stays_small():
    def board(discards):
        band = SeatBand("E", "W" * 32, ("away",), "−12,288", (lay([0] * 4),) * 4, lay(range(discards)))
        return draw_board(BoardPicture("East round", "Tiles left: 0", (band,) * 4))

    assert opened(board(26)).height > opened(board(3)).height
    assert len(board(26)) < 150_000


def test_a_long_name_is_cut_to_fit_and_chinese_is_drawn():
    assert 150 < write(new_canvas(WIDTH, 50), "W" * 32, 0, 25, 30, WHITE, 200) <= 201
    for character in "陳大文さ김Я":
        write(canvas := new_canvas(50, 50), character, 0, 25, 30, WHITE)
        assert len(canvas.getcolors()) > 1


@given(st.lists(st.binary(min_size=1, max_size=6), min_size=1, max_size=5))
def test_strips_stack_into_one_picture_with_a_true_checksum(shades):
    rows = [bytes(shade % 64 for shade in strip for _ in range(WIDTH)) for strip in shades]
    png = stacked([to_strip(Image.frombytes("P", (WIDTH, len(each) // WIDTH), each)) for each in rows])
    assert Image.open(BytesIO(png)).tobytes() == b"".join(rows)
    assert zlib.decompress(png[png.index(b"IDAT") + 4 :])  # which raises if the checksum is wrong
