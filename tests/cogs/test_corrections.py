"""What follows from voiding or amending a result, and from deleting a person's data."""

from tests.cogs.test_ledger import at, correct, leaders, play_one_hand, record
from tests.cogs.test_record import open_pad, win
from tests.support.club import text


async def test_voiding_a_hand_pays_the_places_again(club):
    pad = await open_pad(club, "riichi")
    await win(club.ann, pad, "Bo won", "Cy discarded", "1 han 30 fu")
    await win(club.ann, pad, "Cy won", "Bo discarded", "baiman")
    await club.moderator().click(await club.ann.click(pad, "Finish"), "Confirm")
    await correct(club.moderator(), 1, "Hand 2", "never happened")
    assert club.points == {"Ann": 5000, "Bo": 36000, "Cy": -26000}
    assert (await leaders(club, rules="riichi", by="rating")).startswith("1. Bo")


async def test_recorded_scores_are_amended_as_they_were_entered(club):
    seats = {"east": at(club.ann, 40000), "south": at(club.bo, 30000), "west": at(club.cy, 20000)}
    await club.moderator().click(
        await club.ann.slash("record scores", rules="riichi", north="Li, 10000", **seats), "Confirm"
    )
    before = club.points
    await correct(club.moderator(), 1, "Final scores", "swapped", 30000, 40000, 20000, 10000)
    assert club.points == before | {"Ann": before["Bo"], "Bo": before["Ann"]}
    assert "Li (guest)" in await leaders(club, rules="riichi")


async def test_an_amended_win_is_still_a_win_and_can_change_hands(club):
    moderator = club.moderator()
    await play_one_hand(club)
    await correct(moderator, 1, "Hand 1", "miscounted", -24, 72, -24, -24)
    assert "Best hand: **+72**" in text(await club.bo.slash("stats"))
    await correct(moderator, 1, "Hand 1", "wrong winner", -24, -24, 72, -24)
    assert "Won **100%**" in text(await club.cy.slash("stats"))
    assert "Best hand" not in text(await club.bo.slash("stats"))


async def test_deleting_ones_data_with_a_pad_open_leaves_later_guests_alone(club):
    pad, cy = await open_pad(club), club.cy
    await win(club.ann, pad, "Bo won", "Cy discarded", "4 faan")
    await cy.click(await cy.click(await cy.slash("privacy"), "Delete…"), "Delete everything")
    await record(club, club.ann, club.bo, at(club.ann, -100), at(club.bo, 0), at(club.di, 0), "Grandma 100")
    await club.bo.click(await club.ann.click(pad, "Finish"), "Confirm")
    assert (await leaders(club)).startswith("1. Grandma (guest) +100")


async def test_voiding_a_riichi_games_only_hand_leaves_nothing(club):
    pad = await open_pad(club, "riichi")
    await win(club.ann, pad, "Bo won", "Cy discarded", "mangan")
    await club.moderator().click(await club.ann.click(pad, "Finish"), "Confirm")
    await correct(club.moderator(), 1, "Hand 1", "never happened")
    assert club.points == {} and await leaders(club, rules="riichi") == ""
    assert "Hand 1 voided by Mod" in text(pad)


async def test_a_correction_is_announced_where_the_game_was_played_and_replaces_its_result(club):
    await play_one_hand(club)
    table, result = club.channel, club.find("Final scores")
    club.channel = club.guild.create_text_channel("office")
    await correct(club.moderator(), 1, "Hand 1", "miscounted", -24, 72, -24, -24)
    club.channel = table
    old, new = [message for message in club.public if "Hand 1 amended by Mod" in text(message)]
    assert old.id == result.id and "Bo +72" in text(old) == text(new) and "48" not in text(old).split(">")[-1]


async def test_the_form_says_that_final_scores_are_before_uma_and_takes_a_left_over_stick(club):
    seats = {
        "east": at(club.ann, 40000),
        "south": at(club.bo, 30000),
        "west": "Wu 20000",
        "north": "Li 10000",
    }
    await club.moderator().click(await club.ann.slash("record scores", rules="riichi", **seats), "Confirm")
    moderator, before = club.moderator(), club.points
    page = await moderator.choose(await moderator.slash("history"), "Game 1")
    assert (
        "before uma" in (await moderator.choose(page, "Final scores")).modal["components"][1]["description"]
    )
    await correct(moderator, 1, "Final scores", "a stick", 40000, 29000, 20000, 10000)
    assert club.points == {"Ann": before["Ann"] + 1000, "Bo": before["Bo"] - 1000}


async def test_voiding_a_hand_takes_its_deposits_back_from_the_next_winner(club):
    pad, moderator = await open_pad(club, "riichi"), club.moderator()
    await club.ann.choose(pad, "Ann put down")
    await club.ann.choose(await club.ann.choose(pad, "Nobody won"), "Ann")
    await win(club.ann, pad, "Bo won", "Cy discarded", "mangan")
    await moderator.click(await club.ann.click(pad, "Finish"), "Confirm")
    await correct(moderator, 1, "Hand 1", "never happened")
    assert club.sql("SELECT sum(points) FROM totals WHERE NOT people_only") == [(0,)]
    assert club.points["Bo"] == 8300 + 35000


async def test_an_amendment_cannot_be_an_impossible_score(club):
    await play_one_hand(club)
    refusal = await correct(club.moderator(), 1, "Hand 1", "why not", 999999999, -999999999, "", "")
    assert "more than 12,288" in text(refusal) and club.points["Bo"] == 48
