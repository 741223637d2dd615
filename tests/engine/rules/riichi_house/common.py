"""The presets, the common switches, and the match."""

from dataclasses import replace

from engine.records.scorepad import Note, tally
from engine.rules import rule_set
from tests.engine.rules.riichi_house.cases import (
    ILLEGAL,
    NO_WIN,
    PINFU,
    Case,
    at,
    gained,
    paid,
    payments,
    played,
    scored,
)

FINAL = at(scores=(40000, 30000, 20000, 10000))
DRAGONS_AND_HONOURS = "1z222z (777z) (666z) (555z) +1z"
NEAR_MANGAN = "234m567p34588s67s +8s riichi dora=1m"
THREE_WAITING = {"E": "4s", "S": PINFU, "W": "234m567p567s23s88p", "N": "345m678p678s23s22p", "draws": "1z"}
CHI = {"E": "1m", "S": "1234m", "draws": "1z"}
FED_FOUR_KANS = {"E": "1111m2222m3333m4m", "S": "4m", "draws": "4m", "back": "4m1z2z2z"}


def result(position, part="points"):
    return lambda house: list(getattr(rule_set("riichi", house).conclude(position), part))


def after_a_false_win(house):
    rules = rule_set("riichi", {**house, "start-points": "30000", "return-points": "30000", "uma": "none"})
    pad = tally(rules, [Note("deposit", 0), Note("false-win", 1)])
    return pad.scores, pad.conclusion(rules).points


def ends_match(script):
    return script.rules.ends_match(script.pass_all().hand, 2)


DOUBLE_RON = played(
    "E discard 7z, S discard 7z, W riichi 7z, N discard 6z, E discard 4s, S win, W win",
    payments,
    E="4s147m147p17s1234z",
    S="123m456m789m23s99p",
    W="234m567m234p56s88p",
    N="69m369p699s12345z",
    draws="7z7z7z6z6z",
    back="1m1m9m9m5z5z",
    position=replace(at(streak=2), deposits=1),
)
STICKS_TO_FIRST, STICKS_TO_EACH = (-12500, 6500, 7000, 0), (-13100, 5500, 8600, 0)
PAO_ON_A_DISCARD = paid("234m1z (777z) (666z) (555z) +1z from=E pao=W streak=2")
LIABLE_PAYS, DISCARDER_PAYS = (-16000, 32600, -16600, 0), (-16600, 32600, -16000, 0)
REVERSE_MANGAN = (34000, 22000, 32000, 32000), [4000, -8000, 2000, 2000]
AFTER_UMA = (30000,) * 4, [0, -20000, 0, 0]
BELOW_ZERO = played("E win", ends_match, E=PINFU, draws="4s", position=at(scores=(97000, 1000, 1000, 1000)))

CASES = [
    Case("preset", BELOW_ZERO, {"tenhou mahjong-soul": True, "ema wrc m-league": False}),
    Case(
        "preset", PAO_ON_A_DISCARD, {"tenhou mahjong-soul wrc m-league": LIABLE_PAYS, "ema": DISCARDER_PAYS}
    ),
    Case("preset", after_a_false_win, {"tenhou mahjong-soul m-league": REVERSE_MANGAN, "ema wrc": AFTER_UMA}),
    Case("preset", DOUBLE_RON, {"tenhou mahjong-soul": STICKS_TO_FIRST, "ema": STICKS_TO_EACH}),
    Case("multiple-ron-sticks", DOUBLE_RON, {"first": STICKS_TO_FIRST, "each": STICKS_TO_EACH}),
    Case("pao-honba", PAO_ON_A_DISCARD, {"liable": LIABLE_PAYS, "discarder": DISCARDER_PAYS}),
    Case("false-win", after_a_false_win, {"reverse-mangan": REVERSE_MANGAN, "after-uma": AFTER_UMA}),
    Case(
        "preset",
        result(FINAL),
        {
            "tenhou": [50000, 10000, -20000, -40000],
            "mahjong-soul": [30000, 10000, -10000, -30000],
            "ema wrc": [25000, 5000, -15000, -35000],
            "m-league": [60000, 10000, -20000, -50000],
        },
    ),
    Case("preset", gained(NEAR_MANGAN), {"tenhou mahjong-soul ema": 7700, "wrc m-league": 8000}),
    Case("red-fives", lambda house: len(set(rule_set("riichi", house).tile_set)), {"3": 37, "0": 34}),
    Case("open-tanyao", scored("234m456p34s88s (666m) +5s"), {"on": 1, "off": NO_WIN}),
    Case(
        "kuikae",
        played("E discard 1m, S chi 23m, S discard 4m", **CHI),
        {"off": ILLEGAL, "other-end on": "goes on"},
    ),
    Case(
        "kuikae",
        played("E discard 1m, S chi 23m, S discard 1m", **CHI),
        {"off other-end": ILLEGAL, "on": "goes on"},
    ),
    Case(
        "multiple-ron",
        played("E discard 4s, N win, W win, S win", lambda script: script.hand.winners, **THREE_WAITING),
        {"two": [], "three": [1, 2, 3], "first": [1]},
    ),
    Case(
        "abortive-draws", played("E abort", E="19m19p19s1567z234m"), {"on": "NINE_TERMINALS", "off": ILLEGAL}
    ),
    Case(
        "abortive-draws",
        played("E discard 1z, S discard 1z, W discard 1z, N discard 1z", draws="1111z"),
        {"on": "FOUR_WINDS", "off": "goes on"},
    ),
    Case(
        "abortive-draws",
        played("E discard 4s, N win, W win, S win", **THREE_WAITING),
        {"on": "THREE_RONS", "off": "won"},
    ),
    Case(
        "nagashi-mangan", played("E discard 1z", draws="1z", left=0), {"on": "NAGASHI", "off": "EXHAUSTIVE"}
    ),
    Case("kiriage", gained(NEAR_MANGAN), {"off": 7700, "on": 8000}),
    Case("counted-yakuman", gained("2233446677889p +9p riichi dora=1p2p"), {"on": 32000, "off": 24000}),
    Case("stacked-yakuman", gained(DRAGONS_AND_HONOURS), {"on": 64000, "off": 32000}),
    Case("double-yakuman", gained("19m19p19s1234567z +1m"), {"off": 32000, "on": 64000}),
    Case("double-yakuman", gained("5m444z (111z) (222z) (333z) +5m"), {"off": 32000, "on": 64000}),
    Case("renhou", gained(f"{PINFU} +4s first-turn"), {"off": 1000, "mangan": 8000, "yakuman": 32000}),
    Case("renhou", scored("1233457899p456p +6p first-turn"), {"off mangan": 7, "yakuman": 13}),
    Case(
        "double-wind-fu", scored("111m456p789s23s11z +4s riichi seat=E", lambda s: s.fu), {"4": 50, "2": 40}
    ),
    Case(
        "pao",
        paid(f"{DRAGONS_AND_HONOURS} self-draw pao=W"),
        {"whole-hand four-kans-too": (0, 64000, -64000, 0), "own-yakuman": (-16000, 64000, -40000, -8000)},
    ),
    Case(
        "pao",
        played(
            "E discard 5z, S pon 55z, S discard 1z, W discard 6z, S pon 66z, S discard 2z, "
            "W discard 7z, S pon 77z, S discard 3z, W discard 4z, N discard 4z, E discard 4z, S win",
            payments,
            S="556677z123z789m1p",
            draws="5z6z7z4z4z4z1p",
        ),
        {"whole-hand own-yakuman four-kans-too": (0, 32000, -32000, 0), "off": (-16000, 32000, -8000, -8000)},
    ),
    Case(
        "pao",
        played(
            "E kan 1111m, E kan 2222m, E kan 3333m, E discard 1z, S discard 4m, E kan 444m, E win",
            payments,
            **FED_FOUR_KANS,
        ),
        {
            "whole-hand own-yakuman off": (48000, -16000, -16000, -16000),
            "four-kans-too": (48000, -48000, 0, 0),
        },
    ),
    Case(
        "riichi-without-draw",
        played("E riichi 7z", E=PINFU, draws="7z", left=2),
        {"off": ILLEGAL, "on": "goes on"},
    ),
    Case("kanburi", scored(f"{PINFU} +4s after-kong"), {"off": 1, "on": 2}),
    Case(
        "start-points",
        played("", lambda s: s.hand.seats[0].score),
        {str(n): n for n in (20000, 25000, 30000)},
    ),
    Case(
        "return-points",
        result(at(scores=(30000, 20000, 20000, 10000))),
        {
            "30000": [60000, 0, -20000, -40000],
            "25000": [45000, 5000, -15000, -35000],
            "20000": [30000, 10000, -10000, -30000],
        },
        "start-points=20000",
    ),
    Case(
        "uma",
        result(at()),
        {
            "20-10": [20000, 10000, -10000, -20000],
            "15-5": [15000, 5000, -5000, -15000],
            "30-10": [30000, 10000, -10000, -30000],
            "10-5": [10000, 5000, -5000, -10000],
            "none": [0, 0, 0, 0],
        },
        "return-points=25000",
    ),
    Case(
        "tied-places",
        result(replace(at(scores=(30000, 30000, 30000, 9000)), deposits=1)),
        {"seat-order": [41000, 10000, -10000, -41000], "shared": [13800, 13600, 13600, -41000]},
    ),
    Case("tied-places", result(at(), "places"), {"seat-order": [1, 2, 3, 4], "shared": [1, 1, 1, 1]}),
    Case(
        "busting",
        BELOW_ZERO,
        {"on": True, "off": False},
    ),
    Case(
        "busting",
        played("E riichi 7z", E=PINFU, draws="7z", position=at(scores=(0, 50000, 25000, 25000))),
        {"on": ILLEGAL, "off": "goes on"},
    ),
    Case(
        "west-round",
        played("E discard 5m", ends_match, draws="5m", left=0, position=at(7)),
        {"on": False, "off": True},
    ),
    Case(
        "dealer-stop",
        played("E win", ends_match, E=PINFU, draws="4s", position=at(7)),
        {"on": True, "off": False},
    ),
]
