"""Japanese classical (アルシーアル): the discarder pays all, and some discards cannot be won on."""

from dataclasses import replace

from engine.play.events import Discarded
from engine.rules.classical import FuGame, guide, rows
from engine.rules.classical.guide import FU_EXAMPLES, JAPANESE_NAMING
from engine.rules.classical.play import FuHand
from engine.rules.classical.rows import (
    LATER_DOUBLES,
    doubles,
    four_winds,
    fu,
    has_plain_runs,
    no_fu_hand,
    table_of_rows,
)
from engine.scoring import Reading, Win, conditions, means
from engine.scoring.conditions.examples import examples_for
from engine.text import Text
from engine.tiles import tile_name


@means("Four runs and a pair worth no fu, won on another's tile")
def plain_runs(hand: Reading) -> bool:
    return has_plain_runs(hand, round_wind=True) and not hand.win.self_draw


@means("A 1, a 9 or an honour in each set and the pair, with a run")
def outside_with_a_run(hand: Reading) -> bool:
    return bool(hand.runs and conditions.outside_hand.test(hand))


class JapaneseHand(FuHand):
    bans_passed_wins = True
    bans_end_with = Discarded

    def win_objection(self, win: Win) -> Text | None:
        tile = win.standing[-1]
        if not win.self_draw and any(discard.tile == tile for discard in self.seats[win.seat].river):
            return Text("you have discarded {tile} yourself", tile=tile_name(tile))
        return super().win_objection(win)


class JapaneseClassical(FuGame):
    id = "japanese-classical"
    name = Text("Japanese classical")
    example = "123456m78m55p (234s) +9m"
    summary = (
        Text("A win starts with 20 fu, and its fu go up to a multiple of 10. There is no riichi or dora."),
        guide.FU,
        guide.DOUBLES,
        Text("All simples, all triplets, a straight and a concealed self-draw are among the other doubles."),
        Text("The discarder pays all three shares. The dealer pays and receives double."),
        Text("You cannot win on a kind that you have discarded, or have let pass since your last discard."),
    )
    hand_type = JapaneseHand

    limit = FuGame.limit.by_default("500")
    losers_settle = FuGame.losers_settle.by_default("off")
    discarder_pays_all = FuGame.discarder_pays_all.by_default("on")
    liability = FuGame.liability.by_default("off")
    rounding = FuGame.rounding.by_default("up")

    loser_patterns = (*FuGame.loser_patterns, rows.ROUND_WIND)
    declared_patterns = table_of_rows(
        rows.ONE_WAY_WAIT,
        fu("清一色加副", Text("Full flush bonus"), 10, conditions.full_flush),
        *loser_patterns,
        *LATER_DOUBLES,
        no_fu_hand(plain_runs),
        *(rows.HALF_FLUSH, rows.CLOSED_SELF_DRAW, rows.THREE_CONCEALED, rows.SMALL_DRAGONS, rows.ALL_ORPHANS),
        doubles("斷幺九", Text("All simples"), 1, conditions.all_simples),
        doubles("全帶幺九", Text("Outside hand"), 1, outside_with_a_run),
        doubles("一氣通貫", Text("Straight"), 1, conditions.straight),
        replace(rows.EARTHLY_HAND, condition=conditions.first_draw_win),
        replace(rows.NINE_GATES, condition=conditions.nine_gates),
        replace(rows.FOUR_WINDS, condition=four_winds),
        *(rows.ALL_HONOURS, rows.ALL_TERMINALS, rows.FOUR_CONCEALED, rows.ORPHANS),
    )
    examples = examples_for(declared_patterns, FU_EXAMPLES)
    naming = JAPANESE_NAMING
