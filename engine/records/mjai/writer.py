"""A played hand as MJAI events. Reading a record checks it against these, so the two cannot drift."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.play.deal import Position
from engine.play.events import (
    Dealt,
    Deposited,
    Discarded,
    Drew,
    Ended,
    Melded,
    Paid,
    PutAside,
    Rolled,
    Shown,
    Turned,
    Won,
)
from engine.play.hand import Hand
from engine.records.own import MatchRecord, replay_hand
from engine.rules import rule_set
from engine.rules.riichi import Riichi
from engine.rules.riichi.draws import Draw
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import PAO, STICKS, URA
from engine.rules.riichi.play import RiichiHand
from engine.rules.riichi.wall import DORA_LABEL
from engine.rules.sanma import Sanma
from engine.scoring import Payments, added_up
from engine.scoring.words import STREAK
from engine.tiles import CODES, HONOURS, RED_FIVES, SEAT_LETTERS, SUITED, Tile

Line = dict[str, Any]

RULES = {rules.seat_count: rules.id for rules in (Riichi, Sanma)}  # a record shows how many play
NAMES = {
    **{tile: CODES[tile] for tile in SUITED},
    **dict(zip(HONOURS, "ESWNPFC", strict=True)),
    **dict(zip(RED_FIVES, ("5mr", "5pr", "5sr"), strict=True)),
}
REASONS = {
    Draw.EXHAUSTIVE: "fanpai",
    Draw.NAGASHI: "nagashimangan",
    Draw.NINE_TERMINALS: "kyushukyuhai",
    Draw.FOUR_WINDS: "sufonrenta",
    Draw.FOUR_RIICHI: "suchareach",
    Draw.FOUR_KANS: "sukaikan",
    Draw.THREE_RONS: "sanchaho",
    Draw.FIFTH_KAN: "sukaikan",
    Draw.FOUL: "chombo",
}


def write(record: MatchRecord) -> bytes:
    """Raises Mismatch unless each hand, played again, ends as it was recorded."""
    rules = rule_set(record.rules, record.house)
    lines: list[Line] = [{"type": "start_game", "names": list("ABCD"[: rules.seat_count])}]
    lines[0]["length"] = {1: "east", 2: "south", None: "free"}[record.rounds]
    if record.house:
        lines[0] |= {"house": record.house, "house_version": record.version}
    for number, hand in enumerate(record.hands, 1):
        lines += hand_lines(replay_hand(rules, hand, number).hand)
    lines.append({"type": "end_game", "scores": record.scores})
    return "".join(
        json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n" for line in lines
    ).encode()


def names(tiles: Iterable[Tile]) -> list[str]:
    return [NAMES[tile] for tile in tiles]


def opening(position: Position) -> Line:
    return {
        "type": "start_kyoku",
        "bakaze": SEAT_LETTERS[position.round],
        "kyoku": position.passes % len(position.seating) + 1,
        "honba": position.streak,
        "kyotaku": position.deposits,
        "oya": position.seating[0],
        "scores": list(position.scores),
    }


def hand_lines(hand: Hand) -> Iterator[Line]:
    assert isinstance(hand, RiichiHand)
    position, player = hand.position, hand.position.seating
    seats = [position.seat_of(number) for number in hand.rules.seats]
    dealt, shown = hand.happened(Dealt), [event.seat for event in hand.happened(Shown)]
    indicators = [event for event in hand.happened(Turned) if event.label == DORA_LABEL]
    dice = {"dice": list(rolls[0].dice)} if (rolls := hand.happened(Rolled)) else {}
    yield opening(position) | {
        **dice,
        "dora_marker": NAMES[indicators[0].tile],
        "tehais": [names(dealt[s].tiles) for s in seats],
    }

    scores, drawn = list(position.scores), None
    at_the_draw: list[Payments] = [(0,) * len(seats)]

    def pay(payments: Sequence[int]) -> Line:
        deltas = [payments[seat] for seat in seats]
        scores[:] = added_up([tuple(scores), tuple(deltas)])
        return {"deltas": deltas, "scores": list(scores)}

    for event in hand.full_view.events:
        match event:
            case Drew(seat, tile):
                drawn = tile
                yield {"type": "tsumo", "actor": player[seat], "pai": NAMES[tile]}
            case Discarded(seat, tile, sideways):
                if sideways:
                    yield {"type": "reach", "actor": player[seat]}
                yield {"type": "dahai", "actor": player[seat], "pai": NAMES[tile], "tsumogiri": tile == drawn}
                drawn = None
            case Deposited(seat, points):
                paid = pay([-points * (each == seat) for each in hand.rules.seats])
                yield {"type": "reach_accepted", "actor": player[seat], **paid}
            case Melded():
                yield _meld(event, player)
            case PutAside(seat, tile):
                yield {"type": "kita", "actor": player[seat], "pai": NAMES[tile]}
            case Turned(label, tile) if label == DORA_LABEL and event is not indicators[0]:
                yield {"type": "dora", "dora_marker": NAMES[tile]}
            case Won(_, score):
                yield _win(event, player, hand.rules) | pay(score.payments)
            case Paid(payments):
                at_the_draw.append(payments)
            case Ended() if hand.drawn_by:
                ending = {"type": "ryukyoku", "reason": REASONS[hand.drawn_by], **pay(added_up(at_the_draw))}
                if hand.claimants:
                    ending["claimants"] = [player[seat] for seat in hand.claimants]
                yield ending | {"shown": [seat in shown for seat in seats]}
    if hand.winners or hand.drawn_by:
        yield _closing(hand)


def _closing(hand: RiichiHand) -> Line:
    """With whatever house rules call for and MJAI has no line to hold."""
    line: Line = {"type": "end_kyoku"}
    if hand.choices:
        line["choices"] = list(map(str, hand.choices))
    if hand.ura_turned and (hand.rules.ura_refusal or not hand.rules.kan_ura):
        line["ura_turned"] = [
            NAMES[hand.wall.ura_tile(number)] if number in hand.ura_turned else ""
            for number in range(hand.indicators)
        ]
    return line


def _meld(event: Melded, player: tuple[int, ...]) -> Line:
    meld, actor = event.meld, player[event.seat]
    consumed, tile = list(meld.tiles), meld.called if meld.added is None else meld.added
    if tile is None or meld.feeder is None:
        return {"type": "ankan", "actor": actor, "consumed": names(consumed)}
    consumed.remove(tile)
    line = {"actor": actor, "pai": NAMES[tile], "consumed": names(consumed)}
    if meld.added is not None:
        return {"type": "kakan"} | line
    sort = "daiminkan" if meld.is_kan else "chi" if meld.is_run else "pon"
    return {"type": sort, "target": player[meld.feeder]} | line


def _win(won: Won, player: tuple[int, ...], rules: RiichiHouse) -> Line:
    win, score = won.win, won.score
    line = {
        "type": "hora",
        "actor": player[win.seat],
        "target": player[win.seat if win.source is None else win.source],
        "pai": NAMES[win.standing[-1]],
        "ura_markers": names(win[URA]),
        "han": score.value,
        "fu": score.fu,
        "points": score.payments[win.seat] - rules.honba_worth * win[STREAK] - rules.deposit * win[STICKS],
        "patterns": {each.key: each.worth for each in score.lines},
    }
    return line if (liable := win[PAO]) is None else line | {"pao": player[liable]}
