"""Three-player riichi (三人麻雀): riichi without the middle characters, and with Norths set aside."""

from collections.abc import Sequence
from dataclasses import replace

from engine.options import Choice, Number, Option, Preset, Switch
from engine.play.actions import DISCARD, Action
from engine.play.view import View
from engine.rules.riichi import Riichi
from engine.rules.riichi.house import PRESETS, rounded
from engine.rules.riichi.patterns import DORA, KITA, NORTH_BONUS, NORTH_TILE, URA
from engine.rules.sanma.play import SET_NORTH_ASIDE, SanmaHand, SanmaTactics
from engine.scoring import Score, Stated, Win
from engine.shapes import THIRTEEN_ORPHANS, distance
from engine.text import Text
from engine.tiles import CODES, EAST, KIND, NO_MIDDLE_CHARACTERS, Seat, count_kinds

SUMMARY = (
    Text("It is riichi for three. The 2 to 8 of characters are left out, and there is no chi."),
    Text("A hand needs a **yaku** to win. Easy ones are riichi, only 2s to 8s, or a triplet of dragons."),
    Text("Closed and one tile from winning? Declare **riichi**: stake 1,000, and your hand is fixed."),
    Text("Set a **North** aside and draw again: each adds a han, but is no yaku. Others may win on it."),
    Text("**Furiten:** if you have discarded any tile that you wait on, only a self-draw can win."),
    Text("Each han about doubles the payment, up to 8,000 at 5 han. A dealer wins half as much again."),
    Text("The discarder pays alone. A self-draw brings less, as there is no North seat to pay its share."),
)

NICKNAMES = {key: names for key, names in Riichi.nicknames.items() if key != "三色同順"}
NICKNAMES["抜きドラ"] = "nukidora,nuki dora,北ドラ,拔北宝牌"

_OPEN = "456p789s23s99p (111m) +4s"
EXAMPLES = {key: hand for key, hand in Riichi.examples.items() if key != "三色同順"} | {
    "平和": "123456p789s23s99m +4s",
    "一盃口": "223344p789s13s99m +2s",
    "断幺九": "234456p34s88s (666p) +5s",
    "白": "123456p23s99p (555z) +4s",
    "發": "123456p23s99p (666z) +4s",
    "中": "123456p23s99p (777z) +4s",
    "自風": "123456p23s99p (222z) +4s seat=S",
    "場風": "123456p23s99p (111z) +4s round=E",
    "槍槓": f"{_OPEN} robbed-kong",
    "海底摸月": f"{_OPEN} self-draw last-tile",
    "河底撈魚": f"{_OPEN} last-tile",
    "槓振り": f"{_OPEN} after-kong kanburi-alone=on",
    "七対子": "1199m2277p3399s5z +5z",
    "一気通貫": "12345678p99s (111m) +9p",
    "混全帯幺九": "123999p78s44z (111m) +9s",
    "対々和": "111m99p44s (777p) (888s) +4s",
    "三暗刻": "111m777p999s23s99p +4s",
    "三色同刻": "111m78s99p (111p) (111s) +6s",
    "三槓子": "23s99p (1111m) (7777p) [8888s] +4s",
    "小三元": "123s45p77z (555z) (666z) +6p",
    "二盃口": "22334466778p99s +8p",
    "純全帯幺九": "123999p78s11s (111m) +9s",
    "清一色": "12334578p99p (666p) +9p",
    "四暗刻": "111m777p999s44s99p +4s self-draw",
    "四暗刻単騎": "111m777p444999s9p +9p",
    "九蓮宝燈": "1112245678999p +3p",
    "純正九蓮宝燈": "1112345678999p +5p",
    "大三元": "23s99p777z (555z) (666z) +4s",
    "小四喜": "23s33344z (111z) (222z) +4s",
    "大四喜": "5p444z (111z) (222z) (333z) +5p",
    "四槓子": "5z (1111m) (7777p) (4444s) [8888s] +5z",
    "抜きドラ": f"{Riichi.examples['立直']} kita=2",
}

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
    hand_type = SanmaHand
    tactics_type = SanmaTactics

    # Riichi's other house rules hold as they are.
    preset = Preset(Riichi.preset.meaning, {"tenhou": {}, "mahjong-soul": _MAHJONG_SOUL | _POINTS})
    tsumo_loss = Switch(
        Text("A self-draw goes without North's share. If off, the two payers split it."), True
    )
    red_fives = Number(Text("How many red fives there are: in dots and bamboo, or none."), 2, (2, 0))
    multiple_ron = Choice(Text("How many may win on one tile: both, or the first in turn."), "two", "first")
    abortive_draws = Switch(Text("Nine terminals or four kans abort the hand."), True)
    start_points = Number(Riichi.start_points.meaning, 35000, (35000, 40000, 50000))
    return_points = Number(Riichi.return_points.meaning, 40000, (40000, 35000, 50000))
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
    dead_wall = Number(Riichi.dead_wall.meaning, 14, range(14, 25))

    def self_draw_shares(self, winner: Seat, base: int) -> dict[Seat, int]:
        shares = super().self_draw_shares(winner, base)
        if self.tsumo_loss:
            return shares
        norths = shares[min(shares.keys() - {EAST})]  # what any seat but the dealer's pays
        return {seat: rounded(share + norths // 2) for seat, share in shares.items()}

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
