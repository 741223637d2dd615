"""`selfplay`: computer players play, and their totals are printed."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

from engine import records
from engine.notation import read_settings
from engine.players import PLAYERS
from engine.players.duplicate import Lead, lead_on_wall, rotations
from engine.players.selfplay import play_matches
from engine.records.own import record_hand, record_match
from engine.rule_set import RuleSet
from engine.rules import DEFAULT, rule_set
from engine.text import Refusal, Text

WALLS_AT_ONCE = 5  # for one process
BAR = 30


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", default=DEFAULT, metavar="ID")
    parser.add_argument("--hands", type=int, required=True, metavar="N")
    parser.add_argument("--seed", type=int, metavar="S")
    parser.add_argument("--players", default="", help=f"one a seat, of: {', '.join(PLAYERS)}")
    parser.add_argument("--house", default="", metavar="TEXT", help="house rules, such as: flowers=off")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--out", type=Path, metavar="DIR", help="keep each match's record here")
    either.add_argument(
        "--duplicate", action="store_true", help="play each wall from every chair, and give the first's lead"
    )
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(command=_selfplay)


@cache
def _rules(name: str, house: str) -> RuleSet:
    return rule_set(name, read_settings(house))


def _selfplay(options: Namespace) -> int:
    rules = _rules(options.rules, options.house)
    usual = ["strong", "normal"] * 2 if options.duplicate else ["normal"] * 4
    names = options.players.replace(",", " ").lower().split() or usual[: rules.seat_count]
    if len(names) != rules.seat_count or not PLAYERS.keys() >= set(names):
        raise Refusal(
            Text(
                "--players takes {count} of {known}, with commas between",
                count=rules.seat_count,
                known=list(PLAYERS),
            )
        )
    if options.duplicate:
        return _duplicate(options, names)
    if options.hands < 1:
        raise Refusal(Text("--hands must be at least 1"))

    wins, scores = 0, [0] * rules.seat_count
    matches = play_matches(rules, [PLAYERS[name] for name in names], options.hands, Random(options.seed))
    for number, match in enumerate(matches, 1):
        for referee in match:
            wins += bool(referee.hand.winners)
            for player, change in zip(referee.deal.position.seating, referee.hand.payments, strict=True):
                scores[player] += change
        if options.out:
            options.out.mkdir(parents=True, exist_ok=True)
            last = match[-1].hand
            rounds = rules.match_rounds if rules.ends_match(last, rules.match_rounds) else None
            record = record_match(rules, rounds, list(map(record_hand, match)), rules.next_position(last))
            for ending, content in records.files(record).items():
                (options.out / f"{rules.id}-{number:04}{ending}").write_bytes(content)

    if options.json:
        print(json.dumps({"hands": options.hands, "wins": wins, "scores": scores}))
    else:
        print(f"{options.hands} hands, {wins} won")
        print(*(f"{name:>8} {score:+}" for name, score in zip(names, scores, strict=True)), sep="\n")
    return 0


def _duplicate(options: Namespace, names: Sequence[str]) -> int:
    if len(set(names)) == 1:
        raise Refusal(Text("--duplicate compares players, so --players must name two or more"))
    plays = len(rotations(names))
    if (walls := options.hands // plays) < 2:
        raise Refusal(Text("with --duplicate, --hands must be at least {least}", least=2 * plays))
    first = Random().getrandbits(48) if options.seed is None else options.seed
    play, leads = partial(_lead_on_wall, options.rules, options.house, names), []
    with ProcessPoolExecutor() as pool:
        for each in pool.map(play, range(first, first + walls), chunksize=WALLS_AT_ONCE):
            leads.append(each)
            if sys.stderr.isatty():
                bar = f"[{'#' * (BAR * len(leads) // walls):{BAR}}] {len(leads)} of {walls} walls"
                print(bar, end="\r" if len(leads) < walls else "\n", file=sys.stderr)
    lead, margin = Lead.over(leads)
    if options.json:
        print(json.dumps({"hands": walls * plays, "walls": walls, "lead": lead, "margin": margin}))
    else:
        print(f"{walls * plays} hands on {walls} walls")
        print(f"{names[0]}: {lead:+.2f} ± {margin:.2f} points a hand for each seat (95%)")
    return 0


def _lead_on_wall(name: str, house: str, names: Sequence[str], seed: int) -> float:
    """A rule set cannot be sent to another process, so each makes its own."""
    return lead_on_wall(_rules(name, house), names, seed)
