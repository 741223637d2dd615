"""`/review`: whose it is, what it holds against them, and what it shows."""

from cogs.hosting import reviews
from cogs.hosting.services import Options
from tests.cogs.test_data import delete_data
from tests.support.club import BANK, alts, buttons, open_club, parts, read_aloud, text
from tests.support.deals import QUIET, SELF_DRAW

# Ann is ready for a flush with her first draw, and Bo wins with his.
SLIP = {
    **SELF_DRAW,
    "E": "1112345m567m99m2z",
    "S": "123p456p789s23s88p",
    "W": "369p369s1234z556z",
    "draws": "9m4s",
}
SLIP["N"] = "159p159s1234z567z"


async def slip(club, **options):
    club.deal(**SLIP)
    await club.start(**{"length": "hand"} | options)
    await club.play("Ann discard 4m, Bo win")


async def test_the_button_under_a_match_shows_its_tapper_their_mistake_as_they_saw_it(club):
    club.deal(**SLIP)
    await club.start(length="hand")
    seen = alts(club.ann.panel)
    await club.play("Ann discard 4m, Bo win")
    public = [text(message) for message in club.public]
    summary = await club.ann.click(club.find("Review"), "Review")
    assert "**0 of 1**" in text(summary) and "Discard 4 of Characters → **Discard South" in read_aloud(
        summary
    )
    moment = await club.ann.click(summary, "Show me why")
    assert alts(moment) == seen and "You are then ready" in text(moment)
    assert "Your review" in text(await club.ann.click(moment, "Done"))
    assert [text(message) for message in club.public] == public
    assert "**1 of 1**" in text(await club.bo.slash("review"))


async def test_nobody_can_review_a_seat_that_was_not_theirs_or_a_hand_in_play(club):
    club.deal(**SLIP)
    await club.start(length="hand")
    await club.play("Ann discard 4m")
    assert "no finished hand" in text(await club.ann.slash("review"))
    await club.play("Bo win")
    assert "no finished hand" in text(await club.ed.slash("review"))
    assert "your own seat" in text(await club.ed.click(club.find("Review"), "Review"))


async def test_a_running_match_is_reviewed_as_far_as_its_finished_hands(club):
    club.deal(**SLIP)
    club.deal(**QUIET)
    await club.start()
    await club.play("Ann discard 4m, Bo win")
    await club.wait(45)
    await club.play("Bo discard 1z")
    said = text(await club.bo.slash("review"))
    assert "**1 of 1**" in said and "still being played" in said


async def test_a_game_is_offered_in_its_own_server_and_in_a_dm_but_in_no_other(club):
    await slip(club)
    elsewhere = club.env.create_guild()
    channel, member = elsewhere.create_text_channel("hall"), elsewhere.add_member(club.ann.user)
    assert "no finished hand" in text(await member.slash(channel, "review"))
    assert "Clear mistakes: **1**" in text(await club.ann.user.slash("review"))


async def test_what_the_clock_chose_is_left_out_even_across_a_restart(club):
    club.deal(**SLIP)
    await club.start(length="hand")
    while club.ann.moves:
        await club.wait(BANK)
    await club.restart()
    await club.play("Bo win")
    said = text(await club.ann.slash("review"))
    assert "no decisions of your own" in said and "chose for you: 1" in said


async def test_what_a_stand_in_chose_is_left_out(club):
    club.deal(**SLIP)
    await club.start(length="hand")
    await club.ann.slash("table leave")
    await club.play("Bo win")
    assert "no decisions of your own" in text(await club.ann.slash("review"))


async def test_practice_is_reviewed_beside_other_games_until_its_player_deletes_their_data(club):
    await slip(club)
    club.deal(
        **{
            **SLIP,
            "S": QUIET["S"].replace("258m", "777z").replace("1234z", "14z67s"),
            "N": "",
            "W": "",
            "draws": "8m",
        }
    )
    await club.ann.user.slash("table open", length="hand")
    club.seated = [club.ann]
    await club.play_out()
    practice = await club.ann.user.slash("review")
    assert "Same as the coach" in text(practice)
    earlier = await club.ann.choose(practice, "Game 1")
    assert "**0 of 1**" in text(earlier) and "Practice" in str(parts(earlier.response))
    await delete_data(club.ann)
    assert "your own seat" in text(await club.ann.click(earlier, "Show me why"))
    assert "no finished hand" in text(await club.ann.user.slash("review"))


async def test_someone_who_has_deleted_their_data_has_no_name_in_others_reviews(club):
    await slip(club)
    summary = await club.ann.slash("review")
    await delete_data(club.cy)
    board = alts(await club.ann.click(summary, "Show me why"))[0]
    assert "A former player" in board and "Cy" not in board


async def test_a_hand_that_todays_rules_would_pay_otherwise_is_said_to_be_beyond_review(club):
    await slip(club)
    club.sql("UPDATE hands SET record = json_set(record, '$.payments', json('[1, -1, 0, 0]'))")
    answer = await club.ann.slash("review")
    assert "rules have changed" in text(answer) and not buttons(answer.response)


async def test_reviews_are_rate_limited(tmp_path):
    async with open_club(tmp_path / "club.db", Options(human_pace=False, rests=False)) as club:
        await slip(club)
        answers = [text(await club.ann.slash("review")) for _ in range(26)]
        assert "Your review" in answers[0] and "a lot at once" in answers[-1]


async def test_a_review_that_fails_says_so_and_can_be_asked_for_again(club, monkeypatch):
    await slip(club)
    with monkeypatch.context() as broken:
        broken.setattr(reviews, "review_hand", None)
        assert "went wrong" in text(await club.ann.click(club.find("Review"), "Review"))
    assert "Your review" in text(await club.ann.slash("review"))


async def test_an_avoidable_deal_in_is_counted_and_shown(club):
    club.deal("riichi", E="123m456p789s3499m", S="1258m258p369s123z", draws="1z5m")
    await club.start(rules="riichi", length="hand")
    await club.play("Ann riichi 1z")
    for guest in club.seated[1:]:
        if "pass" in guest.moves:
            await guest.tap("pass")
    await club.play("Bo discard 5m, Ann win")
    summary = await club.bo.slash("review")
    assert "Deal-ins: **1**, with **1**" in text(summary)
    said = text(await club.bo.click(summary, "Show me why"))
    assert "East has declared" in said and "East did win on it" in said
