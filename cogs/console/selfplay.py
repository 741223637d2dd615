"""`selfplay`: computer players play, and their totals are printed."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

from engine import records
from engine.notation import read_settings
from engine.players import PLAYERS
from engine.players.selfplay import play_matches
from engine.records.own import record_hand, record_match
from engine.rules import DEFAULT, rule_set
from engine.text import Refusal, Text


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", default=DEFAULT, metavar="ID")
    parser.add_argument("--hands", type=int, required=True, metavar="N")
    parser.add_argument("--seed", type=int, metavar="S")
    parser.add_argument("--players", default="", help=f"one a seat, of: {', '.join(PLAYERS)}")
    parser.add_argument("--house", default="", metavar="TEXT", help="house rules, such as: flowers=off")
    parser.add_argument("--out", type=Path, metavar="DIR", help="keep each match's record here")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(command=_selfplay)


def _selfplay(options: Namespace) -> int:
    rules = rule_set(options.rules, read_settings(options.house))
    names = options.players.replace(",", " ").lower().split() or ["normal"] * rules.seat_count
    if len(names) != rules.seat_count or not PLAYERS.keys() >= set(names):
        raise Refusal(
            Text(
                "--players takes {count} of {known}, with commas between",
                count=rules.seat_count,
                known=list(PLAYERS),
            )
        )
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
