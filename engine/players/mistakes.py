"""Whether one move is plainly worse than the coach's, and why.

The strong player's values are estimates, so a gap in them is not enough. A move is a mistake only if there
is also a fact that a person can check against the tiles, and nothing to be said for the move in return.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, Action
from engine.play.referee import Referee
from engine.players.coach import RISKY, alarming, chances_of_deal_in, readiness
from engine.players.moves import plain_discards
from engine.players.prospects import Prospect
from engine.players.strong import Judge, Weighed
from engine.players.wording import both, describe, listed, progress
from engine.rule_set import RuleSet
from engine.shapes import distance
from engine.shapes.shape import UNREACHABLE, Kinds, kinds_in
from engine.strategy.plan import Needs, Plan, allowing
from engine.text import Text
from engine.tiles import KIND, SEAT_NAMES, Seat, Tile, count_kinds, tile_name

FEWER = 0.8  # of the useful tiles, at or below which a hand is narrower
SAFER = 0.4  # of a tile's risk, at or below which another is safer
CHEAPER = 0.7  # of what a win brings, at or below which another is smaller
NEAR = 3  # tiles from a win
AIMLESS = 6  # tiles from a win, at which the nearest plan is too far off to bind anyone
POOR_WAIT = 3  # unseen tiles
FRESH_DEALS = 8


class Fault(NamedTuple):
    why: Text
    instead: Text  # what the better move does
    risks: tuple[Seat, ...] = ()  # those who plainly might have won on it


@lru_cache(maxsize=1 << 6)
def fresh_worth(game: type[RuleSet], house: tuple[tuple[str, str], ...]) -> float:
    """The value of a newly dealt hand. Costs are counted in these, whatever the scale of the values."""

    def first_turns(rules: RuleSet) -> Iterator[float]:
        for seed in range(FRESH_DEALS):
            referee = Referee(rules, rules.shuffle(rules.first_position(), Random(seed)))
            referee.run_on()
            while not referee.over:
                decision = referee.decision(seat := referee.waiting[0])
                if plain_discards(decision) and (ranking := Judge(rules, decision).ranking):
                    yield abs(ranking[0].value)
                    break
                referee.answer(seat, decision.fallback)
                referee.run_on()

    return fmean(first_turns(game(dict(house)))) or 1


def share_lost(made: Weighed, best: Weighed) -> float:
    return (best.value - made.value) / (max(abs(best.value), abs(made.value)) or 1)


def weighed_as(judge: Judge, move: Action) -> Weighed | None:
    """To declare a ready hand is weighed as the discard that goes with it."""
    weighed = {each.action: each for each in judge.ranking}
    plain = weighed.get(Action(DISCARD, move.tiles))
    if plain and plain.otherwise and move.verb == judge.tactics.declaration:
        return plain if plain.prospect.declared else plain.otherwise
    is_declared = plain and move.verb in judge.rules.declarations and plain.prospect.missing == 1
    return weighed.get(move) or (plain if is_declared else None)


def fault_in(judge: Judge, made: Weighed, best: Weighed) -> Fault | None:
    """None if it is a matter of judgement."""
    if made.action.verb == best.action.verb == DISCARD:
        return _in_discard(judge, made, best)
    if made.action == PASS and best.action.verb in (CHI, PON):
        why = _in_passing(judge, made.prospect, best.prospect)
    elif made.action.verb in (CHI, PON, KAN) and best.action.verb != KAN:
        why = _in_calling(judge, made, best)
    else:
        return None
    return Fault(why, progress(best.prospect, judge.unseen)) if why else None


def _in_passing(judge: Judge, passed: Prospect, called: Prospect) -> Text | None:
    """To hold back from a threat, or to keep a hand closed while it is far off, is a fair choice."""
    if alarming(judge) or called.missing >= passed.missing or not _is_sound(judge, called):
        return None
    assert judge.decision.offer
    if called.missing == 1:
        is_plain = _left(judge, called.helpful) > POOR_WAIT and passed.plan.worth <= called.plan.worth
    else:
        is_open = any(not meld.concealed for meld in judge.mine.melds)
        is_plain = passed.plan == called.plan and (
            (is_open and called.missing < NEAR) or judge.decision.offer.tile in judge.tactics.promising
        )
    return _further(passed.missing, called.missing) if is_plain else None


def _in_calling(judge: Judge, made: Weighed, best: Weighed) -> Text | None:
    called, kept = made.prospect, best.prospect
    if not _is_sound(judge, kept):
        return None
    if not _left(judge, called.helpful):
        return progress(called, judge.unseen)
    if called.missing > kept.missing:
        why = _further(called.missing, kept.missing)
        return why if called.plan == kept.plan else both(_only(called.plan), why)
    if not _is_sound(judge, called):
        return Text("It leaves a hand that needs luck, such as a self-draw, to count as a win.")
    # A set of honours that scores is a gain in itself, and a hand that is far off may fairly change its aim.
    has_point = KIND[made.action.tiles[0]] in judge.tactics.promising or (
        called.plan != kept.plan and kept.missing > NEAR
    )
    if (
        called.missing == kept.missing > 1
        and best.action == PASS
        and made.action.verb != KAN
        and not has_point
    ):
        why = Text("It fixes three of your tiles, and brings you no nearer to a win.")
        return why if called.plan == kept.plan else both(_only(called.plan), why)
    return None


def _in_discard(judge: Judge, made: Weighed, best: Weighed) -> Fault | None:
    thrown, other = (KIND[each.action.tiles[0]] for each in (made, best))
    losses, has_declared = judge.danger.losses, judge.tactics.has_declared
    chances = chances_of_deal_in(judge, made)
    if chances and losses[thrown] < FEWER * losses[other]:
        return None  # it gives up speed for safety
    risks = tuple(seat for seat, chance in chances.items() if chance >= RISKY / (1 + has_declared(seat)))
    if risks and losses[other] <= SAFER * losses[thrown]:
        return _risk(judge, made, best, risks)
    is_declared = any(map(has_declared, chances))
    # Against a declared hand, speed is beside the point unless the player's own is nearly ready.
    if not _is_sound(judge, best.prospect) or (is_declared and best.prospect.missing >= NEAR):
        return None
    if best.prospect.missing == 1:
        why = _beside_ready(judge, made, best)
        return Fault(why, progress(best.prospect, judge.unseen)) if why else None
    return _slower(judge, made, best)


def _risk(judge: Judge, made: Weighed, best: Weighed, risks: tuple[Seat, ...]) -> Fault | None:
    """To push on with a hand that is nearly won is a fair choice if the safe tile would set it back."""
    missing = made.prospect.missing
    is_free = best.prospect.missing <= missing
    if not is_free and missing < NEAR:
        return None
    why = [readiness(judge, seat) for seat in risks]
    why.append(Text("{tile} could well deal in.", tile=tile_name(made.action.tiles[0])))
    risky, safer = chances_of_deal_in(judge, made), chances_of_deal_in(judge, best)
    instead = [
        _why_safer(judge, KIND[best.action.tiles[0]], seat)
        if safer[seat] <= SAFER * risky[seat]
        else Text("{seat} could still want it.", seat=SEAT_NAMES[seat])
        for seat in safer
        if seat in risks or safer[seat]
    ]
    if is_free and missing <= NEAR:
        instead.append(_progress(judge, best))
    else:
        instead.append(Text("Your hand is too far from a win to be worth the risk."))
    return Fault(reduce(both, why), reduce(both, instead), risks)


def _why_safer(judge: Judge, kind: Tile, seat: Seat) -> Text:
    if kind in judge.tactics.barred_to(seat):
        return Text("The rules do not let {seat} win on this.", seat=SEAT_NAMES[seat])
    if kind in judge.tactics.safe_against(seat):
        return Text("{seat} has already discarded this, or let it go by.", seat=SEAT_NAMES[seat])
    return Text("Far fewer of the waits that {seat} could have need this.", seat=SEAT_NAMES[seat])


def _beside_ready(judge: Judge, made: Weighed, best: Weighed) -> Text | None:
    """A ready hand's waits have been scored by the rules, so these are exact."""
    mine, theirs = made.prospect, best.prospect
    left, most = _left(judge, mine.helpful), _left(judge, theirs.helpful)
    if mine.missing > 1 or not left:
        # A poor wait may fairly be given up for a better one, and a middling one for a larger hand.
        if most <= POOR_WAIT + (mine.plan.worth > theirs.plan.worth):
            return None
        if distance(judge.rules.shapes, _without(judge, made.action)) == 0:
            return Text("The shape is then ready, but no tile that is left would count as a win.")
        return _further(mine.missing, 1)
    if mine.must_draw and left <= most:
        return Text("It leaves a hand that cannot win on a discard.")
    waits, prize = listed(_live(judge, mine.helpful)), _prize(judge, made) / (_prize(judge, best) or 1)
    if left <= min(FEWER * most, most - 2) and prize * left <= FEWER * most:
        return Text("It waits on {tiles}: {left} unseen, not {most}.", tiles=waits, left=left, most=most)
    if left <= most and prize <= CHEAPER:
        return Text("It waits on {tiles}, for a smaller win.", tiles=waits)
    return None


def _prize(judge: Judge, discard: Weighed) -> float:
    held, waits = list(judge.mine.standing), _live(judge, discard.prospect.helpful)
    held.remove(discard.action.tiles[0])
    prizes = judge.tactics.prizes(tuple(held), tuple(judge.mine.melds), waits)
    return fmean([prize.on_discard for prize in prizes], [judge.unseen[kind] for kind in waits])


def _slower(judge: Judge, made: Weighed, best: Weighed) -> Fault | None:
    """Both are counted alike, over every plan that would win, and the player's own aim must not suffer."""
    aim, melds = made.prospect.plan, judge.mine.melds
    after_made, after_best = (_without(judge, each.action) for each in (made, best))
    if aim.missing(after_best, melds) > aim.missing(after_made, melds):
        return None
    mine, theirs, shown = _nearest(judge, after_made), _nearest(judge, after_best), best.prospect
    richer = [plan for plan in _sure_plans(judge) if plan.worth > shown.plan.worth]
    if any(
        plan.missing(after_made, melds) < min(plan.missing(after_best, melds), mine.missing + 1)
        for plan in richer
    ):
        return None  # it heads for a larger hand
    if theirs.missing != shown.missing or theirs.missing >= AIMLESS or not _left(judge, theirs.helpful):
        return None
    left, most = _left(judge, mine.helpful), _left(judge, theirs.helpful)
    instead = _progress(judge, best)
    if mine.missing > theirs.missing:
        return Fault(_further(mine.missing, theirs.missing), instead)
    if mine.missing < theirs.missing or left > most:
        return None
    if left <= min(FEWER * most, most - 4):
        lost = listed(_live(judge, theirs.helpful & ~mine.helpful))
        why = Text(
            "{tiles} would no longer help: useful tiles go from {most} to {left}.",
            tiles=lost,
            left=left,
            most=most,
        )
        return Fault(why, instead)
    tile, bonuses = made.action.tiles[0], judge.tactics.bonuses
    if {tile, KIND[tile]} & bonuses.keys() and not {*best.action.tiles} & bonuses.keys():
        return Fault(_scores_extra(tile), instead)
    return None


def _progress(judge: Judge, discard: Weighed) -> Text:
    """It counts the tiles of every plan that is as near, as the faults of other discards do."""
    shown, counts = discard.prospect, _without(judge, discard.action)
    missing, helpful, *_ = _nearest(judge, counts)
    if shown.missing == 1 or missing != shown.missing or not (left := _left(judge, helpful)):
        return progress(shown, judge.unseen)
    if left == _left(judge, shown.plan.needs(counts, judge.mine.melds).helpful):
        return progress(shown._replace(helpful=helpful), judge.unseen)
    return Text(
        "You are then {missing} tiles from a win. Helped by {tiles} ({left} unseen).",
        missing=missing,
        tiles=listed(_live(judge, helpful)),
        left=left,
    )


def never_thrown(judge: Judge, tile: Tile, best: Weighed) -> Text | None:
    """For a discard that the judge does not even weigh: a wild tile, or a red five beside a plain one."""
    if tile == judge.decision.view.wild:
        return Text("A wild tile does whatever another tile could, so keep it.")
    return _scores_extra(tile) if best.action == Action(DISCARD, (KIND[tile],)) else None


def _scores_extra(tile: Tile) -> Text:
    return Text("{tile} adds to your score, and you could keep it at no cost.", tile=tile_name(tile))


def _sure_plans(judge: Judge) -> list[Plan]:
    return [plan for plan in allowing(judge.plans, judge.mine.melds) if plan.worth and not plan.needs_luck]


def _nearest(judge: Judge, counts: bytes) -> Needs:
    plans, melds, helpful = _sure_plans(judge), judge.mine.melds, 0
    distances = [plan.missing(counts, melds) for plan in plans]
    least = min(distances, default=UNREACHABLE)
    for plan, missing in zip(plans, distances, strict=True):
        helpful |= plan.needs(counts, melds).helpful if missing == least else 0
    return Needs(least, helpful)


def _without(judge: Judge, discard: Action) -> bytes:
    counts = count_kinds(judge.mine.standing)
    counts[KIND[discard.tiles[0]]] -= 1
    return bytes(counts)


def _further(missing: int, fewer: int) -> Text:
    if fewer == 1:
        return Text("It leaves your hand short of ready.")
    return Text("It leaves you {missing} tiles from a win, not {fewer}.", missing=missing, fewer=fewer)


def _only(plan: Plan) -> Text:
    return Text("Your best hope is then {plan}.", plan=describe(plan))


def _is_sound(judge: Judge, prospect: Prospect) -> bool:
    """It can still win, needs no luck to count, and has the draws left to get there."""
    needs_luck = prospect.must_draw if prospect.missing == 1 else prospect.plan.needs_luck
    view = judge.decision.view
    has_time = view.left >= prospect.missing * len(view.seats)
    return has_time and not needs_luck and _left(judge, prospect.helpful) > 0


def _live(judge: Judge, kinds: Kinds) -> list[int]:
    return sorted((kind for kind in kinds_in(kinds) if judge.unseen[kind]), key=lambda k: -judge.unseen[k])


def _left(judge: Judge, kinds: Kinds) -> int:
    return sum(judge.unseen[kind] for kind in kinds_in(kinds))
