"""How well and how fast the computers play. Name some sections, and rule sets, to run only those.

Every interval is 95%. Times are CPU time, on one core.
"""

import platform
import sys
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles
from time import process_time

from jansou.game.agents import EfficiencyAgent, SmartEfficiencyAgent

from engine.players import PLAYERS
from engine.players.duplicate import Lead, Z, lead_in, lead_on_wall, numbered_deal, rotations
from engine.players.selfplay import play_hand, play_matches
from engine.rules import RULE_SETS, rule_set
from tests.benchmarks.players_jansou import agents_alone, place_among_agents

EASY, STRONG = PLAYERS["easy"], PLAYERS["strong"]
FINISHING_HANDS = 120
TIMED_HANDS = 40
WALLS = 200
AGENT_SEEDS = 100  # each is played once from each seat
SPEED_GAMES = 15
ENDINGS = 600


def wilson(hits, trials):
    middle = (hits + Z**2 / 2) / (trials + Z**2)
    half = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return f"{hits / trials:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def verdict(met):
    return "met" if met else "NOT MET"


class Timed:
    """A player that times each decision in which it has a choice."""

    def __init__(self, player):
        self.player, self.times = player, []

    def __call__(self, rules, decision, chance):
        start = process_time()
        action = self.player(rules, decision, chance)
        spent = 1000 * (process_time() - start)
        if len(decision.legal) > 1:
            self.times.append(spent)
        return action


def finishing():
    print(f"Four strong: hands that end in a win, seeds 0-{FINISHING_HANDS - 1}")
    for name, least in (("hong-kong", 0.75), ("mcr", 0.85)):
        rules = rule_set(name)
        hands = (
            play_hand(rules, numbered_deal(rules, s), [STRONG] * 4, Random(s)) for s in range(FINISHING_HANDS)
        )
        won = sum(bool(referee.hand.winners) for referee in hands)
        print(f"  {name:20}{wilson(won, FINISHING_HANDS)}  {verdict(won / FINISHING_HANDS >= least)}")


def named_rule_sets():
    return map(rule_set, [name for name in RULE_SETS if name in sys.argv] or RULE_SETS)


def against_normal():
    print(f"Strong and normal in turn round the table: points a hand for each seat, walls 0-{WALLS - 1}")
    for rules in named_rule_sets():
        names = (["strong", "normal"] * 2)[: rules.seat_count]
        lead, margin = Lead.over([lead_on_wall(rules, names, seed) for seed in range(WALLS)])
        print(f"  {rules.id:20}{lead:+9.2f} ±{margin:7.2f}", flush=True)


def for_place():
    print(f"Riichi from South 4 on: two strong play for place and two for points, seeds 0-{ENDINGS - 1}")
    rules = rule_set("riichi")

    def for_points(rules, decision, chance):
        return STRONG(rules, replace(decision, rounds=None), chance)

    def lead(seed, players):
        chance = Random(seed)
        swings = [chance.randrange(-150, 151) for _ in players]
        scores = tuple(rules.start_score + 100 * (swing - sum(swings) // 4) for swing in swings)
        position, is_over = replace(rules.first_position(), scores=scores, passes=7), False
        while not is_over:
            hand = play_hand(rules, rules.shuffle(position, chance), players, chance, rules.match_rounds).hand
            position, is_over = rules.next_position(hand), rules.ends_match(hand, rules.match_rounds)
        return lead_in(rules.conclude(position).points, players, STRONG)

    seatings = rotations([STRONG, for_points] * 2)
    leads = [fmean(lead(seed, players) for players in seatings) for seed in range(ENDINGS)]
    print("  {:+.0f} ± {:.0f} in the final result, for each seat".format(*Lead.over(leads)))


def decisions():
    print(f"Four strong: ms a decision, seeds 0-{TIMED_HANDS - 1}")
    for rules in named_rule_sets():
        strong = Timed(STRONG)
        for seed in range(TIMED_HANDS):
            play_hand(rules, numbered_deal(rules, seed), [strong] * rules.seat_count, Random(seed))
        middle, slow = median(strong.times), quantiles(strong.times, n=100)[-1]
        print(f"  {rules.id:20}median {middle:4.1f}, p99 {slow:4.1f}", verdict(slow <= 50), flush=True)


def against_agents():
    print(f"One strong, three SmartEfficiencyAgent: East-only, seeds 0-{AGENT_SEEDS - 1} from each chair")
    places = [[place_among_agents(STRONG, seed, chair) for chair in range(4)] for seed in range(AGENT_SEEDS)]
    means = list(map(fmean, places))
    counts = [sum(four.count(place) for four in places) for place in (1, 2, 3, 4)]
    print(
        f"  place {fmean(means):.3f} ± {Lead.over(means).margin:.3f}, 1st to 4th {counts}",
        verdict(fmean(means) <= 2.3),
    )


def easy_speed():
    print(f"Riichi, ms a hand with the referee's work: {SPEED_GAMES} runs each, seeds from 0")
    rules = rule_set("riichi")
    runs = {
        "four easy": lambda seed: sum(map(len, play_matches(rules, [EASY] * 4, 5, Random(seed)))),
        "EfficiencyAgent": lambda seed: agents_alone(EfficiencyAgent, seed),
        "SmartEfficiencyAgent": lambda seed: agents_alone(SmartEfficiencyAgent, seed),
    }
    means = []
    for title, run in runs.items():
        times = []
        for seed in range(SPEED_GAMES):
            start = process_time()
            hands = run(seed)
            times.append(1000 * (process_time() - start) / hands)
        means.append(fmean(times))
        print(f"  {title:22}{means[-1]:5.1f} ± {Lead.over(times).margin:.1f}")
    print(" ", verdict(means[0] == min(means)))


def main():
    print(platform.platform(), "Python", platform.python_version())
    for section in (easy_speed, decisions, against_normal, for_place, finishing, against_agents):
        if section.__name__ in sys.argv or len(sys.argv) == 1:
            print()
            section()
            sys.stdout.flush()
    print(f"\n{process_time():.0f} s in all")


if __name__ == "__main__":
    main()
