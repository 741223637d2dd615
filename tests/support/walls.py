"""Stacked walls, and hands played on them move by move."""

from random import Random

from engine.notation import read_tiles
from engine.play.deal import Deal
from engine.play.events import Won
from engine.play.referee import Referee
from engine.rules import rule_set
from engine.tiles import SEAT_LETTERS


def stack(rules, *, E="", S="", W="", N="", draws="", back="", seed=0):
    """A wall that deals these tiles. East's first draw is the first of `draws`; `back` is the replacements.

    Whatever is not named is filled in at random, with flowers last of all.
    """
    hands = [list(read_tiles(hand)) for hand in (E, S, W, N)[: rules.seat_count]]
    draws, back = list(read_tiles(draws)), list(read_tiles(back))
    rest = list(rules.tile_set)
    for tile in [*draws, *back, *(tile for hand in hands for tile in hand)]:
        rest.remove(tile)
    Random(seed).shuffle(rest)
    flowers = [tile for tile in rest if tile in rules.flower_kinds]
    rest = [tile for tile in rest if tile not in rules.flower_kinds]
    for hand in hands:
        assert len(hand) <= rules.hand_size
        hand += [rest.pop() for _ in range(rules.hand_size - len(hand))]
    middle = max(len(rest) - 4, 0)
    return (
        *(tile for hand in hands for tile in hand),
        *draws,
        *rest[:middle],
        *flowers,
        *rest[middle:],
        *back[::-1],
    )


class Stacked(Random):
    """Chance that deals the given walls in turn, and seats people in the order that they joined."""

    def __init__(self, *walls):
        super().__init__(0)
        self.walls = list(walls)

    def sample(self, population, k):
        return list(self.walls.pop(0)) if self.walls else super().sample(population, k)

    def shuffle(self, items):
        pass


class Script:
    """A hand on a stacked wall. `left` shortens the wall to that many draws after East's first."""

    def __init__(self, rules_id, house=None, position=None, left=None, dice=(), **tiles):
        self.rules = rule_set(rules_id, house)
        wall = stack(self.rules, **tiles)
        position = position or self.rules.first_position()
        if left is not None:
            dealt = self.rules.seat_count * self.rules.hand_size + 1
            spare = self.rules.hand(Deal(position, wall)).wall.left - dealt - left
            end = len(wall) - len(read_tiles(tiles.get("back", "")))
            wall = wall[: end - spare] + wall[end:]
        self.referee = Referee(self.rules, Deal(position, wall, (*dice, *[1] * self.rules.most_dice)))
        self.hand = self.referee.hand
        self.referee.run_on()

    def legal(self, seat):
        return [str(action) for action in self.referee.legal(SEAT_LETTERS.index(seat))]

    def play(self, moves):
        """Moves such as `E discard 1m, S pon 11m`. Whoever must answer first, and can, passes."""
        for move in moves.split(","):
            seat, text = move.split(maxsplit=1)
            while text not in self.legal(seat):
                others = [s for s in SEAT_LETTERS if "pass" in self.legal(s)]
                assert others, f"{move} is not legal: {[(s, self.legal(s)) for s in SEAT_LETTERS]}"
                self._answer(others[0], "pass")
            self._answer(seat, text)
        return self

    def pass_all(self):
        while others := [seat for seat in SEAT_LETTERS if "pass" in self.legal(seat)]:
            self._answer(others[0], "pass")
        return self

    def _answer(self, seat, text):
        number = SEAT_LETTERS.index(seat)
        self.referee.answer(number, self.referee.legal(number)[self.legal(seat).index(text)])
        self.referee.run_on()

    @property
    def patterns(self):
        return {line.key: line.worth for won in self.hand.happened(Won) for line in won.score.lines}
