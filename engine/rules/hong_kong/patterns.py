"""The faan table, and who pays for a win. Liability (包) never changes what the winner gets."""

from collections.abc import Iterator
from dataclasses import replace

from engine.rules.hong_kong.house import DOUBLE_KAN, LATE_FRESH, LIABLE, HongKongHouse
from engine.scoring import Condition, Pattern, Reading, Win, conditions, means
from engine.scoring.conditions.flowers import SERIES, full_series
from engine.scoring.words import AFTER_KAN, ROBBED_KAN
from engine.text import Text
from engine.tiles import DRAGONS, HONOURS, SEAT_NAMES, SUITED, WINDS, Meld, Seat, Tiles, suit_of


def lone_own_flowers(flowers: Tiles, seat: Seat) -> int:
    return sum(series[seat] in flowers for series in SERIES) - full_series(flowers)


def flower_faan(flowers: Tiles, seat: Seat) -> int:
    return 2 * full_series(flowers) + lone_own_flowers(flowers, seat) if flowers else 1


@means("Nothing laid down, not even a concealed kan")
def concealed(hand: Reading) -> bool:
    return not hand.win.melds


@means("Flowers are in play and the winner has none")
def no_flowers(hand: Reading) -> bool:
    return not hand.win.flowers


@means("Each flower of the winner's seat, unless its series is complete")
def own_flowers(hand: Reading) -> int:
    return lone_own_flowers(hand.win.flowers, hand.win.seat)


@means("Four triplets, none laid down or completed by a discard")
def concealed_triplets(hand: Reading) -> bool:
    return len(hand.concealed_triplets) == 4 and not hand.win.melds


@means("Self-draw of the replacement for a second kan in one turn")
def kan_on_kan(hand: Reading) -> bool:
    return hand.win[DOUBLE_KAN] and hand.win.self_draw


def _named_by_scorer(meaning: Text) -> Condition:
    """For a pattern that no reading shows."""
    return Condition(lambda hand: False, meaning)


def _limit(key: str, name: Text, condition: Condition) -> Pattern:
    return Pattern(key, name, 10, condition, limit=True)


CHICKEN = Pattern("雞糊", Text("Chicken hand"), 0, conditions.no_other_pattern)
FLOWER_WINS = {
    7: Pattern(
        "花糊", Text("Seven flowers"), 3, _named_by_scorer(Text("Taken on setting aside a seventh flower"))
    ),
    8: Pattern(
        "大花糊", Text("Eight flowers"), 8, _named_by_scorer(Text("Taken on setting aside the eighth"))
    ),
}
FLOWER_FAAN = ("無花", "正花", "一台花")
PATTERNS = (
    CHICKEN,
    Pattern("平糊", Text("All runs"), 1, conditions.all_runs),
    Pattern("自摸", Text("Self-draw"), 1, conditions.self_draw),
    Pattern("門前清", Text("Concealed hand"), 1, concealed),
    Pattern("三元牌", Text("Dragon triplet"), 1, conditions.dragon_triplets),
    Pattern("門風", Text("Seat wind"), 1, conditions.seat_wind),
    Pattern("圈風", Text("Round wind"), 1, conditions.round_wind),
    Pattern("無花", Text("No flowers"), 1, no_flowers),
    Pattern("正花", Text("Own flower"), 1, own_flowers),
    Pattern("一台花", Text("Flower series"), 2, conditions.flower_series),
    Pattern("搶槓", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("槓上開花", Text("Kan replacement"), 1, conditions.kan_replacement),
    Pattern("海底撈月", Text("Last draw"), 1, conditions.last_draw),
    Pattern("河底撈魚", Text("Last discard"), 1, conditions.last_discard),
    Pattern("花么九", Text("Terminals and honours"), 1, conditions.all_orphans),
    Pattern("對對糊", Text("All triplets"), 3, conditions.all_triplets),
    Pattern("混一色", Text("Half flush"), 3, conditions.half_flush),
    Pattern("七對子", Text("Seven pairs"), 3, conditions.seven_pairs, replaces="門前清"),
    Pattern("小三元", Text("Small dragons"), 5, conditions.small_dragons, replaces="三元牌"),
    Pattern("小四喜", Text("Small winds"), 6, conditions.small_winds, replaces="混一色"),
    Pattern("清一色", Text("Full flush"), 7, conditions.full_flush),
    Pattern("大三元", Text("Big dragons"), 8, conditions.big_dragons, replaces="三元牌"),
    Pattern("坎坎糊", Text("Concealed triplets"), 8, concealed_triplets, replaces="對對糊 門前清 自摸"),
    Pattern("連槓開花", Text("Kan on kan"), 8, kan_on_kan, replaces="槓上開花 自摸"),
    *FLOWER_WINS.values(),
    _limit("字一色", Text("All honours"), conditions.all_honours),
    _limit("清么九", Text("All terminals"), conditions.all_terminals),
    _limit("九子連環", Text("Nine gates"), conditions.nine_gates),
    _limit("十三么", Text("Thirteen orphans"), conditions.thirteen_orphans),
    _limit("大四喜", Text("Big winds"), conditions.big_winds),
    _limit("十八羅漢", Text("Four kans"), conditions.four_kans),
    _limit("天糊", Text("Heavenly hand"), conditions.dealt_win),
    _limit("地糊", Text("Earthly hand"), conditions.first_discard_win),
    _limit("人糊", Text("Human hand"), conditions.first_draw_win),
)


def patterns_under(rules: HongKongHouse) -> Iterator[Pattern]:
    played = {
        "門前清": rules.concealed_hand == "on" or (rules.concealed_hand == "auto" and not rules.flowers),
        "河底撈魚": rules.last_discard,
        "七對子": rules.seven_pairs > 0,
        "人糊": rules.human_hand,
        **dict.fromkeys((*FLOWER_FAAN, "花糊", "大花糊"), rules.flowers),
    }
    worths = {"七對子": rules.seven_pairs, "小四喜": 9 if rules.small_winds == "9" else 6}
    if rules.system != "3-3":
        worths |= {"對對糊": 2, "混一色": 2, "清一色": 4 if rules.system == "2-2" else 5}
    for pattern in PATTERNS:
        if played.get(pattern.key, True):
            limit = pattern.limit or (pattern.key == "小四喜" and rules.small_winds == "limit")
            yield replace(
                pattern, worth=rules.limit if limit else worths.get(pattern.key, pattern.worth), limit=limit
            )


def price(rules: HongKongHouse, faan: int, units: int) -> int:
    """What so many units come to. A discard win collects one for each seat."""
    if rules.table:  # only a flower win can be below the minimum
        return -(-units * rules.table[max(faan - rules.min_faan, 0)] // rules.seat_count)
    if faan <= 4 or rules.scale == "full-spicy":
        return units << faan
    doubles, half_step = divmod(faan - 4, 2)
    return units * (24 if half_step else 16) << doubles


def shares(rules: HongKongHouse, win: Win) -> tuple[dict[Seat, int], list[Text]]:
    """The units that each seat owes, and a note if someone is liable."""
    others, source = rules.seats_after(win.seat), win.source
    drawn, given = 2 * len(others), rules.seat_count  # in all
    liable = win[LIABLE] if binds_feeder(rules, win) else None
    if source is None:
        return (dict.fromkeys(others, 2), []) if liable is None else ({liable: drawn}, _liability(liable))
    if win[ROBBED_KAN] and rules.rob_payment != "discard":
        return {source: drawn} if rules.rob_payment == "liable" else dict.fromkeys(others, 2), []
    if liable is not None:
        return {source: given} if liable == source else {source: given - 2, liable: 2}, _liability(liable)
    if rules.payment == "full":
        return {source: given}, []
    nine_tiles = rules.bao_nine_discard and len(flush_sets(win)) >= 3
    if nine_tiles or (rules.bao_last_five and rules.dead_wall and win[LATE_FRESH]):
        return {source: given}, _liability(source)
    return dict.fromkeys(others, 1) | {source: 2}, []


def binds_feeder(rules: HongKongHouse, win: Win) -> bool:
    if not win.tiles:  # there are no sets to check the claim against
        return win.self_draw or rules.bao_share
    return bool(deciding_sets(rules, win)) or kan_decides(rules, win)


def deciding_sets(rules: HongKongHouse, win: Win) -> list[Meld]:
    """The laid-down sets whose feeder would be liable for this win, earliest first."""
    deciding: list[Meld] = []
    if win.self_draw or rules.bao_share:
        deciding += [meld for meld in win.melds if meld.kind in DRAGONS and rules.bao_dragons][2:]
        deciding += [meld for meld in win.melds if meld.kind in WINDS and rules.bao_winds][3:]
    if win.self_draw:
        deciding += flush_sets(win)[2:3] if rules.bao_nine_self_draw else ()
        deciding += flush_sets(win)[3:] if rules.bao_twelve else ()
    return sorted(deciding, key=win.melds.index)


def kan_decides(rules: HongKongHouse, win: Win) -> bool:
    """Whether a seat that fed the winner's latest kan would be liable."""
    kans = [meld for meld in win.melds if meld.is_kan]
    four_kans = rules.bao_kongs and len(kans) == 4 and (win.self_draw or rules.bao_share)
    replacement = rules.bao_kong_draw and win.self_draw and win[AFTER_KAN]
    return four_kans or (replacement and not all(kan.concealed for kan in kans))


def flush_sets(win: Win) -> list[Meld]:
    """A flush's laid-down sets of one family (同門): those of its suit or of honours, whichever are more."""
    if len({suit_of(kind) for kind in win.kinds if kind in SUITED}) > 1:
        return []
    return max(([meld for meld in win.melds if meld.kind in family] for family in (SUITED, HONOURS)), key=len)


def _liability(seat: Seat) -> list[Text]:
    return [Text("{seat} is liable (包).", seat=SEAT_NAMES[seat])]
