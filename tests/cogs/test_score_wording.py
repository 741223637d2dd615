"""What `/score` and a scorepad offer and say, in the games where it differs."""

import pytest

from cogs.views.localizer import Localizer
from cogs.views.score import win_picture
from cogs.views.verdict import _choice_label, other_answers
from engine.play.events import Won
from engine.records.scorepad import Note, punishes_false_wins, tally
from engine.rules import rule_set, score
from engine.text import Refusal
from engine.written.payments import table_asked_for
from engine.written.verdict import Question
from tests.cogs.test_record import open_pad, win
from tests.support.club import text


def rows(rules, said):
    return {str(row.headline): row.plain for row in table_asked_for(rule_set(rules), said)}


def test_a_table_takes_house_rules_and_a_streak():
    assert rows("hong-kong", "table players=3")["3 faan"].self_drawn.payments == (-16, 32, -16)
    assert rows("taiwanese", "table streak=2")["0 tai"].self_drawn.payments == (-10, 20, -5, -5)


def test_a_table_says_from_how_many_fu_a_limit_is_paid():
    wanted = {"2 han 20 fu", "2 han 25 fu", "3 han, mangan (from 70 fu)", "5 han, mangan", "6 han, haneman"}
    assert wanted <= rows("riichi", "table").keys()


@pytest.mark.parametrize(("said", "cause"), [("3900", "looks like points"), ("ザンク", 'no tiles.*"ザンク"')])
def test_a_message_with_no_hand_is_told_so(said, cause):
    with pytest.raises(Refusal, match=cause):
        score(rule_set("riichi"), said)


def test_answers_of_one_value_say_what_each_collects():
    rules = rule_set("taiwanese")
    assert "or 5 tai (collecting 33) in seat East" in map(str, other_answers(score(rules, "5 tai self-draw")))
    with pytest.raises(Question) as asked:
        score(rule_set("riichi"), "234m567m345p67s88p +8s honba")
    choices = asked.value.choices
    assert len({str(_choice_label(each, choices)).partition(": ")[2] for each in choices}) == len(choices)


def test_a_picture_has_the_norths_that_were_set_aside():
    rules = rule_set("sanma")
    plain, aside = (
        win_picture(score(rules, f"234p567p123s55s78s +9s {words}").win, None, Localizer())
        for words in ("", "kita=2")
    )
    assert aside.subject != plain.subject and "Set aside: North" in aside.alt


def test_a_pad_says_that_points_were_from_each():
    [won] = tally(rule_set("riichi"), [Note("win", 0, text="2000 all")]).hands[0].happened(Won)
    assert str(won.score.headline) == "2,000 each"


async def test_a_pad_takes_a_liable_seat_on_anothers_discard_and_a_draw_after_a_kan(club):
    pad = await open_pad(club, "singaporean")
    await win(club.ann, pad, "Bo won", "Ann discarded, and Cy is liable", "3")
    assert "Cy **−32**" in text(pad)
    await club.ann.choose(pad, "Drawn, after a kan")
    assert "Cy deals" in text(pad)


def test_a_pad_takes_a_bare_value_beside_words():
    assert tally(rule_set("singaporean"), [Note("win", 1, 0, text="3 liable=W")]).scores == (0, 32, -32, 0)


async def test_house_rules_beside_a_hand_reach_the_payment(club):
    assert "**220**" in text(await club.ann.slash("score", hand="5台 100底20台", rules="taiwanese"))


def test_a_pad_offers_a_false_win_only_where_it_has_a_penalty():
    games = ("hong-kong", "riichi", "mcr", "taiwanese", "singaporean")
    assert [game for game in games if punishes_false_wins(rule_set(game))] == list(games[:3])
