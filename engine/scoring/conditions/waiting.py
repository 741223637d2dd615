"""What a hand was waiting on before its winning tile."""

from collections.abc import Sequence
from dataclasses import replace

from engine.scoring.win import Win
from engine.shapes import Shape, waits
from engine.tiles import Tile


def waits_before(win: Win, shapes: Sequence[Shape]) -> list[Tile]:
    """A kind of which the hand holds all four, laid down or not, is no wait."""
    ready = replace(win, tile=None)
    return [kind for kind in waits(shapes, ready.counts) if ready.tile_kinds.count(kind) < 4]


def had_one_wait(win: Win, shapes: Sequence[Shape]) -> bool:
    return len(waits_before(win, shapes)) == 1
