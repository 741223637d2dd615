"""The computer players, the coach, and what a ready hand is told of its waits."""

from dataclasses import replace
from random import Random

import pytest

from engine.notation import read_tiles
from engine.play.actions import WIN, Origin
from engine.play.deal import Position
from engine.play.referee import Referee
from engine.players import PLAYERS
from engine.players.coach import advise
from engine.players.selfplay import play_hand
from engine.players.strong import Judge
from engine.rules import RULE_SETS, rule_set
from engine.shapes.shape import lowering, not_raising
from engine.tiles import CODES, EAST, SOUTH, WEST, count_kinds
from tests.support.walls import Script

LEVELS = ("easy", "normal", "strong")
OTHERS = {"S": "258m258p258s1234z", "W": "369m369p369s1234z", "N": "479m147p178s1234z"}
PINFU = "123m456p789s23s99p"  # waits on 1s and 4s


def riichi(**tiles):
    return Script("riichi", **{**OTHERS, **tiles})


def deal(rules, seed):
    return rules.shuffle(rules.first_position(), Random(seed))


def move(script, seat, level="strong", rounds=None):
    decision = replace(script.referee.decision(seat), rounds=rounds)
    return str(PLAYERS[level](script.rules, decision, Random(0)))


def advice(script, seat, rounds=None):
    given = advise(script.rules, replace(script.referee.decision(seat), rounds=rounds))
    return {str(each.action): str(each.reason) for each in given}


def waits(script, seat):
    return {CODES[tile]: tuple(rest) for tile, *rest in script.referee.waits(seat)}


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_every_level_plays_legally_and_the_coach_advises_what_strong_does(rules_id):
    def coached(rules, decision, chance):
        given, chosen = advise(rules, decision), PLAYERS["strong"](rules, decision, chance)
        actions = [each.action for each in given]
        if actions[0] != chosen:  # only for a discard that would set back the very plan that it follows
            after = {each.action: each.prospect for each in Judge(rules, decision).ranking}
            first, strongs = after[actions[0]], after[chosen]
            assert actions[1] == chosen and first.plan == strongs.plan and first.missing < strongs.missing
        assert len(set(actions)) == len(actions) <= 3
        assert set(actions) <= set(decision.legal)
        assert len(actions) > 1 or len({action.tiles for action in decision.legal}) <= 2
        assert all(0 < len(str(each.reason)) < 360 for each in given)
        assert len({each.reason for each in given}) == len(given)
        return chosen

    rules = rule_set(rules_id)
    assert play_hand(rules, deal(rules, 1), [coached, *map(PLAYERS.get, LEVELS)], Random(1)).over


@pytest.mark.parametrize("rules_id", ["hong-kong", "mcr", "riichi", "changsha", "fuzhou"])
def test_a_plan_finds_the_same_helpful_and_spare_tiles_as_trying_each(rules_id):
    rules = rule_set(rules_id)
    for seed in range(6):
        referee = Referee(rules, deal(rules, seed))
        view = referee.view(SOUTH)
        counts = count_kinds(view.seats[SOUTH].standing)
        for plan in rules.plans(view):

            def missing(row, plan=plan):
                return plan.missing(row, ())

            assert plan.needs(counts, ())[:2] == lowering(missing, counts, plan.kinds), plan
            fuller = [count + (kind == counts.index(1)) for kind, count in enumerate(counts)]
            assert plan.spare(fuller, ()) == not_raising(missing, fuller), plan


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_wins_some_hands_that_need_three_faan(level):
    rules = rule_set("hong-kong")
    hands = (play_hand(rules, deal(rules, seed), [PLAYERS[level]] * 4, Random(seed)) for seed in range(8))
    assert any(referee.hand.winners for referee in hands)


def test_strong_chooses_the_wait_with_more_tiles_unseen():
    def after(thrown):
        script = riichi(E="123m456p789m99p24s", W="", N="", draws=f"7z{thrown}6z6z6s")
        script.play(f"E discard 7z, S discard {thrown}, W discard 6z, N discard 6z")
        return move(script.pass_all(), EAST)

    assert (after("3s"), after("5s")) == ("riichi 2s", "riichi 6s")


def test_strong_breaks_a_poor_hand_to_discard_safely_against_riichi():
    def after(declaration):
        script = riichi(E=PINFU, S="45m78m2358p258s56z", draws="5m3z").play(f"E {declaration} 5m")
        return move(script.pass_all(), SOUTH)

    assert after("riichi") == "discard 5m"
    assert after("discard") == "discard 3z"


def test_strong_pushes_a_good_ready_hand_against_riichi():
    script = riichi(E=PINFU, S="340m678m340p67s88p", draws="5m2s").play("E riichi 5m")
    assert move(script.pass_all(), SOUTH) == "riichi 2s"


@pytest.mark.parametrize(
    ("hand", "tile", "expected"),
    [("123m78m45p19s55z99p", "5z", "pon 55z"), ("123m78m45p19s12z99p", "9p", "pass")],
    ids=["a yaku", "no yaku"],
)
def test_strong_calls_only_when_the_hand_can_still_win(hand, tile, expected):
    script = riichi(E="147m258p369s3467z", S=hand, W="", N="", draws=tile, left=50).play(f"E discard {tile}")
    assert move(script, SOUTH) == expected


def test_strong_stays_undeclared_with_a_hand_that_riichi_would_add_little_to():
    script = Script("riichi", S="1233455678999p", draws="7z6z").play("E discard 7z").pass_all()
    assert (move(script, SOUTH), move(script, SOUTH, "normal")) == ("discard 6z", "riichi 6z")
    first, second, _ = advice(script, SOUTH).items()
    assert first[1].startswith("Do not declare: you can win without it") and second[0] == "riichi 6z"


def test_strong_gives_up_a_hand_to_keep_first_place_only_at_the_end_of_a_match():
    def threatened(*scores):
        hands = {"E": PINFU, "S": "345m678m24p67s88p2s"}
        script = Script("riichi", position=Position((0, 1, 2, 3), scores, 7), left=45, **hands, draws="5m6p")
        return script.play("E riichi 5m").pass_all()

    leading, last = threatened(26000, 38000, 20000, 16000), threatened(35000, 15000, 25000, 25000)
    assert (
        move(leading, SOUTH) == move(leading, SOUTH, rounds=4) == move(last, SOUTH, rounds=2) == "discard 2s"
    )
    (folded, why), *_ = advice(leading, SOUTH, rounds=2).items()
    assert folded in ("discard 5m", "discard 8m") and "your final place" in why


def test_strong_keeps_a_red_five():
    assert move(riichi(E="123m406p789s23s99p", draws="5p"), EAST).endswith(" 5p")


def test_the_coach_names_the_plan_the_distance_and_the_tiles_that_help():
    script = Script("hong-kong", E="1235689p11z777z9s", draws="2m")
    assert next(iter(advice(script, EAST).values())) == (
        "9 of Bamboo is of a suit that you are giving up, with 1 to go. "
        "Aim for sets and a pair in Dots and honours: 2 tiles from a win. "
        "Helped by 4 of Dots, 7 of Dots (8 unseen)."
    )


def test_the_coach_explains_a_declaration_and_warns_of_a_ready_opponent():
    script = riichi(E=PINFU, S="45m78m2358p258s56z", draws="5m3z")
    assert "stakes 1,000" in advice(script, EAST)["riichi 5m"]
    assert "1 of Bamboo, 4 of Bamboo" in advice(script, EAST)["riichi 5m"]
    assert "East has declared" in advice(script.play("E riichi 5m").pass_all(), SOUTH)["discard 5m"]


def test_a_tile_that_is_safe_against_one_riichi_is_not_called_safe_against_two():
    hands = {"E": PINFU, "S": "456m123p123s46s88p", "W": "47m1479p1479s567z", "N": ""}
    script = Script("riichi", **hands, draws="7z9m2m").play("E riichi 7z").pass_all()
    said = advice(script.play("S riichi 9m").pass_all(), WEST)["discard 7z"]
    assert "South has declared" in said and "should be safe" not in said


def test_a_hint_names_a_fold_and_the_risk_of_a_ready_hands_discard():
    def first(hand, draw):
        script = riichi(E=PINFU, S=hand, draws=f"5m{draw}").play("E riichi 5m").pass_all()
        return next(iter(advice(script, SOUTH).values()))

    assert first("456m79m2378p258s9s", "8p").startswith("Give up some speed for safety. East has declared")
    assert "Risky" in first("340m678m340p67s88p", "2s")


def test_the_coach_never_advises_a_false_win():
    hands = {"E": "147m258p369s3467z", "S": "111m456p789s23s99p"}
    script = Script("hong-kong", {"false-win": "share"}, **hands, draws="7z5z5z5z1s")
    script.play("E discard 7z, S discard 5z, W discard 5z, N discard 5z, E discard 1s")
    assert WIN in script.referee.legal(SOUTH)
    given = advice(script, SOUTH)
    assert "win" not in given and "punished" in next(iter(given.values()))


def test_waits_are_shown_only_for_a_ready_hand_between_turns():
    script = riichi(E=PINFU, draws="7z")
    assert waits(script, EAST) == {}
    script.play("E discard 7z")
    assert set(waits(script, EAST)) == {"1s", "4s"} and waits(script, SOUTH) == {}


@pytest.mark.parametrize(
    ("hand", "moves", "on_discard"),
    [
        (PINFU, "E discard 7z", True),
        ("111m456p789s23s99p", "E discard 7z", False),
        ("111m456p789s23s99p", "E riichi 7z", True),
    ],
    ids=["a yaku", "no yaku", "riichi"],
)
def test_a_wait_says_whether_it_would_win(hand, moves, on_discard):
    assert waits(riichi(E=hand, draws="7z").play(moves), EAST)["4s"][1:] == (on_discard, True)


def test_a_furiten_wait_wins_only_if_drawn_and_counts_the_discarded_copy():
    script = riichi(E=PINFU, draws="4s").play("E discard 4s")
    indicators = [tile for tiles in script.referee.view(EAST).displays.values() for tile in tiles]
    assert waits(script, EAST)["4s"] == (3 - indicators.count(*read_tiles("4s")), False, True)


def test_a_face_down_kan_does_not_show_in_the_waits():
    def west_waits(kan):
        script = Script("mcr", E=f"{kan * 3}258m258p1234z", W="123456789m23s99p", draws=kan, back="7z")
        return waits(script.play(f"E kan {kan[0] * 4}{kan[1]}, E discard 7z"), WEST)

    assert west_waits("4s") == west_waits("8s") == {"1s": (4, True, True), "4s": (4, True, True)}


@pytest.mark.parametrize("rules_id", ["hong-kong", "mcr", "riichi", "changsha", "sichuan", "fuzhou"])
def test_a_wait_that_is_said_to_win_does(rules_id):
    rules, promised = rule_set(rules_id), []
    for seed in range(10):
        referee = Referee(rules, deal(rules, seed))
        while not referee.over:
            if (offer := referee.ask.offer) and offer.origin is Origin.DISCARD:
                for seat in rules.seats_after(offer.source):
                    if any(wait.tile == offer.tile and wait.on_discard for wait in referee.waits(seat)):
                        promised.append(WIN in referee.ask.legal.get(seat, ()))
            if referee.settled:
                referee.resume()
            else:
                seat = referee.waiting[0]
                referee.answer(seat, PLAYERS["normal"](rules, referee.decision(seat), Random(0)))
        if promised:
            break
    assert promised and all(promised)
