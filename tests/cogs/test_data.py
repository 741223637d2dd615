"""What is kept about people, who can see it, and how their names are drawn."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from cogs.delivery import render
from cogs.store import standings
from engine.play.referee import Referee
from engine.players import PLAYERS
from engine.records.events import read_events, view_after, write_events
from engine.rules import RULE_SETS
from tests.cogs.test_ledger import assert_totals_equal_the_ledger, at, leaders, play_one_hand, record
from tests.support.club import Guest, alts, text
from tests.support.deals import SELF_DRAW
from tests.support.random_play import random_rules
from tests.support.walls import Stacked


def everything_in(club):
    with closing(sqlite3.connect(club.path)) as connection:
        return "\n".join(connection.iterdump())


async def delete_data(guest):
    return await guest.click(await guest.click(await guest.slash("privacy"), "Delete…"), "Delete everything")


async def test_data_deleted_while_ratings_are_worked_out_stays_deleted(club, monkeypatch):
    await play_one_hand(club)
    to_thread, bot = asyncio.to_thread, club.env.bot

    async def deleted_meanwhile(work, *details):
        await bot.host.forget_person(club.cy.id)
        return await to_thread(work, *details)

    monkeypatch.setattr(asyncio, "to_thread", deleted_meanwhile)
    assert len(await standings.by_rating(bot.database, standings.Scope(club.guild.id, "hong-kong"))) == 3
    assert str(club.cy.id) not in everything_in(club)


async def test_someone_who_has_left_a_running_table_can_delete_at_once_and_it_plays_on(club):
    club.deal(**SELF_DRAW)
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    await club.wait(45)
    assert "`/table leave` it" in text(await delete_data(club.di))
    await club.di.slash("table leave")
    await delete_data(club.di)
    assert "A former player" in alts(club.board)[0]
    await club.restart()
    await club.play("Bo discard 7z, Cy win")
    assert club.points == {"Ann": -32, "Bo": 32, "Cy": 32}
    assert str(club.di.id) not in (kept := everything_in(club)) and '"Di"' not in kept and "'Di'" not in kept
    assert_totals_equal_the_ledger(club)


async def test_a_private_channels_games_are_hidden_from_those_who_cannot_see_it(club):
    hall, insiders = club.channel, club.guild.create_role("insiders")
    allow, deny = (discord.PermissionOverwrite(view_channel=seen) for seen in (True, False))
    members = [guest.member for guest in club.guests[:4]]
    overwrites = {club.guild.default_role: deny, insiders: allow} | dict.fromkeys(members, allow)
    club.channel = club.guild.create_text_channel("back-room", overwrites=overwrites)
    club.env.backend.get_guild(club.guild.id).members[club.env.bot.user.id].role_ids.append(insiders.id)
    await play_one_hand(club)
    await record(club, club.ann, club.bo, at(club.ann, 3), at(club.bo, -3), "Li 0", "Wu 0")
    club.channel, insider = hall, Guest(club, "Flo", [insiders])
    for outsider in (club.ed, club.moderator()):
        assert "No games" in text(await outsider.slash("history"))
        assert b"Bo" not in await (await outsider.slash("export")).response.attachments[1].read()
    assert "Game 2" in text(listed := await insider.slash("history")) and "Game 1" in text(listed)
    club.env.backend.get_guild(club.guild.id).members[insider.id].role_ids.clear()
    assert "no such game" in text(await insider.choose(listed, "Game 1"))


async def test_a_lobby_that_came_to_nothing_is_not_kept(club):
    await club.ann.slash("table open")
    await club.wait(15 * 60)
    assert club.find("This lobby has closed") and club.sql("SELECT * FROM tables") == []


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_stored_events_give_each_seat_the_view_that_it_had(rules_id):
    chance = Stacked()
    for _ in range(3):
        rules = random_rules(rules_id, chance)
        referee = Referee(rules, rules.shuffle(rules.first_position(), chance))
        while not referee.over:
            for seat in referee.waiting[:1]:
                referee.answer(seat, PLAYERS["easy"](rules, referee.decision(seat), chance))
            referee.run_on()
        events = read_events(write_events(referee.hand.full_view.events))
        for viewer in rules.seats:
            had, stored = referee.view(viewer), view_after(events, referee.deal.position, viewer)
            for seat in (*had.seats, *stored.seats):
                seat.melds = list(map(str, seat.melds))
            unseen = {"events": None, "_followed": None}
            assert vars(stored) | unseen == vars(had) | unseen


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("髙橋", "髙橋"),
        ("𝓐𝓷𝓷 🐈", "Ann"),
        ("สมชาย", "user"),
        ("محمد", "user"),
        ("שרה", "user"),
        ("🐈", "user"),
    ],
)
async def test_a_picture_draws_the_name_or_else_the_username(club, monkeypatch, name, drawn):
    subjects, draw = [], render.drawn
    monkeypatch.setattr(render, "drawn", lambda some: subjects.extend(some) or draw(some))
    member = club.guild.add_member(club.env.create_user("user", global_name=name))
    for command in ("table open", "table start", "table leave"):
        await member.slash(club.channel, command)
    assert name in await leaders(club) and name in alts(club.board)[0]
    assert drawn in [seat.name for seat in subjects[0].seats] and subjects[-1].ranks[0].name == drawn


async def test_a_leaderboard_with_a_guest_whose_name_cannot_be_drawn_is_text(club):
    await record(club, club.ann, club.bo, at(club.ann, 3), at(club.bo, -3), "สมชาย 0", "Wu 0")
    assert "สมชาย (guest) **0**" in text(await club.ed.slash("leaderboard"))
