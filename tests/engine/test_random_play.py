"""What holds for every rule set, under random house rules and erratic players."""

from collections import Counter
from random import Random

import pytest

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action
from engine.play.events import Won
from engine.play.referee import Referee
from engine.players import PLAYERS
from engine.players.selfplay import play_hand, play_matches
from engine.records.own import record_hand, restore_hand
from engine.rules import RULE_SETS, rule_set
from engine.text import Refusal
from engine.tiles import HIDDEN, KINDS
from engine.written.verdict import score_text
from tests.support.random_play import erratic, random_rules

COMMON_VERBS = (DISCARD, CHI, PON, KAN, WIN.verb, PASS.verb)

every_rule_set = pytest.mark.parametrize("rules_id", RULE_SETS)


def tiles_in_play(hand):
    owned = [tile for seat in hand.seats for tile in (*seat.standing, *seat.flowers)]
    return Counter([*hand.wall.tiles, *hand.wall.apart, *owned, *hand.full_view.tiles_on_show()])


def assert_refuses_an_illegal_move(referee, chance):
    seat, kind = chance.choice(referee.hand.rules.seats), chance.choice(KINDS[:-2])
    action = chance.choice(
        [
            WIN,
            PASS,
            Action(DISCARD, (kind,)),
            Action(PON, (kind,) * 2),
            Action(KAN, (kind,) * 3),
            Action(CHI, (kind, kind + 1)),
        ]
    )
    if action not in referee.legal(seat):
        before = repr(
            (referee.hand.seats, len(referee.hand.full_view.events), referee.waiting, len(referee.moves))
        )
        with pytest.raises(Refusal):
            referee.answer(seat, action)
        assert (
            repr(
                (referee.hand.seats, len(referee.hand.full_view.events), referee.waiting, len(referee.moves))
            )
            == before
        )


@every_rule_set
def test_random_play_keeps_every_tile_and_every_point(rules_id):
    for seed in range(20):
        chance = Random(seed)
        rules = random_rules(rules_id, chance)
        referee = Referee(rules, rules.shuffle(rules.first_position(), chance))
        while not referee.over:
            assert len(referee.moves) < 600
            assert tiles_in_play(referee.hand) == Counter(rules.tile_set)
            assert_refuses_an_illegal_move(referee, chance)
            if referee.settled:
                referee.resume()
                continue
            seat = chance.choice(referee.waiting)
            decision = referee.decision(seat)
            assert decision.fallback in decision.legal
            assert {action.verb for action in decision.legal} <= {*COMMON_VERBS, *rules.declarations}
            assert decision.view.seats[seat].standing == referee.hand.seats[seat].standing
            referee.answer(seat, erratic(rules, decision, chance))
        assert tiles_in_play(referee.hand) == Counter(rules.tile_set)
        assert sum(referee.hand.payments) + rules.deposit * rules.next_position(referee.hand).deposits == 0

        again = restore_hand(rules, record_hand(referee))
        assert again.over and again.hand.seats == referee.hand.seats


@every_rule_set
def test_a_win_written_down_scores_the_same_when_read_back(rules_id):
    wins = 0
    for seed in range(15):
        chance = Random(seed)
        rules = random_rules(rules_id, chance)
        hand = play_hand(
            rules, rules.shuffle(rules.first_position(), chance), [PLAYERS["normal"]] * 4, chance
        ).hand
        for won in hand.happened(Won):
            wins += 1
            read = score_text(rules, str(won.win)).outcome
            assert (read.value, read.lines, read.payments) == (
                won.score.value,
                won.score.lines,
                won.score.payments,
            )
    assert wins


@every_rule_set
def test_computers_win_most_hands_and_a_match_ends(rules_id):
    rules = rule_set(rules_id)
    match = next(play_matches(rules, [PLAYERS["normal"]] * 4, 100, Random(1)))
    assert len(match) < 100
    assert sum(bool(referee.hand.winners) for referee in match) >= len(match) / 2


@every_rule_set
def test_a_spectator_sees_only_the_backs_of_standing_tiles(rules_id):
    rules = rule_set(rules_id)
    referee = Referee(rules, rules.shuffle(rules.first_position(), Random(1)))
    assert {tile for seat in referee.view(None).seats for tile in seat.standing} == {HIDDEN}
