"""Games with real tiles."""

import pytest

from tests.support.club import open_club, text


async def open_pad(club, rules="hong-kong"):
    seats = {
        "east": f"<@{club.ann.id}>",
        "south": f"<@{club.bo.id}>",
        "west": f"<@!{club.cy.id}>",
        "north": "Uncle Li",
    }
    return await club.ann.slash("record pad", rules=rules, **seats)


async def win(guest, pad, who, how, value):
    await guest.choose(pad, who)
    return await guest.member.submit_modal(await guest.choose(pad, how), {"0": value})


async def test_a_scorepad_follows_the_deal_works_out_payments_and_is_confirmed_by_another(club):
    pad = await open_pad(club)
    await win(club.ann, pad, "Bo won", "Uncle Li (guest) discarded", "4 faan")
    assert "Bo deals" in text(pad) and "East: Bo **64** (+64)" in text(pad)
    await club.restart()
    await win(club.bo, pad, "Cy won", "Self-draw, and Ann is liable", "混一色")
    assert "Ann **−96**" in text(pad)
    await club.ann.click(pad, "Undo")
    await club.ann.choose(pad, "Nobody won")
    await club.ann.choose(pad, "False win by Cy")
    assert "Cy **−768**" in text(pad)
    assert "this table needs 3" in text(await win(club.ann, pad, "Ann won", "Bo discarded", "2 faan"))
    await club.ann.click(pad, "Cancel")
    assert "only this game's players" in text(await club.ed.click(pad, "Undo")).lower()

    await club.ann.click(pad, "Finish")
    assert "another of the players" in text(await club.ann.click(pad, "Confirm")) and club.points == {}
    await club.together(lambda: club.bo.click(pad, "Confirm"), lambda: club.cy.click(pad, "Confirm"))
    assert club.points == {"Ann": 256, "Bo": 320, "Cy": -768}
    assert "Hand 3" in text(await club.ann.choose(await club.ann.slash("history"), "Game 1"))


async def test_a_double_tap_records_once(club):
    pad = await open_pad(club, "mcr")
    await club.together(*[lambda: club.ann.choose(pad, "Nobody won")] * 2)
    assert "Bo deals" in text(pad)


async def test_a_riichi_pad_keeps_deposits_honba_ready_payments_and_uma(club):
    pad = await open_pad(club, "riichi")
    await club.ann.choose(pad, "Ann put down")
    await club.ann.choose(await club.ann.choose(pad, "Nobody won"), "Ann")
    assert "Ann deals, streak 1, deposits 1" in text(pad) and "Ann **27,000**" in text(pad)
    await win(club.ann, pad, "Bo won", "Cy discarded", "3 han 30 fu")
    assert "Bo **29,200**" in text(pad)
    await club.bo.click(await club.ann.click(pad, "Finish"), "Confirm")
    assert club.points == {"Ann": 7000, "Bo": 39200, "Cy": -30200}


async def test_a_bare_number_is_the_value_and_other_payments_must_balance(club):
    pad = await open_pad(club)
    await win(club.ann, pad, "Ann won", "Self-draw", " 3 ")
    assert "Ann **48**" in text(pad)
    form = await club.ann.choose(pad, "Other payments")
    assert "add up to 0" in text(await club.ann.member.submit_modal(form, {"0": "5"}))
    await club.ann.member.submit_modal(await club.ann.choose(pad, "Other payments"), {"0": "−８", "1": "+8"})
    assert "Ann **40**" in text(pad)


@pytest.mark.parametrize(
    ("north", "named"),
    [
        ("Di -5", "add up to 1"),
        ("Di", "their score"),
        ("Di -6.0", "whole number"),
        ("a -6", "different"),
        ("@Di -6", "pick the member"),
        ("<@1> -6", "not in this server"),
    ],
)
async def test_final_scores_are_checked(club, north, named):
    refusal = await club.ann.slash("record scores", east="A 1", south="B 2", west="C 3", north=north)
    assert refusal.ephemeral and named in text(refusal)


@pytest.mark.parametrize(
    ("rules", "typed", "why"),
    [
        ("riichi", "3900", "looks like points"),
        ("hong-kong", "64", "looks like points"),
        ("hong-kong", "13 faan limit=13", "keeps the house rules"),
        ("riichi", "3 han 30 fu sticks=5", "keeps count of sticks"),
    ],
)
async def test_an_entry_cannot_be_points_or_change_the_game(club, rules, typed, why):
    pad = await open_pad(club, rules)
    assert why in text(await win(club.ann, pad, "Bo won", "Cy discarded", typed))
    assert "Last hand" not in text(pad)


async def test_a_double_win_gives_the_deposit_to_the_next_in_turn_whoever_is_entered_first(club):
    pad = await open_pad(club, "riichi")
    await club.ann.choose(pad, "Ann put down")
    assert "only one deposit" in text(await club.ann.choose(pad, "Ann put down"))
    await win(club.ann, pad, "Cy won", "Ann discarded", "mangan")
    assert "same discard" in text(await win(club.ann, pad, "Bo also won", "Self-draw", "mangan"))
    await club.ann.click(pad, "Cancel")
    await win(club.ann, pad, "Bo also won", "Ann discarded", "mangan")
    assert "Bo **34,000**" in text(pad) and "Cy **33,000**" in text(pad)
    assert "Last hand: Bo won with" in text(pad)


async def test_a_form_that_was_open_while_the_pad_changed_says_so(club):
    pad = await open_pad(club)
    await club.ann.choose(pad, "Bo won")
    form = await club.ann.choose(pad, "Cy discarded")
    await club.bo.choose(await club.bo.click(pad, "Cancel"), "Nobody won")
    assert "changed meanwhile" in text(await club.ann.member.submit_modal(form, {"0": "4"}))


async def test_one_person_cannot_start_scorepads_without_end(tmp_path):
    async with open_club(tmp_path / "mahjong.db", pauses=True) as club:
        answers = [text(await open_pad(club)) for _ in range(8)]
        assert ["a lot at once" in answer for answer in answers] == [False] * 7 + [True]
