"""Text to hands and back.

A message is cut into `tokens`. Numbers join their suits in `groups`, words take their tiles and values
in `phrases` and `calls`, `talk` is told from what is said of the hand, and the `reader` gathers the result.
"""

from engine.notation.reader import Doubt, Written, read_hand, read_settings, read_tiles
from engine.notation.tokens import MOST_CHARACTERS, Dialect
from engine.notation.words import Word, Words, flag, number_word, seat_word, tiles_word

__all__ = [
    "MOST_CHARACTERS",
    "Dialect",
    "Doubt",
    "Word",
    "Words",
    "Written",
    "flag",
    "number_word",
    "read_hand",
    "read_settings",
    "read_tiles",
    "seat_word",
    "tiles_word",
]
