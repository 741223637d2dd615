"""Games with real tiles."""

import threading

import discord
import pytest

from cogs.hosting.services import Options
from engine.records import scorepad
from tests.support.club import Guest, buttons, open_club, parts, text

DAY = 24 * 60 * 60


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
    await club.moderator().click(await club.ann.click(pad, "Finish"), "Confirm")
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
        ("Di -6.5", "whole number"),
        ("a -6", "different"),
        ("@Nobody -6", "pick the member"),
        ("<@1> -6", "not in this server"),
    ],
)
async def test_final_scores_are_checked(club, north, named):
    refusal = await club.ann.slash("record scores", east="A 1", south="B 2", west="C 3", north=north)
    assert refusal.ephemeral and named in text(refusal)


@pytest.mark.parametrize(
    ("rules", "typed", "why"),
    [
        ("riichi", "4000", "such win pays 4,000"),
        ("hong-kong", "64 faan", "looks like points"),
        ("hong-kong", "13 faan limit=13", "keeps the house rules"),
        ("riichi", "3 han 30 fu sticks=5", "keeps count of sticks"),
    ],
)
async def test_an_entry_cannot_be_impossible_or_change_the_game(club, rules, typed, why):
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
    async with open_club(tmp_path / "mahjong.db", Options()) as club:
        answers = [text(await open_pad(club)) for _ in range(8)]
        assert ["a lot at once" in answer for answer in answers] == [False] * 7 + [True]


def labels(pad):
    return [entry["label"] for part in parts(pad.response) for entry in part.get("options", ())]


async def enter_scores(club, *scores, rules="hong-kong"):
    players = [*(f"<@{guest.id}>" for guest in club.guests[:3]), "Li"]
    entries = [f"{player} {score}" for player, score in zip(players, scores, strict=True)]
    return await club.ann.slash(
        "record scores", rules=rules, **dict(zip(("east", "south", "west", "north"), entries, strict=True))
    )


def pinged(club):
    """For each new message that may notify anyone, whom it both mentions and may notify."""
    sent = [each.json for each in club.env.http_requests if each.method == "POST" and each.json]
    allowed = [(body["allowed_mentions"], str(body)) for body in sent if "allowed_mentions" in body]
    assert not any(mentions.get("parse") or mentions.get("roles") for mentions, _ in allowed)
    return [
        [int(user) for user in mentions["users"] if f"<@{user}>" in body]
        for mentions, body in allowed
        if mentions.get("users")
    ]


async def test_a_riichi_pad_takes_aborts_and_nagashi_where_they_are_played(club):
    pad = await open_pad(club, "riichi")
    await club.ann.choose(await club.ann.choose(pad, "Abortive draw"), "Nine terminals")
    assert "Ann deals, streak 1" in text(pad) and "aborted: nine terminals" in text(pad)
    for step in ("Nagashi mangan", "Cy", "Nobody"):
        await club.ann.choose(pad, step)
    assert "Bo deals, streak 2" in text(pad) and "Cy **33,000**" in text(pad)
    assert "Ann **21,000**" in text(pad)
    assert not {"Abortive draw…", "Nagashi mangan…"} & set(labels(await open_pad(club)))


async def test_a_pad_says_when_a_score_below_zero_ends_the_match(club):
    pad = await open_pad(club, "riichi")
    await win(club.ann, pad, "Bo won", "Cy discarded", "yakuman")
    assert "the match ends here" in text(pad)


async def test_a_sichuan_hand_stays_open_across_a_kan(club):
    pad = await open_pad(club, "sichuan")
    await win(club.ann, pad, "Bo won", "Ann discarded", "1 fan")
    form = await club.ann.choose(pad, "Other payments")
    await club.ann.member.submit_modal(form, {"0": "-2", "2": "4", "3": "-2"})
    await win(club.ann, pad, "Cy also won", "Self-draw", "1 fan")
    await club.ann.choose(pad, "The last hand is over")
    assert "Bo **2**" in text(pad) and "Cy **10**" in text(pad) and "also won" not in str(labels(pad))


async def test_final_scores_show_the_last_stick(club):
    pad = await open_pad(club, "riichi")
    await club.ann.choose(pad, "Bo put down")
    await club.ann.choose(await club.ann.choose(pad, "Nobody won"), "Bo")
    await club.ann.click(pad, "Finish")
    assert "Bo **28,000**" in text(pad) and "1,000 in deposits" in text(pad)
    await club.moderator().click(pad, "Confirm")
    assert "Bo **28,000**" in text(pad) and club.points["Bo"] == 38000


async def test_recorded_scores_may_leave_sticks_on_the_table(club):
    for last in (14500, 16000, 5000):
        assert "must add up to 100000" in text(
            await enter_scores(club, 35000, 30000, 20000, last, rules="riichi")
        )
    pad = await enter_scores(club, 35000, 30000, 20000, 13000, rules="riichi")
    assert "Ann **37,000**" in text(pad.response)
    await club.moderator().click(pad, "Confirm")
    assert club.points == {"Ann": 47000, "Bo": 10000, "Cy": -20000}


async def test_an_ema_foul_is_charged_after_uma_and_follows_its_hand_through_corrections(club):
    pad, moderator = await open_pad(club, "riichi"), club.moderator()
    club.sql("UPDATE scorepads SET state = json_set(state, '$.house.preset', 'ema')")
    await club.ann.choose(pad, "False win by Bo")
    await win(club.ann, pad, "Bo won", "Cy discarded", "mangan")
    await win(club.ann, pad, "Ann won", "Cy discarded", "1 han 30 fu")
    assert "Bo **38,000**" in text(pad) and "Bo loses 20,000 after uma" in text(pad)
    await club.moderator().click(await club.ann.click(pad, "Finish"), "Confirm")
    assert club.points == {"Ann": 6000, "Bo": 3000, "Cy": -24000}
    for hand, bo in (("Hand 3", 3000), ("Hand 1", 23000)):
        page = await moderator.choose(await moderator.slash("history"), "Game 1")
        await moderator.member.submit_modal(await moderator.choose(page, hand), {"0": "never happened"})
        assert club.points["Bo"] == bo


async def test_an_entry_is_scored_once_off_the_loop_and_outside_the_lock(club, monkeypatch):
    score, seen = scorepad.score, []

    def watched(*details):
        seen.append(
            (threading.current_thread() is threading.main_thread(), club.env.bot.database._lock.locked())
        )
        return score(*details)

    scorepad._scored.cache_clear()
    monkeypatch.setattr(scorepad, "score", watched)
    pad = await open_pad(club)
    await win(club.ann, pad, "Bo won", "Cy discarded", "4 faan")
    await win(club.ann, pad, "Cy won", "Bo discarded", "5 faan")
    await club.bo.click(await club.ann.click(pad, "Finish"), "Confirm")
    assert seen == [(False, False)] * 2 and club.points["Cy"] == 32


async def test_of_two_entries_at_once_one_is_kept_and_the_other_is_told(club):
    pad = await open_pad(club)
    await club.ann.choose(pad, "Bo won")
    forms = [(guest, await guest.choose(pad, "Cy discarded")) for guest in (club.ann, club.bo)]
    answers = await club.together(
        *(lambda guest=guest, form=form: guest.member.submit_modal(form, {"0": "4"}) for guest, form in forms)
    )
    assert sorted("changed meanwhile" in text(answer) for answer in answers) == [False, True]
    assert club.sql("SELECT json_array_length(state, '$.notes') FROM scorepads") == [(1,)]


async def test_a_stored_entry_that_is_now_refused_can_be_undone(club):
    pad = await open_pad(club, "riichi")
    await win(club.ann, pad, "Bo won", "Cy discarded", "mangan")
    await club.ann.click(pad, "Finish")
    for note in ('{"kind":"payment","numbers":[999999999,-999999999,0,0]}', '{"kind":"draw"}'):
        club.sql("UPDATE scorepads SET state = json_insert(state, '$.notes[#]', json(?))", note)
    assert "more than 384,000" in text(await club.moderator().click(pad, "Confirm")) and club.points == {}
    await club.ann.click(pad, "Back")
    assert "Entry 2 of 3 is refused" in text(pad) and "Bo **33,000**" in text(pad)
    await club.ann.click(await club.ann.click(pad, "Undo"), "Undo")
    await club.moderator().click(await club.ann.click(pad, "Finish"), "Confirm")
    assert club.points["Bo"] == 43000


async def test_impossible_scores_are_refused(club):
    refusal = await enter_scores(club, 999999999, 0, -999999999, 0)
    assert "more than 12,288" in text(refusal) and club.public == []
    pad = await open_pad(club)
    form = await club.ann.choose(pad, "Other payments")
    assert "more than 12,288" in text(await club.ann.member.submit_modal(form, {"0": "12289", "2": "-12289"}))
    assert "Ann **0**" in text(pad)


async def test_everyone_named_is_notified_and_nobody_else(club):
    await enter_scores(club, 10, 10, -20, 0)
    assert pinged(club) == [[club.bo.id, club.cy.id]]
    pad = await open_pad(club)
    await club.bo.click(await club.ann.choose(pad, "Nobody won"), "Finish")
    assert pinged(club)[1:] == [[club.ann.id, club.cy.id]]


async def test_a_game_cannot_be_recorded_out_of_a_players_sight(club):
    hidden = {club.cy.member: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("back-room", overwrites=hidden)
    assert "Cy cannot see this channel" in text(await enter_scores(club, 10, 10, -20, 0))


async def test_disputed_scores_take_a_moderator_who_did_not_play(club):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    club.bo, moderator = Guest(club, "Flo", [role]), club.moderator()
    pad = await open_pad(club)
    await win(club.ann, pad, "Ann won", "Cy discarded", "4 faan")
    await club.ann.click(pad, "Finish")
    assert "players can dispute" in text(await moderator.click(pad, "Dispute"))
    await club.cy.click(pad, "Dispute")
    await club.ann.click(await club.ann.click(pad, "Back"), "Finish")
    assert "**Disputed** by Cy" in text(pad)
    for player in (club.bo, club.cy):
        assert "moderator who did not play" in text(await player.click(pad, "Confirm"))
    await moderator.click(pad, "Confirm")
    assert club.points == {"Ann": 64, "Cy": -64}


async def test_a_booked_game_can_be_disputed_in_public(club):
    pad = await enter_scores(club, 10, 10, -20, 0)
    await club.bo.click(pad, "Confirm")
    await club.restart()
    assert "players can dispute" in text(await club.ed.click(pad, "Dispute"))
    await club.cy.click(pad, "Dispute")
    assert "Cy disputes game 1" in text(club.public[-1]) and "/history" in text(club.public[-1])
    assert [button["label"] for button in buttons(pad.response)] == ["Dispute"]


@pytest.mark.parametrize("sweep", [open_pad, lambda club: club.restart()], ids=["new pad", "start"])
async def test_a_pad_is_deleted_30_days_after_its_last_change(club, sweep):
    def age(days):
        aged = "json_set(state, '$.touched_at', json_extract(state, '$.touched_at') - ?)"
        club.sql(f"UPDATE scorepads SET state = {aged}", days * DAY)

    abandoned, used = await open_pad(club), await open_pad(club)
    age(2)
    await club.ann.choose(used, "Nobody won")
    age(29)
    await sweep(club)
    assert "thrown away" in text(await club.ann.choose(abandoned, "Nobody won"))
    assert "streak 2" in text(await club.ann.choose(used, "Nobody won"))


async def test_a_name_that_pictures_cannot_show_is_kept_with_its_username_until_deleted(club):
    club.env.backend.get_guild(club.guild.id).members[club.cy.id].nick = "สมชาย"
    await club.bo.click(await enter_scores(club, 10, 10, -20, 0), "Confirm")
    assert club.sql("SELECT pictured_as FROM members WHERE user_id = ?", club.cy.id) == [("Cy",)]
    pad, cy = await enter_scores(club, 10, 10, -20, 0), club.cy
    await cy.click(pad, "Dispute")
    await cy.click(await cy.click(await cy.slash("privacy"), "Delete…"), "Delete everything")
    [(state,)] = club.sql("SELECT state FROM scorepads")
    assert not [trace for trace in (str(cy.id), "Cy", "สมชาย") if trace in state]
    assert "moderator who did not play" in text(await club.bo.click(pad, "Confirm"))
