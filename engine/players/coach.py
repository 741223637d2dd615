"""Advice for a person: the strong player's best few moves, each with its reason."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from engine.play.actions import DISCARD, KAN, PASS, WIN, Action
from engine.play.referee import Decision
from engine.players.strong import Judge, Weighed
from engine.players.wording import both, compared, place_in_hand, progress
from engine.rule_set import RuleSet
from engine.text import Text
from engine.tiles import KIND, SEAT_NAMES, Seat, in_order, tile_name

MOST = 3
ALARMING = 0.5  # an opponent's chance of being ready, from which safety is worth a mention
RISKY = 0.05
SURE_WIN = Text("This gives up a sure win, which is seldom worth it.")
FALSE_WIN = Text("Your tiles make the shape, but do not count as a win here. Claiming one is punished.")
FOR_PLACE = Text("With few hands left, this is chosen for your final place, and not for points alone.")


class Advice(NamedTuple):
    action: Action
    reason: Text


def advise(rules: RuleSet, decision: Decision) -> list[Advice]:
    """Best first."""
    legal = decision.legal
    judge = Judge(rules, decision)
    best = recommended(judge)
    weighed = _by_move(judge, best)
    choice = best if best == WIN else judge.choice()
    unweighed = [action for action in legal if action != WIN and (not weighed or action == PASS)]
    unweighed.sort(key=lambda action: -len(set(action.tiles) & set(best.tiles)))
    moves = list(dict.fromkeys([best, choice, *weighed, *unweighed]))[: 2 if best == WIN else MOST]
    first, *others = [Advice(move, _reason(judge, move, weighed, best)) for move in moves]
    if judge.places and best != recommended(Judge(rules, replace(decision, rounds=None))):
        first = Advice(best, both(FOR_PLACE, first.reason))
    return [first, *others]


def _by_move(judge: Judge, best: Action) -> dict[Action, Weighed]:
    """Best first. The best discard is there both with a declaration and without."""
    found: dict[Action, Weighed] = {}
    for each in judge.ranking:
        for way in (each, each.otherwise) if each.action.tiles == best.tiles else (each,):
            if way:
                move = judge.move_for(way) if each.otherwise else way.action
                found.setdefault(move if move.tiles == way.action.tiles else way.action, way)
    return found


def recommended(judge: Judge) -> Action:
    # Whether a win is sound follows from the seat's own tiles and the rules, so saying so tells no secret.
    if judge.decision.fallback == WIN:
        return WIN
    choice = judge.choice()
    pick = next((each for each in judge.ranking if each.action == choice), None)
    return (pick and _plainly_better(judge, pick)) or choice


def _plainly_better(judge: Judge, pick: Weighed) -> Action | None:
    """A hint must not break up the very hand that it names, unless for safety."""
    for other in judge.ranking if pick.action.verb == DISCARD and not _safety(judge, pick) else ():
        is_same_aim = other.action.verb == DISCARD and other.prospect.plan == pick.prospect.plan
        if is_same_aim and other.prospect.missing < pick.prospect.missing:
            return other.action
    return None


def _reason(judge: Judge, move: Action, weighed: dict[Action, Weighed], best: Action) -> Text:
    if move == WIN:
        return Text("Your hand wins. Take it.")
    if best == WIN:
        return SURE_WIN
    if move == best and WIN in judge.decision.legal:
        return FALSE_WIN
    if move == best and move.verb == DISCARD and move in weighed and weighed[move].otherwise:
        return both(_why_undeclared(weighed[move]), _outcome(judge, weighed[move]))
    words = _own_reason(judge, move, weighed, best)
    is_undeclared = move.verb == DISCARD and best.verb.purpose and Action(DISCARD, best.tiles) in weighed
    return both(Text("Without declaring:"), words) if is_undeclared else words


def _why_undeclared(discard: Weighed) -> Text:
    if discard.prospect.missing == 1 and not discard.prospect.must_draw:
        return Text("Do not declare: you can win without it, and stay free to change your hand.")
    return Text("Do not declare yet: stay free to find a better wait, or to play safe.")


def _own_reason(judge: Judge, move: Action, weighed: dict[Action, Weighed], best: Action) -> Text:
    if purpose := move.verb.purpose:
        # A declaration is made with a discard or a kan, and leaves the same hand.
        alike = (move, Action(DISCARD, move.tiles), Action(KAN, move.tiles))
        plain = next((weighed[each] for each in alike if each in weighed), None)
        outcome = _outcome(judge, plain) if plain else _given_up(judge, move)
        is_said = move != best and purpose == best.verb.purpose
        return outcome if is_said and outcome else both(purpose, outcome) if outcome else purpose
    if move not in weighed:
        return _plain_reason(judge, move)
    prospect, top = weighed[move].prospect, weighed.get(best)
    words = progress(prospect, judge.unseen)
    if move.verb == DISCARD:
        if top and move != best and best.verb == DISCARD:
            words = compared(prospect, top.prospect, judge.unseen)
        if move == best and _is_fold(judge, weighed[move]):
            why = Text("Give up some speed for safety.")
        else:
            why = place_in_hand(move.tiles[0], judge.mine.standing, prospect.plan, judge.unseen, move == best)
        return reduce(both, filter(None, [why, _safety(judge, weighed[move]), words]))
    if move == PASS:
        return both(Text("Keep your hand as it is."), words)
    if move.verb == KAN:
        return both(Text("A kan draws you an extra tile."), words)
    return both(
        Text("Lay it down with {tiles}, then discard.", tiles=list(map(tile_name, move.tiles))), words
    )


def _given_up(judge: Judge, move: Action) -> Text | None:
    barred = [tile for tile in in_order(judge.mine.standing) if KIND[tile] in move.verb.bars]
    if lost := barred or move.tiles:
        return Text("You would give up {tiles}.", tiles=list(map(tile_name, lost)))
    return Text("{move} costs you no tile.", move=move.verb.label) if move.verb.bars else None


def _plain_reason(judge: Judge, move: Action) -> Text:
    if move == PASS:
        return Text("Declining costs nothing, and keeps your hand as it is.")
    if move.verb == DISCARD:
        return Text("This gives up {tile}, and you draw nothing for it.", tile=tile_name(move.tiles[0]))
    return _given_up(judge, move) or Text("The rules allow this too.")


def _outcome(judge: Judge, move: Weighed) -> Text:
    words = progress(move.prospect, judge.unseen)
    safety = _safety(judge, move) if move.action.verb == DISCARD else None
    return both(safety, words) if safety else words


def _is_fold(judge: Judge, discard: Weighed) -> bool:
    """Someone looks ready, and each discard that would leave the hand nearer a win is riskier."""
    risks = [
        judge.danger.losses[KIND[each.action.tiles[0]]]
        for each in judge.ranking
        if each.action.verb == DISCARD and each.prospect.missing < discard.prospect.missing
    ]
    own = judge.danger.losses[KIND[discard.action.tiles[0]]]
    return bool(alarming(judge)) and own < min(risks, default=0)


def _safety(judge: Judge, discard: Weighed) -> Text | None:
    """Of those who look ready, it speaks of the likeliest to want the tile."""
    if not (chances := chances_of_deal_in(judge, discard)):
        return None
    seat = max(chances, key=chances.__getitem__)
    if chances[seat] == 0:
        return both(readiness(judge, seat), Text("This should be safe."))
    if chances[seat] < RISKY:
        return both(readiness(judge, seat), Text("This is unlikely to deal in."))
    return both(readiness(judge, seat), Text("Risky: this may deal in."))


def alarming(judge: Judge) -> list[Seat]:
    return [seat for seat in judge.danger.feared if judge.tactics.threat(seat).ready >= ALARMING]


def chances_of_deal_in(judge: Judge, discard: Weighed) -> dict[Seat, float]:
    return {seat: judge.danger.feared[seat][KIND[discard.action.tiles[0]]] for seat in alarming(judge)}


def readiness(judge: Judge, seat: Seat) -> Text:
    if judge.tactics.has_declared(seat):
        return Text("{seat} has declared a ready hand.", seat=SEAT_NAMES[seat])
    return Text("{seat} looks ready.", seat=SEAT_NAMES[seat])
