"""Three-player riichi (三人麻雀): riichi without the middle characters, and with Norths set aside."""

from collections.abc import Sequence
from dataclasses import replace

from engine.options import Choice, Number, Option, Preset, Switch
from engine.play.actions import DISCARD, Action
from engine.play.deal import Deal
from engine.play.view import View
from engine.rules.riichi import Riichi
from engine.rules.riichi.house import PRESETS, RiichiHouse, rounded
from engine.rules.riichi.patterns import DORA, KITA, NORTH_BONUS, NORTH_TILE, URA
from engine.rules.sanma.guide import EXAMPLES, NICKNAMES, SUMMARY
from engine.rules.sanma.play import SET_NORTH_ASIDE, SanmaHand, SanmaTactics
from engine.scoring import Score, Stated, Win
from engine.shapes import THIRTEEN_ORPHANS, distance
from engine.text import Text
from engine.tiles import CODES, EAST, KIND, NO_MIDDLE_CHARACTERS, Seat, count_kinds

_POINTS = {"return-points": "35000", "uma": "15"}
_MAHJONG_SOUL = {name: text for name, text in PRESETS["mahjong-soul"].items() if name != "multiple-ron"}


class Sanma(Riichi):
    id = "sanma"
    name = Text("Three-player riichi")
    four_seat_id = Riichi.id
    seat_count = 3
    has_chi = False
    tile_kinds = NO_MIDDLE_CHARACTERS
    replacements = 8
    target = 40000
    example = "234067p234s55s78s +6s riichi kita=1 dora=1m"
    examples = EXAMPLES
    summary = SUMMARY
    nicknames = NICKNAMES
    declarations = (*Riichi.declarations, SET_NORTH_ASIDE.verb)
    words = (*Riichi.words, KITA)
    declared_patterns = (*(yaku for yaku in Riichi.declared_patterns if yaku.key != "三色同順"), NORTH_BONUS)
    common_options = ("preset", "tsumo-loss")

    # Riichi's other house rules hold as they are.
    preset = Preset(RiichiHouse.preset.meaning, {"tenhou": {}, "mahjong-soul": _MAHJONG_SOUL | _POINTS})
    tsumo_loss = Switch(
        Text("A self-draw goes without North's share. If off, the two payers split it."), True
    )
    red_fives = Number(Text("How many red fives there are: in dots and bamboo, or none."), 2, (2, 0))
    multiple_ron = Choice(Text("How many may win on one tile: both, or the first in turn."), "two", "first")
    abortive_draws = Switch(Text("Nine terminals or four kans abort the hand."), True)
    start_points = Number(RiichiHouse.start_points.meaning, 35000, (35000, 40000, 50000))
    return_points = Number(RiichiHouse.return_points.meaning, 40000, (40000, 35000, 50000))
    uma = Option[tuple[int, ...]](
        Text("The thousands that first place gets from third."),
        {"20": (20,), "15": (15,), "30": (30,), "10": (10,), "none": (0,)},
    )
    west_round = Switch(
        Text("If nobody has 40,000 at the end, play on for up to a round until someone has."), True
    )
    dealer_stop = Switch(
        Text("In the last hand, a dealer who stays and leads (with 40,000, if west-round) ends the match."),
        True,
    )
    riichi_without_draw = Switch(Text("Riichi needs only one tile left in the wall, and not three."), False)
    dead_wall = Number(RiichiHouse.dead_wall.meaning, 14, range(14, 25))

    def hand(self, deal: Deal) -> SanmaHand:
        return SanmaHand(self, deal)

    def self_draw_shares(self, winner: Seat, base: int) -> dict[Seat, int]:
        shares = super().self_draw_shares(winner, base)
        if self.tsumo_loss:
            return shares
        norths = shares[min(shares.keys() - {EAST})]  # what any seat but the dealer's pays
        return {seat: rounded(share + norths // 2) for seat, share in shares.items()}

    def has_replaced(self, win: Win) -> bool:
        return win[KITA] > 0 or super().has_replaced(win)

    def impossibility(self, win: Win) -> Text | None:
        if (norths := win[KITA] + win.tiles.count(NORTH_TILE)) > 4:
            return Text("{copies} copies of {code}; the set has {most}", copies=norths, code="4z", most=4)
        for indicator in win[DORA] + win[URA]:
            if KIND[indicator] not in self.kinds:
                return Text("these rules are played without {code}", code=CODES[indicator])
        return super().impossibility(win)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        """The Norths may be counted by the word, or by naming their bonus."""
        named = sum(times for pattern, times in stated.patterns if pattern.key == NORTH_BONUS.key)
        win = replace(win, words={**win.words, KITA: max(win[KITA], named)})
        if win[KITA]:
            stated = stated._replace(patterns=[*stated.patterns, (NORTH_BONUS, win[KITA])])
        return self.impossibility(win) or super().score_named(win, stated)

    def tactics(self, view: View) -> SanmaTactics:
        return SanmaTactics(self, view)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        """A North is a free han and a free draw, unless a hand that is nearly won needs it."""
        if SET_NORTH_ASIDE in legal and planned.verb == DISCARD:
            assert view.viewer is not None
            standing = view.seats[view.viewer].standing
            without, kept = count_kinds(standing), count_kinds(standing)
            without[NORTH_TILE] -= 1
            kept[KIND[planned.tiles[0]]] -= 1
            near = distance(self.shapes, kept)
            is_precious = near == 0 or distance([THIRTEEN_ORPHANS], kept) == near <= 3
            if not is_precious or distance(self.shapes, without) <= near:
                return SET_NORTH_ASIDE
        return super().prefer(view, legal, planned)
