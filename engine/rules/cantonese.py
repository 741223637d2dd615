"""What Hong Kong and the games nearest to it share: play, words, and hands for computers to aim at."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from engine.notation import Word, flag
from engine.options import Choice, Switch
from engine.play.actions import CHI
from engine.play.deal import Deal
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.scoring import Win, conditions
from engine.scoring.words import AFTER_KAN
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, SEVEN_PAIRS, THIRTEEN_ORPHANS
from engine.strategy.plan import Plan
from engine.text import Term, Text
from engine.tiles import DRAGONS, HONOURS, WINDS, Seat, Tiles, suit_kinds

LABELS = {CHI: Term("Cantonese", "Chi")}  # 上, where others say 吃
DOUBLE_KAN = flag("double-kong", Text("With self-draw after-kong: the turn's second kan or later."))


class CantoneseRules(RuleSet):
    labels = LABELS

    draw_dealer = Choice(Text("The deal after a drawn hand."), "stays", "passes")
    multiple_winners = Switch(
        Text("Everyone who claims a tile wins, and not just the nearest (截糊)."), False
    )
    pass_win_ban = Switch(Text("Having passed a win on a tile, you cannot win on it until you draw."), True)
    pass_pon_ban = Switch(Text("Having passed a pon of a tile, you cannot pon it until you draw."), True)


class CantoneseHand(Hand):
    def __init__(self, rules: CantoneseRules, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_winners
        self.draw_keeps_deal = rules.draw_dealer == "stays"
        self.bans_passed_wins = rules.pass_win_ban
        self.bans_passed_pons = rules.pass_pon_ban


def headline(faan: int, total: int) -> Text:
    return Text("{faan} faan (the limit)", faan=faan) if total > faan else Text("{faan} faan", faan=faan)


def too_few(faan: int, least: int) -> Text:
    return Text("{faan} faan; this table needs {least}", faan=faan, least=least)


def impossible_words(win: Win, liable: Word[Seat | None]) -> Text | None:
    if win[liable] == win.seat:
        return Text("liable names the winner's own seat")
    has_two_kans = not win.tiles or sum(meld.is_kan for meld in win.melds) >= 2
    if win[DOUBLE_KAN] and not (win.self_draw and win[AFTER_KAN] and has_two_kans):
        return Text("double-kong needs self-draw, after-kong and two kans in the hand")
    return None


def plans(rules: RuleSet, needed: int, view: View, runs: int = 1) -> Sequence[Plan]:
    """`needed` is the faan that the tiles must make, and `runs` what four runs can be counted on for."""
    seat = view.viewer
    assert seat is not None
    # A triplet of a valued honour is worth planning for once two of its tiles are in hand.
    mine, valued = view.seats[seat], (*DRAGONS, WINDS[seat], WINDS[view.position.round])
    held = [*mine.standing, *(tile for meld in mine.melds for tile in meld.tiles)]
    likely = [
        kind
        for kind in dict.fromkeys(valued)
        if held.count(kind) > 2 or (held.count(kind) == 2 and list(view.tiles_on_show()).count(kind) < 2)
    ]
    return _remembered_plans(rules, needed, runs, valued, tuple(likely))


@lru_cache(maxsize=1 << 9)
def _remembered_plans(rules: RuleSet, needed: int, runs: int, valued: Tiles, likely: Tiles) -> Sequence[Plan]:
    return tuple(_plans(rules, needed, runs, valued, likely))


def _plans(rules: RuleSet, needed: int, runs: int, valued: Tiles, likely: Tiles) -> Iterator[Plan]:
    patterns = rules.patterns
    faan = {pattern.key: pattern.worth for pattern in patterns}
    triplets = next(pattern.worth for pattern in patterns if pattern.condition is conditions.all_triplets)

    frames = [(Plan(), 0), (Plan(ALL_RUNS), runs), (Plan(ALL_TRIPLETS, effort=0.8), triplets)]
    for kinds in map(suit_kinds, rules.whole_suits):
        mixed = frozenset([*kinds, *HONOURS])
        frames.append((Plan(kinds=mixed, effort=0.2), faan["混一色"]))
        if needed > faan["混一色"]:
            frames.append((Plan(ALL_TRIPLETS, mixed, effort=1), faan["混一色"] + triplets))
            frames.append((Plan(kinds=frozenset(kinds), effort=0.4), faan["清一色"]))
    if "門前清" in faan:
        frames += [(replace(plan, closed=True, effort=0.5), worth + 1) for plan, worth in frames[:2]]

    for plan, worth in frames:
        for size in range(len(likely) + 1 if worth < needed else 1):
            for honours in combinations(likely, size):
                short = needed - worth - sum(map(valued.count, honours))
                if short <= 1 and plan.kinds.issuperset(honours) and not (honours and plan.shape is ALL_RUNS):
                    # One faan short still wins by self-draw, though less often.
                    effort = plan.effort + 1.3 * (short == 1) + 0.1 * size
                    sets = tuple((kind,) * 3 for kind in honours)
                    yield replace(plan, sets=sets, effort=effort, worth=_worth(short), needs_luck=short > 0)
    if "七對子" in faan and faan["七對子"] >= needed:
        yield Plan(SEVEN_PAIRS, effort=1, worth=_worth(needed - faan["七對子"]))
    yield Plan(THIRTEEN_ORPHANS, effort=1.5, worth=3)


def _worth(short: int) -> float:
    """Given how many faan a hand is short of the minimum, which is negative if it has more."""
    return 0.65 if short > 0 else 1.35 ** min(-short, 6)
