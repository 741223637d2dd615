"""From a complete hand to what each seat pays: its worth, whether it may win, and the payments."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.rules.riichi.house import RiichiHouse, rounded
from engine.rules.riichi.patterns import (
    BONUS_KEYS,
    CIRCUMSTANCES,
    DORA,
    DORA_COUNT,
    DORA_TILE,
    DOUBLE_RIICHI,
    KAN_PAO,
    OPEN,
    PAO,
    RIICHI,
    STICKS,
    URA,
    URA_COUNT,
    URA_TILE,
    YAKUMAN,
    Met,
    count_fu,
    sketch,
)
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Stated,
    Wait,
    Win,
    keep_lines,
    readings,
    sum_of,
)
from engine.scoring.conditions.waiting import waits_before
from engine.scoring.words import STREAK
from engine.shapes import STANDARD, Split
from engine.text import Refusal, Text
from engine.tiles import DRAGONS, EAST, SEAT_NAMES, SOUTH, WINDS, Meld, Seat, Tile

MANGAN, YAKUMAN_BASE = 2000, 8000
NAGASHI_MANGAN = Text("Nagashi mangan")
_LIMITS = (
    (13, YAKUMAN_BASE, Text("counted yakuman")),
    (11, 6000, Text("sanbaiman")),
    (8, 4000, Text("baiman")),
    (6, 3000, Text("haneman")),
    (5, MANGAN, Text("mangan")),
)
_LIMIT_NAMES = {base: name for _, base, name in _LIMITS}
_NEARLY_MANGAN = 1920


class Worth(NamedTuple):
    """In the order in which readings are compared."""

    base: int
    is_yakuman: bool
    han: int
    fu: int


@lru_cache(maxsize=1 << 10)
def _headline(worth: Worth) -> Text:
    if worth.is_yakuman:
        times = worth.base // YAKUMAN_BASE
        return Text("Yakuman × {times}", times=times) if times > 1 else Text("Yakuman")
    if name := _LIMIT_NAMES.get(worth.base):
        return Text("{han} han, {limit}", han=worth.han, limit=name)
    return Text("{han} han {fu} fu", han=worth.han, fu=worth.fu)


def _scoring_lines(rules: RiichiHouse, met: Met) -> tuple[list[Line], bool]:
    """The lines that score, and whether they are yakuman."""
    lines, is_yakuman = keep_lines(met)
    if is_yakuman:
        return (lines if rules.stacked_yakuman else [max(lines, key=lambda line: line.worth)]), True
    # As a mangan, renhou adds to nothing: the hand is worth that or its other yaku, whichever is more.
    for renhou in lines:
        if renhou.key != "人和":
            continue
        rest = [line for line in lines if line is not renhou]
        is_more = sum(line.worth for line in rest) > renhou.worth
        return (rest if is_more and any(line.key not in BONUS_KEYS for line in rest) else [renhou]), False
    return lines, False


@lru_cache(maxsize=1 << 10)
def worth_of(rules: RiichiHouse, han: int, fu: int, is_yakuman: bool) -> Worth:
    if is_yakuman:
        han = han if rules.stacked_yakuman else min(han, YAKUMAN * (1 + rules.double_yakuman))
        return Worth(han // YAKUMAN * YAKUMAN_BASE, True, han, fu)
    for least, base, _ in _LIMITS if rules.counted_yakuman else _LIMITS[1:]:
        if han >= least:
            return Worth(base, False, han, fu)
    base = fu << han + 2
    return Worth(MANGAN if base >= (_NEARLY_MANGAN if rules.kiriage else MANGAN) else base, False, han, fu)


# Whether a complete hand may win, and by which reading. By default, any yaku will do.

NO_YAKU = Text("no yaku; dora alone do not win")
BARE_RIICHI_FOUL = Text("riichi with too few han on every wait is a foul")
FOUL_TO_WIN = ("foul-on-win", "foul-on-draw", "foul")  # values of bare-riichi


class Scored(NamedTuple):
    worth: Worth
    lines: list[Line]
    reading: Reading


def qualified(rules: RiichiHouse, win: Win, found: Sequence[Reading]) -> Scored | Text:
    """The best reading that may win, or why none may."""
    on_each_wait = [] if rules.yaku_certainty == "off" else _on_each_wait(rules, win)
    fixed = _fixed_yaku(rules, on_each_wait) if rules.yaku_certainty in ("one-fixed", "fixed-only") else None
    if isinstance(best := _best(rules, found, fixed), Text):
        return best
    return _uncertainty(rules, on_each_wait) or _bare_riichi_objection(rules, win) or best


def _met(rules: RiichiHouse, hand: Reading) -> Met:
    return [(pattern, times) for pattern, test in rules.tests[sketch(hand)] if (times := test(hand))]


def _best(rules: RiichiHouse, found: Sequence[Reading], fixed: Set[str] | None = None) -> Scored | Text:
    best, why = None, NO_YAKU
    for hand in found:
        met = _met(rules, hand)
        sure = met if fixed is None else _only(rules, hand, met, fixed)
        if objection := _yaku_objection(rules, hand, met, sure):
            why = why if objection is NO_YAKU else objection
            continue
        lines, is_yakuman = _scoring_lines(rules, sure if rules.yaku_certainty == "fixed-only" else met)
        worth = worth_of(rules, sum_of(lines), count_fu(hand, rules.double_wind_fu), is_yakuman)
        if best is None or worth > best.worth:
            best = Scored(worth, lines, hand)
    return best or why


def _yaku_objection(rules: RiichiHouse, hand: Reading, met: Met, sure: Met) -> Text | None:
    """`sure` is as much of `met` as would hold on any wait, where the house rules ask that."""
    yaku = [pattern for pattern, _ in met if pattern.key not in BONUS_KEYS]
    if not yaku:
        return NO_YAKU
    if (
        len(yaku) == 1
        and yaku[0].key in CIRCUMSTANCES
        and not _is_enough_alone(rules, yaku[0].key, hand.closed)
    ):
        return Text("{yaku} is not enough as the only yaku", yaku=yaku[0].name)
    counted = [each for each in sure if each[0].key not in BONUS_KEYS and each[0].key != "一発"]
    if not counted:
        return Text("no yaku is common to all the waits")
    if rules.call_order != "free":
        excused = rules.call_order == "related-or-honour-set" and _has_concealed_honour_set(rules, hand)
        if rules.call_order != "yaku-first" and not excused and _has_stray_call(hand, yaku):
            return Text("a call is no part of any yaku")
        if not (counted := [each for each in counted if not _is_late(rules, hand, each[0])]):
            return Text("the call for the yaku came after an unrelated one")
    if rules.han_needed(hand.win[STREAK]) == 1:
        return None
    lines, _ = keep_lines(counted)
    han = sum(line.worth for line in lines if rules.tsumo_is_fixed or line.key != "門前清自摸和")
    return _shortfall(rules, hand.win, han)


def _shortfall(rules: RiichiHouse, win: Win, han: int) -> Text | None:
    if han >= (needed := rules.han_needed(win[STREAK])):
        return None
    return Text("{han} han towards the {needed} needed at this many honba", han=han, needed=needed)


def _is_enough_alone(rules: RiichiHouse, key: str, closed: bool) -> bool:
    switches = {
        "門前清自摸和": rules.tsumo_alone,
        "海底摸月": rules.haitei_alone,
        "嶺上開花": rules.rinshan_alone,
    }
    choices = {"河底撈魚": rules.houtei_alone, "槍槓": rules.chankan_alone, "槓振り": rules.kanburi_alone}
    rule = choices.get(key, "on")
    return switches.get(key, True) and (rule == "on" or (rule == "closed" and closed))


# Which calls belong to which yaku, for tables that care in what order they were made

_OF_EVERY_SET = frozenset(
    {"断幺九", "混全帯幺九", "純全帯幺九", "対々和", "混老頭"}
    | {"混一色", "清一色", "字一色", "清老頭", "緑一色"}
)


def _honour_yaku(hand: Reading) -> dict[str, Tile]:
    return dict(zip("白發中", DRAGONS, strict=True)) | {
        "自風": WINDS[hand.win.seat],
        "場風": WINDS[hand.win.round],
    }


def _belongs(meld: Meld, key: str, hand: Reading) -> bool:
    in_each_suit = {meld.kind % 9 + suit for suit in (0, 9, 18)}
    match key:
        case "三色同順":
            return meld.is_run and in_each_suit <= set(hand.runs)
        case "三色同刻":
            return not meld.is_run and meld.kind in in_each_suit and in_each_suit <= set(hand.triplets)
        case "一気通貫":
            straight = {meld.kind // 9 * 9 + low for low in (0, 3, 6)}
            return meld.is_run and meld.kind in straight and straight <= set(hand.runs)
        case "三槓子" | "四槓子":
            return meld.is_kan
        case "小三元" | "大三元":
            return meld.kind in DRAGONS
        case "小四喜" | "大四喜":
            return meld.kind in WINDS
    return key in _OF_EVERY_SET or meld.kind == _honour_yaku(hand).get(key)


def _was_concealed(rules: RiichiHouse, meld: Meld) -> bool:
    """Whether an honour set had its three tiles before any call."""
    return meld.concealed or (meld.is_kan and meld.added is None and not rules.yakuhai_kan_is_late)


def _is_late(rules: RiichiHouse, hand: Reading, yaku: Pattern) -> bool:
    """Whether a call for this yaku came after one that is no part of it."""
    is_honour, strayed = yaku.key in _honour_yaku(hand), False
    for meld in hand.win.melds:
        if not _belongs(meld, yaku.key, hand):
            strayed |= not meld.concealed or (is_honour and not rules.concealed_kan_before_yakuhai)
        elif strayed and not (_was_concealed(rules, meld) if is_honour else meld.concealed):
            return True
    return False


def _has_stray_call(hand: Reading, yaku: Sequence[Pattern]) -> bool:
    calls = [meld for meld in hand.win.melds if not meld.concealed]
    return not all(any(_belongs(meld, each.key, hand) for each in yaku) for meld in calls)


def _has_concealed_honour_set(rules: RiichiHouse, hand: Reading) -> bool:
    held = [kind for kind in hand.split.triplets if (hand.wait, hand.completed) != (Wait.TRIPLET, kind)]
    held += [meld.kind for meld in hand.win.melds if _was_concealed(rules, meld)]
    return not set(held).isdisjoint(_honour_yaku(hand).values())


# Yaku that must not depend on which tile comes


def _on_each_wait(rules: RiichiHouse, win: Win) -> list[list[Reading]]:
    return [list(readings(replace(win, tile=kind), rules.shapes)) for kind in waits_before(win, rules.shapes)]


def _fixed_yaku(rules: RiichiHouse, on_each_wait: Sequence[Sequence[Reading]]) -> Set[str]:
    """A yaku stands for any that it replaces, so that a wait which only improves one leaves it fixed."""
    fixed = {pattern.key for pattern in rules.patterns}
    for found in on_each_wait:
        met = [pattern for hand in found for pattern, _ in _met(rules, hand)]
        fixed &= {key for pattern in met for key in (pattern.key, pattern.replaces)}
    return fixed


def _only(rules: RiichiHouse, hand: Reading, met: Met, fixed: Set[str]) -> Met:
    times = {p.replaces: 1 for p, _ in met} | {p.key: count for p, count in met}
    kept = times.keys() & {*fixed, *BONUS_KEYS}
    return [(pattern, times[pattern.key]) for pattern in rules.playable(hand) if pattern.key in kept]


def _uncertainty(rules: RiichiHouse, on_each_wait: Sequence[Sequence[Reading]]) -> Text | None:
    sets = set()
    for found in on_each_wait:
        if isinstance(best := _best(rules, found), Text):
            return Text("another of the waits would not win")
        if rules.yaku_certainty.startswith("all-fixed"):
            hands = found if rules.yaku_certainty == "all-fixed-strict" else [best.reading]
            sets |= {frozenset(p.key for p, _ in _met(rules, hand)) - BONUS_KEYS for hand in hands}
    return Text("the yaku depend on the winning tile or how it is read") if len(sets) > 1 else None


# Riichi that needs luck to reach the han


def plainly_won(win: Win, kind: Tile) -> Win:
    """The same waiting hand, won on an ordinary discard of this kind."""
    words = {word: value for word, value in win.words.items() if word in (RIICHI, DOUBLE_RIICHI, STREAK)}
    return replace(win, tile=kind, source=SOUTH if win.seat == EAST else EAST, words=words)


def is_bare_riichi(rules: RiichiHouse, win: Win) -> bool:
    if not (win[RIICHI] or win[DOUBLE_RIICHI]) or rules.han_needed(win[STREAK]) == 1:
        return False
    found = [
        hand
        for kind in waits_before(win, rules.shapes)
        for hand in readings(plainly_won(win, kind), rules.shapes)
    ]
    return isinstance(_best(rules, found), Text)


def _bare_riichi_objection(rules: RiichiHouse, win: Win) -> Text | None:
    if rules.bare_riichi in FOUL_TO_WIN and is_bare_riichi(rules, win):
        return BARE_RIICHI_FOUL
    if rules.bare_riichi == "tsumo-only" and not win.self_draw and is_bare_riichi(rules, win):
        return Text("riichi with too few han on every wait wins only by self-draw")
    return None


# Payments

_OF_PAYMENT = (STREAK, STICKS, PAO, KAN_PAO)  # the words that change who pays what


def _shares(rules: RiichiHouse, win: Win, base: int) -> dict[Seat, int]:
    if win.source is None:
        return rules.self_draw_shares(win.seat, base)
    return {win.source: rounded(base * (6 if win.seat == EAST else 4))}


def _owed(rules: RiichiHouse, win: Win, base: int, liable_base: int) -> dict[Seat, int]:
    """What each seat pays, honba included. `liable_base` is as much of `base` as pao covers."""
    honba, shares = rules.honba_worth * win[STREAK], _shares(rules, win, base)
    liable, feeder = win[PAO], win[KAN_PAO]
    if feeder is not None:
        whole, overlap = sum(shares.values()), rules.rinshan_pao_overlap
        if liable is None or liable == feeder or overlap == "kan-feeder":
            return {feeder: whole + honba}
        if overlap == "yakuman-feeder":
            return {liable: whole + honba}
        return {feeder: whole // 2 + honba, liable: whole // 2}
    if liable is None:
        return {seat: share + honba // len(shares) for seat, share in shares.items()} if honba else shares
    debts, covered = (
        Counter(_shares(rules, win, base - liable_base)),
        sum(_shares(rules, win, liable_base).values()),
    )
    if win.source is not None:
        covered //= 2
        debts[win.source] += covered
    debts[liable] += covered
    debts[liable if win.source is None or rules.pao_honba == "liable" else win.source] += honba
    return debts


def priced(
    rules: RiichiHouse, win: Win, worth: Worth, lines: list[Line], reading: Reading | None = None
) -> Score:
    liable_base = worth.base
    if rules.pao == "own-yakuman" and lines and win[PAO] is not None:
        fed = sum(line.worth for line in lines if line.key in ("大三元", "大四喜"))
        liable_base = fed // YAKUMAN * YAKUMAN_BASE
    if win.words.keys().isdisjoint(_OF_PAYMENT):
        payments, notes = rules.paid_to(win.seat, _shares(rules, win, worth.base)), []
    else:
        paid = list(rules.paid_to(win.seat, _owed(rules, win, worth.base, liable_base)))
        paid[win.seat] += rules.deposit * win[STICKS]
        payments, notes = tuple(paid), _notes(rules, win)
    return Score(worth.han, _headline(worth), lines, payments, reading, notes, worth.fu or None)


def _notes(rules: RiichiHouse, win: Win) -> list[Text]:
    notes = []
    if win[STREAK]:
        notes.append(Text("That includes {points} for honba.", points=f"{rules.honba_worth * win[STREAK]:,}"))
    if win[STICKS]:
        notes.append(
            Text("The winner also takes {points} in deposits.", points=f"{rules.deposit * win[STICKS]:,}")
        )
    if (liable := win[PAO]) is not None:
        notes.append(Text("{seat} is liable (pao).", seat=SEAT_NAMES[liable]))
    if (feeder := win[KAN_PAO]) is not None:
        notes.append(Text("{seat} fed the kan, and is liable.", seat=SEAT_NAMES[feeder]))
    return notes


# A win that is given with no tiles

MOST_FU = 170
_SELF_DRAWN = {"門前清自摸和", "嶺上開花", "海底摸月", "天和", "地和"}
_CLAIMED = {"槍槓", "河底撈魚", "人和", "槓振り"}


def stated_worth(rules: RiichiHouse, win: Win, stated: Stated) -> tuple[Worth, list[Line]] | Text:
    fu = stated.fu
    if stated.value is None:
        hand = Reading(win, STANDARD, Split(), Wait.SINGLE, 0)  # good only for asking how it was won
        hand.closed = not win[OPEN]
        met = _named_and_implied(hand, stated.patterns, rules.playable(hand))
        (lines, is_yakuman), fu = _scoring_lines(rules, met), _fixed_fu(win, met, fu)
        han, objection = sum_of(lines), _yaku_objection(rules, hand, met, met)
    else:
        lines, han, is_yakuman = [], stated.value, "yakuman" in stated.named
        objection = _shortfall(rules, win, han) if han else NO_YAKU
    if win[PAO] is not None and not is_yakuman:
        raise Refusal(Text("pao needs a yakuman"))
    return objection or (worth_of(rules, han, _checked_fu(win, han, fu), is_yakuman), lines)


def _named_and_implied(hand: Reading, named: Met, played: Sequence[Pattern]) -> Met:
    """`played` are the patterns that a hand as open or closed as this one can have."""
    if (
        hand.win[DORA] + hand.win[URA] + hand.win[DORA_TILE] + hand.win[URA_TILE]
        or hand.win[DORA_COUNT] + hand.win[URA_COUNT]
    ):
        raise Refusal(Text("with no tiles written, count the dora, as in dora 2"))
    times = {p.key: 1 for p in played if p.key in CIRCUMSTANCES and p.condition.test(hand)}
    for pattern, count in named:
        if pattern.key not in [each.key for each in played]:
            raise Refusal(Text("{yaku} needs a closed hand", yaku=pattern.name))
        if pattern.key in _SELF_DRAWN and not hand.win.self_draw and pattern.key not in times:
            raise Refusal(Text("{yaku} needs a self-draw", yaku=pattern.name))
        if pattern.key in _CLAIMED and hand.win.self_draw:
            raise Refusal(Text("{yaku} cannot be self-drawn", yaku=pattern.name))
        times[pattern.key] = count if pattern.key in BONUS_KEYS else 1
    if times.keys() & {"一発", "裏ドラ"} and not times.keys() & {"立直", "ダブル立直"}:
        raise Refusal(Text("ippatsu and ura dora need riichi"))
    return [(pattern, times[pattern.key]) for pattern in played if pattern.key in times]


def _fixed_fu(win: Win, met: Met, said: int | None) -> int | None:
    """Pinfu and seven pairs settle the fu, so that they need not be said."""
    for pattern, _ in met:
        if fu := {"平和": 20 if win.self_draw else 30, "七対子": 25}.get(pattern.key):
            if said not in (None, fu):
                raise Refusal(Text("with {yaku}, this hand has {fu} fu", yaku=pattern.name, fu=fu))
            return fu
    return said


def _checked_fu(win: Win, han: int, fu: int | None) -> int:
    """Rounded up. From 5 han they make no difference, and are 0 if they were not said."""
    if fu is None:
        if han < 5:
            raise Refusal(Text("below 5 han the fu matter; add them, as in 40 fu"))
        return 0
    if not 20 <= fu <= MOST_FU:
        raise Refusal(Text("a hand has 20 to {most} fu", most=MOST_FU))
    if fu == 20 and han < 5 and (han < 2 or not win.self_draw):
        raise Refusal(Text("20 fu is a self-drawn pinfu, which has at least 2 han"))
    if fu == 25 and han < 2 + win.self_draw:
        raise Refusal(Text("25 fu is seven pairs, which has at least 2 han, or 3 if self-drawn"))
    return fu if fu == 25 else -(-fu // 10) * 10
