"""The presets, and the house rules on which tables most often differ."""

from engine.options import Choice, HouseRules, Number, Preset, Switch
from engine.text import Text

_COMPETITION = {
    "tied-places": "shared",
    "multiple-ron": "first",
    "abortive-draws": "off",
    "nagashi-mangan": "off",
    "kan-dora-timing": "immediate",
    "counted-yakuman": "off",
    "busting": "off",
    "dealer-stop": "off",
    "west-round": "off",
}
_INTERNATIONAL = _COMPETITION | {
    "start-points": "30000",
    "uma": "15-5",
    "red-fives": "0",
    "stacked-yakuman": "off",
    "renhou": "mangan",
    "false-win": "after-uma",
}
PRESETS: dict[str, dict[str, str]] = {
    "tenhou": {},
    "mahjong-soul": {
        "return-points": "25000",
        "uma": "15-5",
        "multiple-ron": "three",
        "double-yakuman": "on",
        "orphans-rob-concealed-kan": "on",
        "pao": "own-yakuman",
    },
    "ema": _INTERNATIONAL
    | {"multiple-ron": "three", "multiple-ron-sticks": "each", "pao-honba": "discarder"},
    "wrc": _INTERNATIONAL | {"kiriage": "on"},
    "m-league": _COMPETITION
    | {
        "uma": "30-10",
        "kiriage": "on",
        "double-wind-fu": "2",
        "pao": "four-kans-too",
        "riichi-without-draw": "on",
    },
}


class CommonOptions(HouseRules):
    preset = Preset(Text("A well-known rule book to start from. Any other house rule overrides it."), PRESETS)
    red_fives = Number(Text("How many red fives there are: one in each suit, or none."), 3, (3, 0))
    open_tanyao = Switch(Text("All simples counts after a call (kuitan)."), True)
    kuikae = Choice(
        Text("After a call, you may discard the tile at the run's other end, or (on) the called kind too."),
        *("off", "other-end", "on"),
    )
    multiple_ron = Choice(
        Text("How many may win on one tile: two (three abort the hand), all three, or the first in turn."),
        *("two", "three", "first"),
    )
    multiple_ron_sticks = Choice(
        Text("The first of several winners takes all sticks, or each gets the honba and their own deposit."),
        *("first", "each"),
    )
    abortive_draws = Switch(
        Text("Nine terminals, four winds, four riichi, four kans or three winners abort the hand."), True
    )
    nagashi_mangan = Switch(
        Text("At a draw, discarding only uncalled 1s, 9s and honours earns a mangan."), True
    )
    kiriage = Switch(Text("4 han 30 fu and 3 han 60 fu round up to a mangan."), False)
    counted_yakuman = Switch(Text("13 han or more is paid as a yakuman. If off, as a sanbaiman."), True)
    stacked_yakuman = Switch(Text("Different yakuman in one hand add up."), True)
    double_yakuman = Switch(
        Text("Big four winds, pure nine gates, and orphans or four concealed won on the pair count twice."),
        False,
    )
    renhou = Choice(
        Text("What a win on a discard is worth before your first draw and any call."),
        "off",
        "mangan",
        "yakuman",
    )
    double_wind_fu = Number(
        Text("The fu for a pair that is both the seat wind and the round wind."), 4, (4, 2)
    )
    pao = Choice(
        Text(
            "Feeding big dragons or winds costs the whole hand, or just that yakuman; or four kans count too."
        ),
        *("whole-hand", "own-yakuman", "four-kans-too", "off"),
    )
    pao_honba = Choice(
        Text("Who pays the honba when a hand with pao wins on a discard."), "liable", "discarder"
    )
    false_win = Choice(
        Text(
            "A false win on a scorepad pays a mangan in reverse, or costs 20,000 after uma, paid to nobody."
        ),
        *("reverse-mangan", "after-uma"),
    )
    riichi_without_draw = Switch(Text("Riichi needs only one tile left in the wall, and not four."), False)
    kanburi = Switch(Text("A win on the discard after a kan is worth one more han."), False)
