"""Makes up three-player wins, and scores each here, in jansou and in riichienv.

python -m tests.support.sanma_hands [HANDS [SEED]]
"""

import sys
from collections import Counter
from random import Random

import riichienv
from jansou.core import hand as jansou
from jansou.core.notation import parse_mpsz
from jansou.core.rules import preset
from jansou.core.tiles import Wind
from jansou.scoring.context import WinContext
from jansou.scoring.score import ScoringError, score

from engine.rules import rule_set
from engine.rules.riichi import patterns as riichi
from engine.scoring import Score, Win, words
from engine.tiles import EAST, HONOURS, KIND, ORPHANS, SUITED, Meld, in_order, write_tiles
from engine.written.verdict import score_text
from tests.support.lockstep import TILES

RULES = rule_set("sanma")
DOUBLING = rule_set("sanma", {"double-yakuman": "on"})  # as riichienv's evaluator always does


def _groups(chance):
    """Few kinds to choose from make for flushes, outside hands and yakuman."""
    every = sorted(RULES.kinds)
    pool = chance.choice([every, every, every, range(9, 18), [*range(18, 27), *HONOURS], sorted(ORPHANS)])
    if (rare := chance.random()) < 0.01:
        return [(kind,) for kind in (*ORPHANS, chance.choice(sorted(ORPHANS)))]
    if rare < 0.1:
        return [(kind, kind) for kind in chance.sample(pool, 7)]
    runs = chance.choice([0.1, 0.7, 0.9])
    sets = [
        (kind, kind + 1, kind + 2)
        if kind in SUITED[9:] and kind % 9 < 7 and chance.random() < runs
        else (kind,) * chance.choice([3, 3, 3, 3, 4])
        for kind in chance.choices(pool, k=4)
    ]
    return [*sets, (chance.choice(pool),) * 2]


def random_win(chance):
    while max(Counter(sum(groups := _groups(chance), ())).values()) > 4:
        pass
    wall = chance.sample(RULES.tile_set, len(RULES.tile_set))

    def take(kind):
        return wall.pop([KIND[tile] for tile in wall].index(kind))

    def sometimes(share):
        return chance.random() < share

    standing, melds, calls = [], [], chance.choice([0, 0, 0.6])
    for group in groups:
        tiles = in_order(map(take, group))
        is_called = len(group) > 2 and group[0] == group[1] and sometimes(calls)
        if is_called or len(group) == 4:
            melds.append(Meld(tiles, concealed=not is_called))
        else:
            standing += tiles
    tile = standing.pop(chance.randrange(len(standing)))
    norths = [take(riichi.NORTH_TILE) for _ in range(chance.randint(0, wall.count(riichi.NORTH_TILE)))]
    seat, kans = chance.randrange(3), sum(meld.is_kan for meld in melds)
    source = None if sometimes(0.5) else chance.choice(RULES.seats_after(seat))
    declared = all(meld.concealed for meld in melds) and sometimes(0.5)
    is_alone = KIND[tile] not in [KIND[t] for t in (*standing, *norths, *sum((m.tiles for m in melds), ()))]
    luck = [words.LAST_TILE]
    luck += [words.AFTER_KAN] * (source is None and bool(kans or norths))
    luck += [words.ROBBED_KAN] * (source is not None and is_alone)
    luck += [words.FIRST_TURN] * (source is None and not (melds or norths or declared))
    luck += [riichi.IPPATSU] * declared
    said = {
        riichi.KITA: len(norths),
        riichi.DORA: tuple(wall[: kans + 1]),
        riichi.URA: tuple(wall[-kans - 1 :]) * declared,
        riichi.DOUBLE_RIICHI if sometimes(0.1) else riichi.RIICHI: declared,
        riichi.STICKS: chance.randrange(3),
        words.STREAK: chance.randrange(3),
        chance.choice(luck): sometimes(0.3),
    }
    return Win(tuple(standing), tile, tuple(melds), (), seat, chance.randrange(3), source, said)


def _situation(win):
    """In the names that both programs use."""
    return {
        "riichi": win[riichi.RIICHI] or win[riichi.DOUBLE_RIICHI],
        "double_riichi": win[riichi.DOUBLE_RIICHI],
        "ippatsu": win[riichi.IPPATSU],
        "haitei": win[words.LAST_TILE] and win.self_draw,
        "houtei": win[words.LAST_TILE] and not win.self_draw,
        "rinshan": win[words.AFTER_KAN],
        "chankan": win[words.ROBBED_KAN],
        "honba": win[words.STREAK],
        "riichi_sticks": win[riichi.STICKS],
    }


def _answer(han, fu, gain):
    """Fu matter only below a mangan, and programs count a yakuman's han in their own ways."""
    return min(han, 13), fu if han < 5 else 0, gain


def here(rules, win):
    outcome = score_text(rules, str(win)).outcome
    if isinstance(outcome, Score):
        return _answer(outcome.value, outcome.fu, outcome.payments[win.seat])
    return None


def in_jansou(win):
    def theirs(tiles):
        return tuple(parse_mpsz(write_tiles(tiles))) if tiles else ()

    def laid(meld):
        tiles, sorts = theirs(meld.tiles), jansou.MeldType
        if meld.concealed:
            return jansou.Meld(sorts.ANKAN, tiles)
        sort = sorts.DAIMINKAN if meld.is_kan else sorts.PON
        return jansou.Meld(sort, tiles, tiles[0], jansou.CallSource.KAMICHA)

    situation = _situation(win)
    context = WinContext(
        preset("tenhou-3p"),
        *(list(Wind)[wind] for wind in (win.round, win.seat)),
        is_tsumo=win.self_draw,
        tenhou=win[words.FIRST_TURN] and win.seat == EAST,
        chiihou=win[words.FIRST_TURN] and win.seat != EAST,
        dora_indicators=theirs(win[riichi.DORA]),
        ura_indicators=theirs(win[riichi.URA]),
        nuki_count=win[riichi.KITA],
        **situation | {"riichi": win[riichi.RIICHI]},
    )
    hand = jansou.Hand(theirs(win.standing), tuple(map(laid, win.melds)))
    try:
        result = score(hand, theirs([win.tile])[0], context)
    except ScoringError:
        return None
    return _answer(13 if result.is_yakuman else result.han, result.fu.total, result.payment.total)


def in_riichienv(win):
    def theirs(tiles):
        return [TILES.index(tile) for tile in tiles]

    def laid(meld):
        sorts = riichienv.MeldType
        sort = sorts.Ankan if meld.concealed else sorts.Daiminkan if meld.is_kan else sorts.Pon
        return riichienv.Meld(sort, theirs(meld.tiles), not meld.concealed)

    conditions = riichienv.Conditions(
        tsumo=win.self_draw,
        tsumo_first_turn=win[words.FIRST_TURN],
        player_wind=win.seat,
        round_wind=win.round,
        kita_count=win[riichi.KITA],
        is_sanma=True,
        num_players=3,
        **_situation(win),
    )
    result = riichienv.HandEvaluator3P(theirs(win.held), list(map(laid, win.melds))).calc(
        *theirs([win.tile]), theirs(win[riichi.DORA]), conditions, theirs(win[riichi.URA])
    )
    drawn = result.tsumo_agari_ko + (result.tsumo_agari_ko if win.seat == EAST else result.tsumo_agari_oya)
    gain = (drawn if win.self_draw else result.ron_agari) + 1000 * win[riichi.STICKS]
    return _answer(result.han, result.fu, gain) if result.is_win else None


def compare(hands=5000, seed=0):
    """How many hands won, and for each other program the hands on which it differs."""
    chance, wins, differences = Random(seed), 0, {"jansou": [], "riichienv": []}
    for _ in range(hands):
        win = random_win(chance)
        for name, rules, other in (("jansou", RULES, in_jansou), ("riichienv", DOUBLING, in_riichienv)):
            if (ours := here(rules, win)) != (theirs := other(win)):
                differences[name].append(f"{win}: {ours} here, but {theirs}")
        wins += ours is not None
    return wins, differences


if __name__ == "__main__":
    wins, differences = compare(*map(int, sys.argv[1:]))
    print(f"{wins} wins")
    for name, found in differences.items():
        print(f"{len(found)} differ in {name}", *found[:10], sep="\n")
    sys.exit(any(differences.values()))
