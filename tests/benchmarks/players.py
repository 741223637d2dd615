"""How well and how fast the computers play. Name some sections, and rule sets, to run only those.

Every interval is 95%. Times are CPU time, on one core.
"""

import platform
import sys
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import process_time

from jansou.game.agents import EfficiencyAgent, SmartEfficiencyAgent

from engine.play.actions import DISCARD
from engine.players import PLAYERS
from engine.players.selfplay import play_hand, play_matches
from engine.rules import RULE_SETS, rule_set
from tests.benchmarks.players_jansou import agents_alone, place_among_agents

EASY, STRONG = PLAYERS["easy"], PLAYERS["strong"]
FINISHING_HANDS = 120
WALLS = 50  # each is played once from each seat
LUCKY = ("fuzhou", "shanxi-koudian", "changsha", "cantonese-old")  # these need twice the walls
AGENT_SEEDS = 100  # likewise
SPEED_GAMES = 15
Z = 1.96


def deal(rules, seed):
    return rules.shuffle(rules.first_position(), Random(seed))


def interval(samples):
    """Half its width. The second term widens it for a small sample, as Student's t does."""
    return (Z + 2.5 / len(samples)) * stdev(samples) / sqrt(len(samples))


def wilson(hits, trials):
    middle = (hits + Z**2 / 2) / (trials + Z**2)
    half = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return f"{hits / trials:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def verdict(met):
    return "met" if met else "NOT MET"


class Timed:
    """A player that times each decision in which it has a choice."""

    def __init__(self, player):
        self.player, self.times, self.turn_times = player, [], []

    def __call__(self, rules, decision, chance):
        start = process_time()
        action = self.player(rules, decision, chance)
        spent = 1000 * (process_time() - start)
        if len(decision.legal) > 1:
            self.times.append(spent)
            self.turn_times += [spent] * (action.verb == DISCARD)
        return action


def finishing():
    print(f"Four strong: hands that end in a win, seeds 0-{FINISHING_HANDS - 1}")
    for name, least in (("hong-kong", 0.75), ("mcr", 0.85)):
        rules = rule_set(name)
        hands = (play_hand(rules, deal(rules, s), [STRONG] * 4, Random(s)) for s in range(FINISHING_HANDS))
        won = sum(bool(referee.hand.winners) for referee in hands)
        print(f"  {name:20}{wilson(won, FINISHING_HANDS)}  {verdict(won / FINISHING_HANDS >= least)}")


def gain_on_wall(rules, player, seed, others=EASY):
    """Its mean over the seats. The luck of the deal cancels, as equals would sum to nothing."""
    tables = [[player if seat == own else others for seat in rules.seats] for own in rules.seats]
    hands = [play_hand(rules, deal(rules, seed), table, Random(seed)).hand for table in tables]
    return fmean(hand.payments[own] for own, hand in enumerate(hands))


def against_easy():
    print("One strong, the rest easy: points a hand, seeds from 0, each from every seat; ms a decision")
    for name in [name for name in RULE_SETS if name in sys.argv] or RULE_SETS:
        rules, strong = rule_set(name), Timed(STRONG)
        gains = [gain_on_wall(rules, strong, seed) for seed in range(WALLS * (2 if name in LUCKY else 1))]
        mean, half = fmean(gains), interval(gains)
        middle, slow = median(strong.times), quantiles(strong.times, n=100)[-1]
        print(
            f"  {name:20}{len(gains):4} walls {mean:+8.2f} ±{half:7.2f}  {verdict(mean > half):7}",
            f" median {middle:4.1f} (discards {median(strong.turn_times):4.1f}), p99 {slow:4.1f}",
            verdict(middle <= 5 and slow <= 50),
        )


def against_normal():
    print(f"One strong, three normal: points a hand, seeds 0-{WALLS - 1} from each seat")
    for rules in map(rule_set, ("hong-kong", "riichi")):
        gains = [gain_on_wall(rules, STRONG, seed, PLAYERS["normal"]) for seed in range(WALLS)]
        print(f"  {rules.id:20}{fmean(gains):+8.1f} ±{interval(gains):6.1f}")


def against_agents():
    print(f"One strong, three SmartEfficiencyAgent: East-only, seeds 0-{AGENT_SEEDS - 1} from each chair")
    places = [[place_among_agents(STRONG, seed, chair) for chair in range(4)] for seed in range(AGENT_SEEDS)]
    means = list(map(fmean, places))
    counts = [sum(four.count(place) for four in places) for place in (1, 2, 3, 4)]
    print(
        f"  place {fmean(means):.3f} ± {interval(means):.3f}, 1st to 4th {counts}",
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
        print(f"  {title:22}{means[-1]:5.1f} ± {interval(times):.1f}")
    print(" ", verdict(means[0] == min(means)))


def main():
    print(platform.platform(), "Python", platform.python_version())
    for section in (easy_speed, against_easy, against_normal, finishing, against_agents):
        if section.__name__ in sys.argv or len(sys.argv) == 1:
            print()
            section()
            sys.stdout.flush()
    print(f"\n{process_time():.0f} s in all")


if __name__ == "__main__":
    main()
