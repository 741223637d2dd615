"""`/quiz`: one position a day, one answer each, and the daily post."""

import json

from cogs.hosting import quizzes as hosting
from cogs.store import quizzes
from cogs.store.ledger import DAY
from engine.tiles import CODES
from tests.cogs.test_data import delete_data, everything_in
from tests.support.club import alts, buttons, parts, text


async def riichi_server(club):
    """Its quizzes are quick to find."""
    moderator = club.moderator()
    await moderator.choose(await moderator.slash("settings"), "Rules: Riichi")
    return moderator


async def latest(club):
    [(day,)] = club.sql("SELECT max(day) FROM quizzes")
    return await quizzes.load(club.env.bot.database, club.guild.id, day)


async def answer(club, guest, right, message=None):
    message = message or (await guest.slash("quiz")).response
    quiz = await latest(club)
    ids = [button["custom_id"] for button in buttons(message)]
    best = f":{CODES[quiz.puzzle.best]}"
    return await guest.click(message, custom_id=next(each for each in ids if each.endswith(best) == right))


def posts(club):
    return [message for message in club.public if "Quiz of the day" in text(message)]


async def test_a_server_keeps_one_position_for_a_day_whatever_changes(club, monkeypatch):
    moderator = await riichi_server(club)
    first = await club.ann.slash("quiz")
    assert "Riichi" in text(first) and first.response.ephemeral
    await moderator.choose(await moderator.slash("settings"), "Rules: Sichuan")
    await club.restart()
    with monkeypatch.context() as upgraded:
        upgraded.setattr(hosting, "find_puzzle", None)
        assert alts(await club.bo.slash("quiz")) == alts(first)
        assert "Right!" in text(said := await answer(club, club.bo, True)) and "<:" in text(said)
    await club.wait(DAY)
    assert "Sichuan" in text(await club.ann.slash("quiz"))


async def test_only_the_first_answer_counts_and_shows_how_others_chose(club):
    moderator = await riichi_server(club)
    await moderator.slash("quiz", daily=True)
    [post] = posts(club)
    assert "Not this time" in text(await answer(club, club.ann, False, post))
    assert "Not this time" in text(await answer(club, club.ann, True, post))
    await answer(club, club.bo, True, post)
    said = await answer(club, club.cy, True, post)
    assert said.response.ephemeral and " 2 ✅" in text(said) and "███ 1" in text(said)
    assert "Not this time" in text(await club.ann.slash("quiz"))
    assert parts(posts(club)[0]) == parts(post)


async def test_the_question_is_the_same_whichever_tile_is_best(club):
    await riichi_server(club)
    database = club.env.bot.database
    before = await club.ann.slash("quiz")
    quiz = await latest(club)
    reasons = dict(reversed(quiz.puzzle.reasons.items()))
    other = type(quiz.puzzle)(**vars(quiz.puzzle) | {"best": next(iter(reasons)), "reasons": reasons})
    club.sql("DELETE FROM quizzes")
    await quizzes.add(database, club.guild.id, quiz._replace(puzzle=other))
    after = await club.ann.slash("quiz")
    assert (text(after), alts(after), buttons(after.response)) == (
        text(before),
        alts(before),
        buttons(before.response),
    )


async def test_a_streak_is_of_days_running_with_the_right_answer(club):
    await riichi_server(club)
    for right, days, expected in (
        (True, 1, "1** · longest 1 · right 1 of 1"),
        (True, 2, "2** · longest 2 · right 2 of 2"),
        (True, 1, "1** · longest 2 · right 3 of 3"),
        (False, 0, "0** · longest 2 · right 3 of 4"),
    ):
        assert f"Streak: {expected}" in text(await answer(club, club.ann, right))
        await club.wait(days * DAY)


async def test_the_daily_post_comes_once_a_day_through_restarts_until_it_is_stopped(club):
    moderator = await riichi_server(club)
    assert "permission" in text(await club.ann.slash("quiz", daily=True)) and not posts(club)
    for _ in range(2):
        await moderator.slash("quiz", daily=True)
    await club.wait(3600)  # past its nonce
    await club.restart()
    [yesterday] = posts(club)
    await club.wait(DAY)
    assert len(posts(club)) == 2
    late = await club.ann.click(yesterday, custom_id=buttons(yesterday)[0]["custom_id"])
    assert "has closed" in text(late) and club.sql("SELECT * FROM quiz_answers") == []
    await moderator.slash("quiz", daily=False)
    await club.wait(DAY)
    assert len(posts(club)) == 2


async def test_a_post_that_meets_an_outage_is_tried_again(club):
    moderator = await riichi_server(club)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=1)
    await moderator.slash("quiz", daily=True)
    await club.wait(hosting.RETRY + 30)
    assert len(posts(club)) == 1


async def test_the_daily_post_stops_when_its_channel_goes(club, caplog):
    moderator = await riichi_server(club)
    await moderator.slash("quiz", daily=True)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=404, code=10003)
    await club.wait(DAY + 5)  # it went while the bot was not listening
    assert club.sql("SELECT * FROM quiz_posts") == []
    await moderator.slash("quiz", daily=True)
    await club.env.bot.get_channel(club.channel.id).delete()
    await club.env.settle()
    assert club.sql("SELECT * FROM quiz_posts") == [] and "ERROR" not in caplog.text


async def test_privacy_lists_answers_and_deletes_them(club):
    await riichi_server(club)
    await answer(club, club.ann, True)
    summary = await club.ann.slash("privacy")
    assert "answers to the quiz: **1**" in text(summary)
    download = await club.ann.click(summary, "Download")
    assert json.loads(await download.response.attachments[0].read())["quizzes"][0]["is_right"]
    await delete_data(club.ann)
    assert str(club.ann.id) not in everything_in(club)


async def test_deleting_ones_data_gives_no_second_answer_and_leaves_no_trace_after_that_day(club):
    moderator = await riichi_server(club)
    await moderator.slash("quiz", daily=True)
    [post] = posts(club)
    await answer(club, club.ann, False, post)
    for _ in range(2):
        await delete_data(club.ann)
        assert "before you deleted your data" in text(await answer(club, club.ann, True, post))
    await club.restart()
    assert "before you deleted your data" in text(await club.ann.slash("quiz"))
    assert str(club.ann.id) not in everything_in(club) and club.sql("SELECT * FROM quiz_answers") == []
    assert " 1 ✅" in text(await answer(club, club.bo, True, post))
    await club.wait(DAY + 5)
    await delete_data(club.bo)
    assert club.sql("SELECT * FROM spent_answers") == []
    assert "Streak: 1" in text(await answer(club, club.ann, True))
