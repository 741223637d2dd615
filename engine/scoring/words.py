"""The notation words that every rule set knows."""

from engine.notation import flag, number_word, seat_word
from engine.text import Text

SELF_DRAW = flag("self-draw", Text("The winner drew the tile. Without it, the win is on a discard."))
SEAT = seat_word("seat", Text("The winner's seat; East deals. South if not given."))
ROUND = seat_word("round", Text("The round's wind. East if not given."))
FROM = seat_word("from", Text("Who discarded, or whose kan was robbed. The seat before if not given."))
LAST_TILE = flag("last-tile", Text("The wall is empty: the last draw, or the discard after it."))
AFTER_KAN = flag("after-kong", Text("A kan's replacement tile or, without self-draw, the discard after it."))
ROBBED_KAN = flag("robbed-kong", Text("The tile was being made into a kan."))
LAST_COPY = flag("last-copy", Text("The other three copies of the winning tile are in view."))
FIRST_TURN = flag("first-turn", Text("Won before the winner's first discard, with no call made."))
STREAK = number_word("streak", Text("The dealer's deals in a row before this one."))

COMMON_WORDS = (SELF_DRAW, SEAT, ROUND, FROM, LAST_TILE, AFTER_KAN, ROBBED_KAN, LAST_COPY, FIRST_TURN, STREAK)

# These only say that a default is meant, so that it need not be assumed.
BY_DISCARD, NON_DEALER, NO_FLOWERS = "discard", "non-dealer", "no-flowers"
FLOWER_COUNT = "flower-count"
