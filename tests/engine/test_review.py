"""What counts as a mistake, and which positions make a quiz."""

from dataclasses import replace
from random import Random

import pytest

from engine.play.actions import DISCARD
from engine.play.referee import Referee
from engine.players import PLAYERS
from engine.players.coach import advise
from engine.players.quiz import find_puzzle
from engine.players.review import review_hand
from engine.players.selfplay import play_hand
from engine.records.events import view_after
from engine.records.own import record_hand, restore_hand
from engine.rules import RULE_SETS, rule_set
from engine.tiles import EAST, SOUTH, WEST
from tests.support.walls import Script


def played(rules_id, moves, **tiles):
    """Any claim that is not listed is passed."""
    referee = (script := Script(rules_id, **tiles)).referee
    for move in moves.split(", "):
        seat, wanted = "ESWN".index(move[0]), move[2:]
        while not (action := next((a for a in referee.legal(seat) if str(a) == wanted), None)):
            assert referee.ask.offer, f"{move} is not legal"
            referee.answer(
                other := referee.waiting[0], next(a for a in referee.legal(other) if str(a) == "pass")
            )
            referee.run_on()
        referee.answer(seat, action)
        referee.run_on()
    return script.rules, referee


def mistakes(rules_id, moves, seat=EAST, **tiles):
    return review_hand(*played(rules_id, moves, **tiles), seat).mistakes


@pytest.mark.parametrize(
    ("rules_id", "hand", "draw", "move", "why"),
    [
        ("riichi", "123m456p789s2355s", "1z", "discard 2s", "short of ready"),
        ("riichi", "123m456p99m34567s", "7s", "discard 3s", "4 unseen, not 11"),
        ("riichi", "123m456p789s2355s", "4s", "discard 5s", "sure win"),
        ("zung-jung", "123m456p78s2355s1z", "2z", "discard 2m", "3 tiles from a win, not 2"),
    ],
)
def test_a_plain_mistake_is_given_its_reason(rules_id, hand, draw, move, why):
    [mistake] = mistakes(rules_id, f"E {move}", E=hand, draws=draw)
    assert why in str(mistake.fault.why)


@pytest.mark.parametrize(
    ("hand", "draw", "moves"),
    [
        ("123m456p78s2355s3z", "4z", ["discard 3z", "discard 4z"]),
        ("123m456p789s2355s", "1z", ["discard 1z", "riichi 1z"]),
        ("234m456p789s1357s", "7s", ["discard 1s", "discard 5s"]),
    ],
)
def test_a_close_call_is_no_mistake(hand, draw, moves):
    assert not [each for move in moves for each in mistakes("riichi", f"E {move}", E=hand, draws=draw)]


@pytest.mark.parametrize("hand", ["135m2579p36s1457z", "1258m223378p25s6z", "179m34466p3s1457z"])
def test_a_hand_with_no_aim_yet_may_shed_a_lone_wind(hand):
    assert not mistakes("hong-kong", "E discard 3z", E=hand, draws="3z")


def test_a_deal_in_was_avoidable_if_the_danger_showed_and_the_hand_was_far_off():
    tiles = {"S": "1258m258p369s123z", "E": "123m456p789s3499m", "draws": "1z5m"}
    rules, referee = played("riichi", "E riichi 1z, S discard 5m, E win", **tiles)
    review = review_hand(rules, referee, SOUTH)
    assert review.deal_ins == 1 and [each.dealt_in for each in review.mistakes] == [EAST]
    rules, referee = played("riichi", "E discard 1z, S discard 5m", **tiles)
    assert not any(each.fault.risks for each in review_hand(rules, referee, SOUTH).mistakes)


def test_a_deal_in_to_a_hand_that_gave_no_sign_is_not_called_avoidable():
    tiles = {"E": "123m456p789s23s99p", "S": "1258m258p369s123z", "W": "34m678m234p234s88p", "draws": "1z5m"}
    review = review_hand(*played("riichi", "E riichi 1z, S discard 5m, W win", **tiles), SOUTH)
    assert review.deal_ins == 1
    assert [(each.fault.risks, each.dealt_in) for each in review.mistakes] == [((EAST,), None)]


def test_tiles_that_a_seat_could_not_see_change_nothing():
    rules, referee = played("riichi", "E discard 2s", E="123m456p789s2355s", draws="1z")
    wall = list(referee.deal.wall)
    wall[13:52] = wall[13:52][::-1]
    wall[20:30], wall[70:80] = wall[70:80], wall[20:30]
    other = Referee(rules, replace(referee.deal, wall=tuple(wall)))
    other.run_on()
    other.answer(*referee.moves[0])
    assert review_hand(rules, other, EAST) == review_hand(rules, referee, EAST)


def test_a_record_remembers_which_moves_were_made_for_a_person():
    script = Script("riichi", E="123m456p789s2355s", draws="1z")
    script.referee.answer(EAST, script.referee.find(EAST, DISCARD, (19,)), by_proxy=True)
    review = review_hand(script.rules, restore_hand(script.rules, record_hand(script.referee)), EAST)
    assert (review.by_proxy, review.decisions, review.mistakes) == (1, 0, [])


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_following_every_hint_is_never_a_mistake_and_careless_play_is_told_a_legal_move(rules_id):
    rules, chance = rule_set(rules_id), Random(1)
    players = [
        lambda rules, decision, _: advise(rules, decision)[0].action,
        PLAYERS["easy"],
        PLAYERS["random"],
    ]
    referee = play_hand(
        rules, rules.shuffle(rules.first_position(), chance), [*players, PLAYERS["easy"]], chance
    )
    careful = review_hand(rules, referee, EAST)
    assert careful.agreed == careful.decisions > 0 and not careful.mistakes
    for mistake in review_hand(rules, referee, WEST).mistakes:
        view = view_after(referee.hand.full_view.events[: mistake.events], referee.deal.position, WEST)
        assert mistake.better != mistake.made
        assert {*mistake.made.tiles, *mistake.better.tiles} <= set(view.seats[WEST].standing)


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_every_rule_set_has_a_quiz_with_a_reason_for_each_tile(rules_id):
    rules = rule_set(rules_id)
    puzzle = find_puzzle(rules, Random(2))
    mine = view_after(puzzle.events, puzzle.position, puzzle.seat).seats[puzzle.seat]
    assert len(mine.standing) % 3 == 2 and puzzle.best in puzzle.reasons.keys() <= set(mine.standing)
    assert list(puzzle.reasons.values()).count(puzzle.reasons[puzzle.best]) == 1
