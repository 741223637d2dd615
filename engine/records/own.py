"""The project's own record: each hand's inputs and moves, from which the rest can be played again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from engine.play.actions import CHI, PASS, PON, WIN
from engine.play.deal import Deal, Position
from engine.play.referee import Referee
from engine.records.follow import Mismatch, expect
from engine.rule_set import RuleSet
from engine.rules import rule_set
from engine.text import Refusal, Text
from engine.tiles import BY_CODE, CODES, SEAT_LETTERS

FORMAT: Literal["mahjong-bot"] = "mahjong-bot"
# What the presets meant in version 1, where that is not what they mean now.
_BOTH = {"busting": "on", "false-win": "reverse-mangan"}
_FIRST_PRESETS = {"ema": _BOTH | {"multiple-ron-sticks": "first", "pao-honba": "liable"}, "wrc": _BOTH}


@dataclass(frozen=True)
class HandRecord:
    position: Position
    wall: str  # tile codes from the front, with spaces between
    moves: list[str]  # as they were answered: `S chi 46m`
    payments: tuple[int, ...]  # by seat
    dice: tuple[int, ...] = ()
    salt: str = ""
    seal: str = ""  # as it was shown at the deal
    by_proxy: tuple[int, ...] = ()  # the moves, counted from 0, that were made for a person


@dataclass(frozen=True)
class MatchRecord:
    format: Literal["mahjong-bot"]
    version: Literal[1, 2]
    rules: str
    house: dict[str, str]
    rounds: int | None  # None if it did not run to a set number of rounds
    hands: list[HandRecord]
    scores: list[int]  # final, by player


def record_hand(referee: Referee) -> HandRecord:
    moves = [f"{SEAT_LETTERS[seat]} {action}" for seat, action in referee.moves]
    deal = referee.deal
    wall = " ".join(CODES[tile] for tile in deal.wall)
    return HandRecord(
        deal.position,
        wall,
        moves,
        referee.hand.payments,
        deal.dice,
        deal.salt,
        deal.seal,
        tuple(referee.by_proxy),
    )


def record_match(rules: RuleSet, rounds: int | None, hands: list[HandRecord], end: Position) -> MatchRecord:
    return MatchRecord(FORMAT, 2, rules.id, rules.house, rounds, hands, list(rules.conclude(end).scores))


def as_in_version_1(house: Mapping[str, str]) -> dict[str, str]:
    """House rules that mean today what these meant then."""
    return {**_FIRST_PRESETS.get(house.get("preset", ""), {}), **house}


def write(record: MatchRecord) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def restore_hand(rules: RuleSet, record: HandRecord, number: int = 1) -> Referee:
    """The hand at the first decision after its recorded moves, or at its end."""
    codes = record.wall.split()
    if sorted(codes) != sorted(CODES[tile] for tile in rules.tile_set):
        raise Mismatch(Text("hand {hand}", hand=number), Text("the wall is not this rule set's tiles"))
    if len(record.dice) < rules.most_dice or not set(record.dice) <= set(range(1, 7)):
        raise Mismatch(Text("hand {hand}", hand=number), Text("the dice are missing, or are not 1 to 6"))
    referee = Referee(
        rules, Deal(record.position, tuple(BY_CODE[code] for code in codes), record.dice, record.salt)
    )
    if record.seal and record.seal != referee.deal.seal:
        raise Mismatch(Text("hand {hand}", hand=number), Text("the wall does not match its seal"))
    referee.run_on()
    for index, move in enumerate(record.moves, 1):
        legal = {
            f"{SEAT_LETTERS[s]} {action}": (s, action) for s in referee.waiting for action in referee.legal(s)
        }
        if move not in legal:
            if _is_idle_claim(record.moves[index - 1 :]):
                continue
            place = Text("hand {hand}, move {move}", hand=number, move=index)
            raise Mismatch(place, Text("{move} is not legal", move=move))
        referee.answer(*legal[move], by_proxy=index - 1 in record.by_proxy)
        referee.run_on()
    return referee


def _is_idle_claim(moves: Sequence[str]) -> bool:
    """Whether the first is a pass, or a call that came to nothing. Older rules may have asked for it."""
    first, *later = (move[2:].partition(" ")[0] for move in moves)
    calls = {CHI.key, PON.key}
    return first == str(PASS) or (first in calls and set(later) <= {*calls, str(PASS), str(WIN)})


def replay_hand(rules: RuleSet, record: HandRecord, number: int) -> Referee:
    """Raises Mismatch unless the hand ends as it was recorded."""
    place, referee = Text("hand {hand}", hand=number), restore_hand(rules, record, number)
    if not referee.over:
        raise Mismatch(place, Text("the moves stop before the hand is over"))
    expect(place, "payments", list(record.payments), list(referee.hand.payments))
    return referee


def recognises(text: str) -> bool:
    return text.startswith("{") and f'"{FORMAT}"' in text


def replay(text: str, house: Mapping[str, str]) -> int:
    try:
        record = msgspec.json.decode(text, type=MatchRecord)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            Text("the record is cut off, damaged or from a newer version: {why}", why=str(error))
        ) from None
    if not record.hands:
        raise Refusal(Text("the record has no hands"))
    recorded = as_in_version_1(record.house) if record.version == 1 else record.house
    rules = rule_set(record.rules, {**recorded, **house})
    position = rules.first_position()
    for number, hand in enumerate(record.hands, 1):
        place = Text("hand {hand}", hand=number)
        expect(place, "the starting position", hand.position, position)
        referee = replay_hand(rules, hand, number)
        ends, is_last = rules.ends_match(referee.hand, record.rounds), number == len(record.hands)
        if ends != is_last and (ends or record.rounds):
            raise Mismatch(place, Text("the match ends here") if ends else Text("the match is not over yet"))
        position = rules.next_position(referee.hand)
    expect(Text("the end"), "scores", record.scores, list(rules.conclude(position).scores))
    return len(record.hands)
