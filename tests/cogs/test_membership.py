"""People coming and going."""

import discord
import pytest

from tests.support.club import parts, text
from tests.support.deals import QUIET, SELF_DRAW


async def test_the_lobby_shows_its_rules_and_refuses_bad_ones(club):
    assert "did you mean min-faan" in text(await club.ann.slash("table open", house="min-fan=1"))
    assert "above the limit" in text(await club.ann.slash("table open", house="min-faan=9 limit=8"))
    lobby = await club.ann.slash("table open", house="min-faan=1, limit=10", pace="quick")
    assert "House rules: min-faan=1\n" in text(lobby) and "Quick" in text(lobby)


async def test_a_person_has_one_seat_and_a_table_has_four(club):
    await club.start()
    assert "already have a seat" in text(await club.bo.slash("table open"))
    assert "already have a seat" in text(await club.bo.user.slash("table open"))
    assert "Every seat here is taken" in text(await club.ed.slash("table join"))


async def test_a_second_table_opens_in_a_thread(club):
    await club.ann.slash("table open")
    await club.bo.slash("table open")
    [thread] = club.channel.threads
    await club.bo.member.click(thread.last_message, label="Start")
    assert club.bo.moves


async def test_missing_permissions_are_named(club):
    overwrites = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("plain", overwrites=overwrites)
    assert "Attach Files" in text(await club.ann.member.slash(channel, "table open"))


async def test_a_latecomer_takes_a_computers_seat_at_the_next_deal(club):
    club.deal(**SELF_DRAW)
    await club.start(2)
    await club.cy.click(club.board, "Join (tiles come by DM)")
    assert "Joining at the next deal: Cy" in text(club.board)
    await club.play("Ann discard 7z, Bo win")
    assert "Cy" not in club.points
    await club.wait(45)
    assert "Your hand" not in text(club.board) and len(club.cy.panel.attachments) == 2


async def test_leaving_dodges_no_loss_and_later_hands_are_not_the_leavers(club):
    club.deal(**SELF_DRAW)
    club.deal(**SELF_DRAW)
    await club.start()
    assert "counts for you" in text(await club.di.slash("table leave"))
    assert not club.di.panel.attachments
    await club.play("Ann discard 7z, Bo win")
    await club.wait(45)
    await club.play("Bo discard 7z, Cy win")
    assert club.points == {"Ann": -32, "Bo": 32, "Cy": 32, "Di": -16}


async def test_a_leaver_who_comes_straight_back_has_the_same_hand(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.bo.slash("table leave")
    await club.bo.slash("table join")
    await club.play("Ann discard 7z, Bo win")
    assert club.points["Bo"] == 48


async def test_the_last_person_leaving_has_the_hand_finished_and_booked(club):
    club.deal(**SELF_DRAW)
    await club.start(1)
    await club.ann.slash("table leave")
    assert club.points == {"Ann": -16}
    assert "Hong Kong" in text(await club.bo.slash("table open")) and not club.channel.threads


async def test_an_end_waits_for_the_hand_even_for_someone_alone(club):
    club.deal(**SELF_DRAW)
    await club.start(1)
    assert "after this hand" in text(await club.ann.slash("table end"))
    await club.play("Ann discard 7z")
    assert club.points == {"Ann": -16} and club.find("The table has ended")


@pytest.mark.parametrize(("people", "ranked"), [(4, True), (3, False)])
async def test_everyone_agreeing_voids_the_hand(club, people, ranked):
    club.deal(**SELF_DRAW)
    await club.start(people, ranked=ranked)
    assert "vote is counted" in text(await club.bo.slash("table end"))
    said = [text(await guest.slash("table end")) for guest in club.seated if guest is not club.bo]
    assert "after this hand" in said[-2]
    assert club.find("does not count") and club.points == {} and not club.ann.moves


async def test_only_a_moderator_who_is_not_playing_can_void_alone(club):
    club.deal(**SELF_DRAW)
    playing, watching = club.moderator(), club.moderator()
    await playing.slash("table open")
    await playing.slash("table start")
    assert "not at this table" in text(await club.ed.slash("table end"))
    assert "has not played" in text(await playing.slash("table end", void=True))
    await watching.slash("table end", void=True)
    assert club.find("does not count")


async def test_a_pause_stops_moves_and_clocks(club):
    club.deal(**QUIET)
    await club.start()
    await club.ann.slash("table pause")
    await club.wait(3600)
    assert "paused" in text(await club.ann.slash("discard", tile="1m")) and not club.ann.moves
    await club.ann.slash("table resume")
    await club.ann.slash("discard", tile="1m")
    assert club.bo.moves


async def test_the_next_in_line_becomes_host(club):
    club.deal(**QUIET)
    await club.start()
    await club.ann.slash("table leave")
    assert "It takes Bo" in text(await club.cy.slash("table pause"))
    assert "Paused" in text(await club.bo.slash("table pause"))


async def test_an_abandoned_lobby_frees_its_channel_and_seats(club):
    await club.ann.slash("table open")
    await club.wait(15 * 60)
    assert club.find("This lobby has closed")
    assert "Hong Kong" in text(await club.ann.slash("table open")) and not club.channel.threads


async def test_a_table_paused_for_a_day_is_finished_booked_and_freed(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.ann.slash("table pause")
    await club.wait(24 * 3600)
    assert club.find("Nobody was playing") and club.points["Bo"] == 48
    assert "Hong Kong" in text(await club.bo.slash("table open")) and not club.channel.threads


async def test_when_everyone_is_away_computers_finish_the_hand_and_the_table_closes(club):
    club.deal(**QUIET)
    await club.start(1)
    for _ in range(10):
        await club.wait(45)
    assert club.find("Nobody was playing") and list(club.points) == ["Ann"]


async def test_a_rematch_keeps_the_rules_and_seats_whoever_taps(club):
    club.deal(**SELF_DRAW)
    await club.start(length="hand", house="limit=8")
    await club.play("Ann discard 7z, Bo win")
    await club.restart()
    await club.cy.click(club.cy.panel, "Rematch")
    await club.ann.click(club.find("Final scores"), "Rematch")
    lobby = text(club.find("Start"))
    assert "limit=8" in lobby and "1. **Cy**\n2. **Ann**" in lobby


async def test_pausing_and_then_leaving_an_absent_player_alone_dodges_no_loss(club):
    club.deal(**QUIET)
    await club.start(2)
    while "I'm back" not in str(parts(club.bo.panel)):
        await (club.ann.tap(list(club.ann.moves)[-1]) if club.ann.moves else club.wait(45))
    await club.ann.slash("table pause")
    await club.ann.slash("table leave")
    assert set(club.points) == {"Ann", "Bo"}


async def test_looking_at_a_hand_does_not_keep_a_stalled_table_open(club):
    await club.start(pace="relaxed")
    await club.wait(20 * 3600)
    await club.bo.slash("hand")
    await club.wait(4 * 3600)
    assert club.find("Nobody was playing")


async def test_a_command_in_the_parent_channel_moves_neither_table_and_points_to_the_senders_own(club):
    await club.start(2)
    moderator = club.moderator()
    await moderator.slash("table open")
    [thread] = club.channel.threads
    for command in ("start", "end"):
        assert f"<#{thread.id}>" in text(await moderator.slash(f"table {command}"))
    assert "closes after" not in text(club.board) and "starts the game" in text(thread.last_message)
    await moderator.user.slash("table end")
    assert "lobby has closed" in text(thread.last_message)
