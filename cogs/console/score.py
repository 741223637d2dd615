"""`score`: hands in notation, answered for people or as JSON."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from cogs.locales.house_talk import with_house_spelt
from cogs.views.localizer import Localizer
from cogs.views.payments import payment_lines
from cogs.views.score import verdict_picture
from cogs.views.verdict import assumed, disagreements, headline, other_answers, shortfall, skipped
from engine.rule_set import RuleSet
from engine.rules import DEFAULT, rule_set, score
from engine.scoring import Score
from engine.text import Refusal, Text
from engine.tiles import CODES, SEAT_LETTERS, SEAT_NAMES, in_order, write_tiles
from engine.written.advice import assumptions, best_steps, spelt_out, wait_values
from engine.written.payments import table_asked_for
from engine.written.verdict import Verdict, unconfirmed
from images.pictures import draw


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument("hand", nargs="*", help="such as: 123m78m55z (777z) (666z) +9m")
    parser.add_argument("--rules", default=DEFAULT, metavar="ID")
    parser.add_argument("--json", action="store_true", help="write one JSON object for each hand")
    parser.add_argument("--image", type=Path, metavar="FILE", help="also save the hand as a PNG")
    parser.set_defaults(command=_score)


def _score(options: Namespace) -> int:
    """Every hand gets its answer. The status is 1 if any was no possible hand."""
    rules, status = rule_set(options.rules), 0
    hands = iter([" ".join(options.hand)]) if options.hand else filter(str.strip, sys.stdin)
    for number, text in enumerate(hands):
        if options.image and number:
            raise Refusal(Text("--image takes one hand, so only the first was drawn"))
        try:
            verdict = score(rules, with_house_spelt(text, rules))
        except Refusal as refusal:
            if not options.json and (rows := _table(rules, text)):
                print(rows)
                continue
            status = 1
            failure = json.dumps({"error": str(refusal)}, ensure_ascii=False)
            print(failure if options.json else f"Error: {refusal}")
            continue
        print(
            json.dumps(_for_programs(verdict), ensure_ascii=False) if options.json else _for_people(verdict)
        )
        if options.image:
            options.image.write_bytes(draw(verdict_picture(verdict, Localizer()).subject))
    return status


def _table(rules: RuleSet, text: str) -> str:
    with suppress(Refusal):
        return "\n".join(
            f"{value}: {plain}" + f" ({dealer})" * bool(dealer)
            for value, plain, dealer in payment_lines(table_asked_for(rules, with_house_spelt(text, rules)))
        )
    return ""


def _for_programs(verdict: Verdict) -> dict[str, object]:
    win, outcome = verdict.win, verdict.outcome
    answer: dict[str, object] = {"win": isinstance(outcome, Score) and outcome.wins}
    if isinstance(outcome, Score):
        answer["value"] = outcome.value
        if outcome.fu is not None:
            answer["fu"] = outcome.fu
        if outcome.instant is not None:
            answer["instant"] = outcome.instant
        answer["patterns"] = {line.key: line.worth for line in outcome.lines}
        answer["payments"] = dict(zip(SEAT_LETTERS, outcome.payments, strict=False))
    else:
        answer["reason"] = str(outcome)
        if verdict.distance >= 0:
            answer["shanten"] = verdict.distance
        if verdict.waits:
            answer["waits"] = write_tiles(verdict.waits)
            answer["wait_values"] = {
                CODES[wait.tile]: {"discard": _value(wait.on_discard), "self-draw": _value(wait.self_drawn)}
                for wait in wait_values(verdict)
            }
        if steps := {CODES[s.discard]: s.accepts for s in best_steps(verdict) if s.discard is not None}:
            answer["discards"] = {code: write_tiles(accepts) for code, accepts in steps.items()}
    answer["assumed"] = {
        str(taken): [f"{other} {when}" for other, when in otherwise]
        for taken, otherwise in assumptions(verdict)
    }
    if verdict.written.skipped:
        answer["skipped"] = verdict.written.skipped
    if verdict.distance < 0 and (named := unconfirmed(verdict)):
        answer["unconfirmed"] = [pattern.key for pattern in named]
    return answer | {"tiles": write_tiles(in_order(win.tiles + win.flowers))}


def _value(outcome: Score | Text) -> int | None:
    return outcome.value if isinstance(outcome, Score) else None


def _for_people(verdict: Verdict) -> str:
    said = [spelt_out(verdict), headline(verdict), *other_answers(verdict), *shortfall(verdict, Localizer())]
    if isinstance(outcome := verdict.outcome, Score):
        for line in (*outcome.workings, *outcome.lines):
            said.append(f"{line.shown or line.worth!s:>4}  {line.name} {line.key}")
        changes = zip(SEAT_NAMES, outcome.payments, strict=False)
        said.append(", ".join(f"{name} {change:+}" for name, change in changes))
        said += outcome.notes
    return "\n".join(map(str, [*said, *disagreements(verdict), *assumed(verdict), *skipped(verdict.written)]))
