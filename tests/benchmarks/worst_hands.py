"""The slowest hands that a seeded search finds in each rule set, or in those that are named.

The search climbs on the number of function calls, so it finds the same hands every time. They are then
timed in CPU time, with the shapes' caches empty.
"""

import cProfile
import gc
import platform
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from random import Random
from time import process_time

from cogs.commands.score import _under_each
from cogs.views.localizer import Localizer
from cogs.views.verdict import answer, comparison, flags
from engine.play.actions import Offer
from engine.play.outlook import wait_outlooks
from engine.play.referee import Referee
from engine.rules import RULE_SETS, rule_set, score
from engine.shapes import STANDARD, standard, tables, wild
from engine.text import Refusal
from engine.tiles import CODES, EAST, FLOWERS, KINDS, count_kinds, write_tiles

LIMIT = 0.2  # seconds
STARTS, STEPS = 15, 45
EVERY = [rule_set(name) for name in RULE_SETS]


@dataclass(frozen=True)
class Case:
    tiles: tuple[int, ...]  # the last one wins; with none, the patterns are stated
    wild: int | None = None
    short: bool = False  # the last tile is left out
    flowers: int = 0
    words: tuple[str, ...] = ()

    def __str__(self):
        tiles = write_tiles([*sorted(self.tiles[:-1]), *self.tiles[-1:] * (not self.short)])
        gold = "" if self.wild is None else f"gold={CODES[self.wild]}"
        return " ".join(
            filter(None, [tiles, gold, *self.words, f"{self.flowers} flowers" * bool(self.flowers)])
        )


def crowded(rules, chance):
    """A complete hand of few kinds, as those can be read in the most ways."""
    kinds = chance.choice([range(9), range(1, 6), range(2, 8), range(7, 13), [0, 1, 2, 27, 31, 32, 33]])
    sets = [(k,) * 3 for k in kinds] + [(k, k + 1, k + 2) for k in kinds if k % 9 < 7 and k < 27] * 2
    drawn = (
        [*sum(chance.choices(sets, k=rules.hand_size // 3), ()), *[chance.choice(kinds)] * 2] for _ in count()
    )
    possible = (tiles for tiles in drawn if max(map(tiles.count, tiles)) <= 4)
    tiles = max(islice(possible, 200), key=lambda tiles: len(STANDARD.splits(count_kinds(tiles))))
    chance.shuffle(tiles)
    gold = 17 if any(word.name == "gold" for word in rules.words) else None
    wilds = chance.choice([2, 3, 3]) * (gold is not None)
    flowers = chance.choice([0, 4]) * (FLOWERS[0] in rules.tile_set)
    return Case((*[gold] * wilds, *tiles[wilds:]), gold, chance.random() < 0.3, flowers)


def varied(rules, case, chance):
    name, option = chance.choice(list(rules.options().items()))
    tiles = list(case.tiles)
    match chance.randrange(8):
        case 0:
            return replace(case, flowers=chance.choice([0, 2, 3, 4, 4]))
        case 1:
            return replace(case, short=not case.short)
        case 2:
            others = [word for word in case.words if not word.startswith(f"{name}=")]
            return replace(case, words=(*others, f"{name}={chance.choice(list(option.values))}"))
        case 3:
            word = chance.choice(["self-draw", *(word.name for word in flags(rules))])
            return replace(case, words=tuple(sorted({*case.words} ^ {word})))
        case 4 if tiles:
            tiles = crowded(rules, chance).tiles
        case 5 if tiles:
            chance.shuffle(tiles)
        case _ if tiles:
            place = chance.randrange(len(tiles))
            tiles[place] = chance.choice([*tiles, *(k for k in KINDS if abs(k - tiles[place]) <= 3)])
        case _:
            return replace(case, words=(*case.words, chance.choice(rules.patterns).key))
    return replace(case, tiles=tuple(tiles))


def command(rules, case):
    answer(score(rules, str(case)), 0, Localizer(), expanded=True)


def compare(rules, case):
    comparison(_under_each(score(rules, str(case)), EVERY), Localizer())


def table(rules, case):
    """East holds the tiles: its waits are shown, and the last tile is offered to it."""
    if not case.tiles or max(map(case.tiles.count, case.tiles)) > 4 or case.tiles.count(case.wild) > 3:
        return
    referee = Referee(rules, rules.shuffle(rules.first_position(), Random(0)))
    hand, view = referee.hand, referee.hand.full_view
    while not view.seats[EAST].river:
        for seat in referee.waiting[:1]:
            referee.answer(seat, referee.decision(seat).fallback)
        referee.run_on()
    view.seats[EAST].standing, view.viewer, view.wild = list(case.tiles[:-1]), EAST, case.wild
    wait_outlooks(hand, view)
    hand.legal(EAST, Offer(rules.seats[-1], case.tiles[-1]))


def from_cold(task, rules, case, measure):
    tables.forget()
    for module in (standard, wild):
        for member in vars(module).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()

    def run():
        with suppress(Refusal):
            task(rules, case)

    return measure(run)


def calls(run):
    with cProfile.Profile(subcalls=False) as profile:
        run()
    return sum(entry.callcount for entry in profile.getstats())


def seconds(run):
    gc.collect()
    start = process_time()
    run()
    return process_time() - start


def climb(task, rules, starts, chance):
    most, worst = max(((from_cold(task, rules, c, calls), c) for c in starts), key=lambda each: each[0])
    for _ in range(STEPS):
        case = varied(rules, worst, chance)
        if (work := from_cold(task, rules, case, calls)) >= most:
            most, worst = work, case
    return worst


def main():
    print(platform.platform(), "Python", platform.python_version())
    slowest = 0.0
    for rules in map(rule_set, sys.argv[1:] or RULE_SETS):
        chance = Random(0)
        starts = [crowded(rules, chance) for _ in range(STARTS)]
        stated = [Case((), words=(pattern.key,)) for pattern in rules.patterns[:STARTS]]
        for task, cases in ((command, starts), (command, stated), (compare, starts), (table, starts)):
            with suppress(Refusal):
                task(rules, cases[0])  # tables that are built once are no part of any hand's work
            worst = climb(task, rules, cases, chance)
            spent = min(from_cold(task, rules, worst, seconds) for _ in range(3))
            slowest = max(slowest, spent)
            print(f"  {rules.id:20}{task.__name__:8}{1000 * spent:6.0f} ms  {worst}", flush=True)
    print(f"Slowest: {1000 * slowest:.0f} ms,", "met" if slowest <= LIMIT else "NOT MET")
    print(f"{process_time():.0f} s in all")


if __name__ == "__main__":
    main()
