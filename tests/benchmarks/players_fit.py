"""Fits `strong`'s models to seeded self-play, and writes their weights.

A rule set starts from the general weights, and is held near them where its own hands say little. Each round
plays with the weights of the last. `general` starts from a guess, and plays every rule set.
"""

import os
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # threads add up in an order of their own, and so spoil the seed

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from engine.players.models import GENERAL, WEIGHTS, Models, Net, models_for
from engine.players.prospects import FARTHEST, ROUGH_SHARE
from engine.rules import RULE_SETS, rule_set
from tests.benchmarks.players_samples import WAY_TRAITS, play

FIRST_SEED = 1_000_000  # far from the benchmarks' seeds
BATCH = 50  # hands that one process plays at a time
LARGEST_WIN = 5  # average wins; a rare limit hand would drown out hundreds of others
TRACES = (
    0.85,
    0.7,
    0.6,
    0.6,
    0.6,
)  # for each pass, how far a target trusts the outcome over the next estimate
ROUNDS_KEPT = 3
PULL = 8  # towards the starting weights
POOLED = 16  # which of `gain`'s traits is the sum of the ways
SIZES = {  # traits, and rectified sums
    "gain": (23, 9),
    "look": (11, 0),
    "exposure": (22, 5),
    "ready": (23, 3),
    "wait": (35, 2),
    "cost": (23, 0),
    "draw": (16, 3),
}


def first_guess():
    """Nearer, wider and dearer hands are better, and nothing is known of danger."""
    biases = {"gain": 0, "look": 0, "exposure": -3, "ready": -2, "wait": -3, "cost": -1}
    ways = np.zeros((FARTHEST, WAY_TRAITS))
    ways[:, 0] = -0.5 - 0.7 * np.arange(FARTHEST)
    ways[0, [5, 7]] = 0.5, 1
    ways[1:, [5, 6, 37, 46, 47]] = 1, -2, 0.5, -0.7, -1
    return Models(ways.tolist(), **{name: Net([bias]) for name, bias in biases.items()})


def widened(models, pays_for_ready):
    """The same estimates, with a weight for every trait and room to learn."""

    def padded(row, size):
        return [*row, *[0.0] * (size - len(row))]

    chance, nets = np.random.default_rng(0), {}
    for name, (traits, sums) in SIZES.items():
        net = getattr(models, name) or Net([-5])
        linear, hidden, outer = net.linear, net.hidden, net.outer
        more = chance.normal(0, 0.4, (sums - len(hidden), traits)).tolist()
        nets[name] = Net(
            padded(linear, traits), [padded(row, traits) for row in hidden] + more, padded(outer, sums)
        )
    nets["draw"] = nets["draw"] if pays_for_ready else None
    return Models([padded(row, WAY_TRAITS) for row in models.ways], **nets, unit=models.unit)


# Nets, as flat rows of weights


def flat(net):
    return np.concatenate([net.linear, np.ravel(net.hidden), net.outer])


def parts(weights, size):
    hidden = (len(weights) - size) // (size + 1)
    linear, inner, outer = np.split(weights, [size, size + size * hidden])
    return linear, inner.reshape(hidden, size), outer


def as_net(weights, size):
    return Net(*(part.round(3).tolist() for part in parts(weights, size)))


def forward(weights, traits):
    """The sums, and a function that carries a slope in those back to the weights and to one trait."""
    linear, inner, outer = parts(weights.astype(np.float32), traits.shape[1])
    active = np.maximum(traits @ inner.T, 0)

    def back(slope, trait=0):
        through = (active > 0) * outer * slope[:, None]
        slopes = np.concatenate([slope @ traits, (through.T @ traits).ravel(), slope @ active])
        return slopes, slope * linear[trait] + through @ inner[:, trait]

    return traits @ linear + active @ outer, back


def poisson(sums, targets):
    """The loss and its slope. It is least where exp(sums) is the targets' mean."""
    amounts = np.exp(np.minimum(sums, 8))
    return (amounts - targets * sums).sum(dtype=float), amounts - targets


def logistic(sums, targets):
    return (np.logaddexp(0, sums) - targets * sums).sum(dtype=float), expit(sums) - targets


def descend(loss, start, centre, pull, steps):
    def pulled(weights):
        value, slopes = loss(weights)
        return value + pull * ((weights - centre) ** 2).sum() / 2, slopes + pull * (weights - centre)

    return minimize(pulled, start, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 30}).x


def fit_net(start, centre, traits, targets, error, offset=0, pull=PULL):
    def loss(weights):
        sums, back = forward(weights, traits)
        value, slope = error(sums + offset, targets)
        return value, back(slope)[0]

    return as_net(descend(loss, flat(start), flat(centre), pull, 80), traits.shape[1])


# What a hand is worth


def fit_gain(start, centre, tables):
    """Each step learns from the next, and the last from the outcome: TD(λ). Also estimates and targets."""
    traits, ways, count = tables["gain"].copy(), tables["ways"], len(tables["gain"])
    groups = [ways[ways[:, 1] == group] for group in range(FARTHEST)]
    steps = [group[:, 0].astype(int) for group in groups]
    groups = [np.ascontiguousarray(group[:, 2:]) for group in groups]
    # A last row of weights is added to those of every distance but ready, so that they learn from each other.
    size = (FARTHEST + 1) * WAY_TRAITS
    sharing = np.column_stack([np.eye(FARTHEST), 2 * (np.arange(FARTHEST) > 0)])

    def packed(models):
        change = np.subtract(models.ways, centre.ways)
        shared = change[1:].mean(axis=0) / 2
        own = change - np.outer(sharing[:, -1], shared)
        return np.concatenate([own.ravel(), shared, flat(models.gain)])

    def by_distance(weights):
        return centre.ways + sharing @ weights[:size].reshape(-1, WAY_TRAITS)

    def estimate(weights):
        rows = by_distance(weights).astype(np.float32)
        worths = [np.exp(np.clip(group @ row, -30, 30)) for group, row in zip(groups, rows, strict=True)]
        total = sum(map(np.bincount, steps, worths, repeat(count))).astype(np.float32)
        traits[:, POOLED] = np.log(total)
        sums, back = forward(weights[size:], traits)
        return traits[:, POOLED] + sums, back, worths, total

    def loss(weights):
        sums, back, worths, total = estimate(weights)
        value, slope = poisson(sums, targets)
        net_slopes, through = back(slope, POOLED)
        each = (slope + through) / total
        rows = [
            (each[step] * worth) @ group for step, worth, group in zip(steps, worths, groups, strict=True)
        ]
        return value, np.concatenate([(sharing.T @ rows).ravel(), net_slopes])

    weights = packed(start)
    for trace in TRACES:
        targets = td_targets(tables, estimate(weights)[0], tables["rewards"], trace)
        weights = descend(loss, weights, packed(centre), PULL, 50)
    net = as_net(weights[size:], traits.shape[1])
    return by_distance(weights).round(3).tolist(), net, estimate(weights)[0], targets


def fit_draw(start, centre, tables):
    net, traits = start, tables["draw"]
    for trace in TRACES[::2]:
        targets = td_targets(tables, forward(flat(net), traits)[0], tables["at_draw"], trace)
        net = fit_net(net, centre, traits, targets, poisson, pull=PULL / 8)
    return net


def td_targets(tables, sums, rewards, trace):
    """An estimate is of the hand once its discard has passed. What a draw's luck explains is taken out."""
    trails, passing = tables["steps"][:, 0].astype(int), 1 - tables["steps"][:, 3]
    values, (luck, missing) = np.exp(sums), tables["luck"].T
    surprises = look_back(trails, values * passing, rewards, 0) - values * passing
    distances = np.clip(missing, 1, 4)[:, None] == np.arange(1, 5)
    lucks = np.hstack([distances * (luck * by)[:, None] for by in (values, np.sqrt(values))])
    explained = (lucks @ np.linalg.lstsq(lucks, surprises)[0]).astype(np.float32)
    return (look_back(trails, values * passing, rewards, trace, -trace * explained) - explained) / passing


def look_back(trails, values, rewards, trace, costs=0):
    """For each step, a blend of the estimates that follow it and its trail's reward, plus the later costs."""
    is_last = np.append(trails[1:] != trails[:-1], True)
    known = (1 - trace) * values + costs
    targets = np.zeros(len(trails), np.float32)
    for _ in range(np.bincount(trails).max()):
        targets = np.where(is_last, rewards[trails], np.roll(known + trace * targets, -1))
    return targets.astype(np.float32)


def in_average_wins(tables):
    """Counts each outcome from what a seat in that danger loses if it neither wins nor deals in."""
    gain, payment, dealt_in, drawn, ready = tables["outcomes"].T
    won, idle = gain > 0, (gain <= 0) & (dealt_in == 0)
    unit = np.minimum(gain[won], LARGEST_WIN * gain[won].mean()).mean()
    cost, steps, for_ready = tables["cost"].copy(), tables["steps"].copy(), 0
    waiting, short = (payment[idle & (drawn > 0) & (ready == each)] for each in (1, 0))
    if min(len(waiting), len(short)) >= 10:
        for_ready = max(waiting.mean() - short.mean(), 0)
    at_draw, trails, outlooks = for_ready * drawn * ready * idle, steps[:, 0].astype(int), steps[:, 4:]
    usual = np.linalg.lstsq(outlooks[idle[trails]], (payment - at_draw)[trails][idle[trails]])[0]
    at_end = np.minimum(outlooks[np.append(trails[1:] != trails[:-1], True)] @ usual, 0)
    cost[:, 0] = np.clip((cost[:, 0] + np.minimum(tables["outlook"] @ usual, 0)) / unit, 0, LARGEST_WIN)
    steps[:, 2] /= unit
    rewards = np.minimum(np.where(won, gain - at_end, at_draw * ("draw" not in tables)) / unit, LARGEST_WIN)
    return tables | {
        "rewards": rewards,
        "at_draw": at_draw / unit,
        "cost": cost,
        "steps": steps,
        "unit": np.array([unit]),
    }


def joined(batches):
    """As one set of tables, with the rows that point at others renumbered."""
    pieces, steps, trails = {name: [] for batch in batches for name in batch}, 0, 0
    for batch in batches:
        for name, table in batch.items():
            if len(table):
                pieces[name].append(table := table.copy())
                if shift := {"steps": trails, "ways": steps, "look": steps}.get(name):
                    table[:, 0] += shift
        steps, trails = steps + len(batch["steps"]), trails + len(batch["outcomes"])
    return {name: np.concatenate(tables) for name, tables in pieces.items()}


def fit(start, centre, tables, newest):
    """Risks were reckoned by the weights that played, so exposure learns from the `newest` round alone."""
    ways, gain, estimates, targets = fit_gain(start, centre, tables)
    steps, looks = tables["look"][:, 0].astype(int), tables["look"][:, 1:].copy()
    nets = {
        "look": fit_net(
            start.look, centre.look, looks, targets[steps], poisson, ROUGH_SHARE * estimates[steps]
        )
    }
    for name, error in {"ready": logistic, "wait": logistic, "cost": poisson}.items():
        rows = tables[name]
        pull = PULL if name == "cost" else PULL / 8
        nets[name] = fit_net(
            getattr(start, name), getattr(centre, name), rows[:, 1:].copy(), rows[:, 0], error, pull=pull
        )
    trails, risks, deposits = newest["steps"][:, :3].T
    later = look_back(trails.astype(int), 0, np.zeros(len(trails)), 1, risks + deposits)
    nets["exposure"] = fit_net(
        start.exposure, centre.exposure, newest["exposure"], later, poisson, pull=PULL / 8
    )
    nets["draw"] = start.draw and fit_draw(start.draw, centre.draw, tables)
    return Models(ways, gain, **nets, unit=round(float(tables["unit"].mean()), 1))


def rounds(name, hands, seed, run=map):
    """The weights after each round. `hands` is how many each round plays of each rule set."""
    is_general, played = name == GENERAL, []
    start = first_guess() if is_general else models_for(GENERAL)
    models = centre = widened(start, not is_general and rule_set(name).pays_for_ready)
    for count in hands:
        seeds = range(seed, seed := seed + count)
        batches = [seeds[first : first + BATCH] for first in range(0, count, BATCH)]
        games = RULE_SETS if is_general else [name]
        tables = [list(run(play, repeat(game), repeat(models), batches)) for game in games]
        newest = joined([in_average_wins(joined(each)) for each in tables])
        # The first guess plays too badly to be worth learning from twice.
        played = [newest] if is_general else [*played[1 - ROUNDS_KEPT :], newest]
        models = fit(models, centre, joined(played), newest)
        yield models._replace(unit=0) if is_general else models


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=[GENERAL, *RULE_SETS])
    parser.add_argument("hands", type=int, nargs="+", help="how many to play in each round")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for number, models in enumerate(rounds(options.rules, options.hands, options.seed, pool.map), 1):
            (WEIGHTS / f"{options.rules}.json").write_text(models.written())
            print(f"{options.rules}: round {number} of {len(options.hands)} is fitted", flush=True)


if __name__ == "__main__":
    main()
