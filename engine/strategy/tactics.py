"""What one seat can work out from its view and the rules: what a win would bring, and whom to fear."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from engine.notation import Word, read_tiles
from engine.play.actions import Verb
from engine.play.events import Discarded
from engine.play.view import View
from engine.scoring import Payments, Score, Scorer, Win
from engine.strategy.plan import Plan
from engine.tiles import DRAGONS, FLOWERS, KIND, SOUTH, WEST, WINDS, Meld, Seat, Tile, Tiles, in_order

# The first of these that a rule set lets win is its usual win: plain, a half flush, mixed runs, a flush.
_YARDSTICKS = (
    Win(read_tiles("222m456m789p55p78m"), 8),
    Win(read_tiles("222m456m78m33z"), 8, (Meld(read_tiles("123m")),)),
    Win(read_tiles("123m456p78s33z"), 26, (Meld(read_tiles("234m")),)),
    Win(read_tiles("1112223335578m"), 8),
)
_READY_BY_SETS = (0.0, 0.05, 0.2, 0.5, 0.8, 1.0)


class Threat(NamedTuple):
    ready: float  # the chance that the seat is waiting for a win
    cost: float  # of giving it the tile, beside a usual win


class Prize(NamedTuple):
    """What a wait would bring, beside a usual win. It is 0 where it would not win."""

    on_discard: float
    self_drawn: float


class Tactics:
    greed = 0.7  # twice the points count as 2 ** greed times as much, in a plan's worth and a prize
    kan_liking = 1.1  # what a kan's points multiply a hand's value by
    kan_fear = 0.0  # the share of the threats' stakes that a kan costs, where it adds to others' wins too
    steadiness = 0.0  # the share of its value by which a move is doubted, if it turns down a tile of progress
    # What is worth the time. Each is a share of the best one's rough odds, or of its value.
    long_shot = 0.1  # below which a plan is left out
    shortlist = 0.0  # below which a discard is not weighed; unless 0, nor is a call that gains nothing
    close_call = 0.25  # within which a discard gets a close look too
    declaration: Verb | None = None  # made with a discard, it fixes a ready hand; `prizes` count on it

    def __init__(self, rules: Scorer, view: View) -> None:
        assert view.viewer is not None
        self.rules = rules
        self.view = view
        self.seat: Seat = view.viewer
        self.mine = view.seats[view.viewer]

    # What a hand is worth

    @property
    def undeclared(self) -> "Tactics":
        """The same, for a ready hand that goes without the declaration."""
        return self

    def finer_plans(self) -> Sequence[Plan]:
        """Beyond the rule set's plans: those that only a player who weighs chances can make use of."""
        return ()

    @cached_property
    def words(self) -> Mapping[Word[Any], Any]:
        """What would be true of any win by this seat."""
        return {}

    @cached_property
    def bonuses(self) -> Mapping[Tile, float]:
        """Tiles that multiply a hand's worth just by being in it."""
        return {}

    @cached_property
    def promising(self) -> Mapping[Tile, float]:
        """Lone honours that are worth more than others, each with how many times its triplet would count."""
        return dict.fromkeys([*DRAGONS, WINDS[self.seat]], 1)

    def prizes(self, held: Tiles, melds: tuple[Meld, ...], waits: Sequence[Tile]) -> list[Prize]:
        flowers, wind = in_order(self.mine.flowers), self.view.position.round
        source = self.rules.seats_after(self.seat)[1]
        return [
            self.prize(Win(held, kind, melds, flowers, self.seat, wind, source, self.words)) for kind in waits
        ]

    def prize(self, win: Win) -> Prize:
        """To save scoring twice, a win on a discard is taken to gain as a usual one does if self-drawn."""
        claimed, drawn = (_usual_payments(self.rules, self_draw)[SOUTH] for self_draw in (False, True))
        usual = (2 * claimed**self.greed + drawn**self.greed) / 3  # about a third of wins are self-drawn
        on_discard = self.gain(win)
        self_drawn = on_discard * drawn / claimed or self.gain(replace(win, source=None))
        return Prize(on_discard**self.greed / usual, self_drawn**self.greed / usual)

    def gain(self, win: Win) -> int:
        return _gain(self.rules, win)

    def points(self, worth: float) -> float:
        """Roughly what a win brings that is worth so much, as a prize or a plan."""
        return float(_usual_payments(self.rules, False)[SOUTH] * worth ** (1 / self.greed))

    def runs_on(self, scores: Sequence[float]) -> bool:
        """Whether a match that stood so after its last hand would have another."""
        return False

    # What a discard risks

    def threat(self, seat: Seat) -> Threat:
        """A hand is likelier to be ready the more sets it shows and the longer it has played."""
        other, usual = self.view.seats[seat], _usual_payments(self.rules, False)
        shown = _READY_BY_SETS[sum(not meld.concealed for meld in other.melds)]
        lateness = min(len(other.river) / 12, 1.3)
        ready = 1.0 if self.has_declared(seat) else min((shown + 0.12 * lateness) * lateness, 0.9)
        # Only what the discarder pays beyond a bystander is saved by holding the tile back.
        bystander = self.rules.seats_after(WEST)[0]
        return Threat(ready, 0.7 * (usual[bystander] - usual[WEST]) / usual[SOUTH])

    def has_declared(self, seat: Seat) -> bool:
        """Whether the seat has said that it is ready, and can no longer change its hand."""
        return False

    def barred_to(self, seat: Seat) -> set[Tile]:
        """The kinds that the rules do not let the seat claim for a win, whatever it holds."""
        return set()

    def safe_against(self, seat: Seat) -> set[Tile]:
        """Those, and the kinds that the seat has let go by since its hand last changed."""
        safe, declared = self.barred_to(seat), self.has_declared(seat)
        turns = len(river := self.view.seats[seat].river)
        fixed_at = next(
            (turn for turn, discard in enumerate(river) if declared and discard.sideways), turns - 1
        )
        for event in reversed(self.view.events):
            if isinstance(event, Discarded):
                safe.add(KIND[event.tile])
                turns -= event.seat == seat
                if turns <= fixed_at:
                    break
        return safe


@lru_cache(maxsize=1 << 12)
def _gain(rules: Scorer, win: Win) -> int:
    """A hand changes little from turn to turn, so the same wins are weighed again and again."""
    score = rules.score(win)
    return max(score.payments[win.seat], 1) if isinstance(score, Score) else 0


@lru_cache(maxsize=1 << 7)
def _usual_payments(rules: Scorer, self_draw: bool) -> Payments:
    """For South's win, and from West if it is on a discard."""
    flowers = (FLOWERS[0],) if FLOWERS[0] in rules.tile_set else ()  # having none would often score
    for win in _YARDSTICKS:
        score = rules.score(replace(win, flowers=flowers, source=None if self_draw else WEST))
        if isinstance(score, Score) and score.payments[SOUTH] > 0:
            return score.payments
    return rules.paid_to(SOUTH, {WEST: 1})
