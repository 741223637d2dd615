"""Tournaments through the real bot, online and with real tiles."""

import csv
from collections import Counter
from io import StringIO
from itertools import combinations

import discord
import pytest
from simcord.builders import ChannelHandle

from cogs.delivery import message_writer, replies
from cogs.delivery.render import render
from tests.cogs.test_data import delete_data, everything_in
from tests.cogs.test_ledger import correct, leaders
from tests.cogs.test_limits import check
from tests.cogs.test_record import pinged, win
from tests.support.club import Guest, alts, buttons, text
from tests.support.deals import SELF_DRAW


def tables_in(message):
    """Each table's names, from East, as the picture's description has them."""
    return [table.split(": ")[1].rstrip(". ").split(", ") for table in alts(message)[0].split("Table ")[1:]]


def places(club):
    return "; ".join(alts(club.find("standings")))


async def enter(guest, draw, table, *scores):
    form = await guest.click(draw, f"Table {table}: scores")
    return await guest.member.submit_modal(form, {str(n): str(score) for n, score in enumerate(scores)})


async def club_night(club, names="Li, Wu, Xu, Ma", **options):
    moderator = club.moderator()
    await moderator.slash("tournament create", name="Open", online=False, **options)
    await moderator.slash("tournament join", names=names)
    await moderator.slash("tournament next")
    return moderator, club.find("Open · round 1")


def thread_of(club, round_, table):
    [thread] = [
        c for c in club.env.backend.channels.values() if c.name == f"Open · round {round_} · table {table}"
    ][-1:]
    return ChannelHandle(club.env, club.guild, thread)


async def online_event(club, people, **options):
    moderator = club.moderator()
    await moderator.slash("tournament create", name="Open", online=True, **{"length": "hand"} | options)
    for guest in people:
        await guest.click(club.find("## Open"), "Join")
    await moderator.slash("tournament next")
    return moderator, {guest.name: guest for guest in people}


async def test_sixteen_people_play_four_rounds_online_across_restarts_with_one_command_a_round(club):
    moderator, people = await online_event(club, [Guest(club, f"P{n:02}") for n in range(16)])
    points, met = Counter(), Counter()
    for number in range(1, 5):
        for table, names in enumerate(tables_in(club.find(f"Open · round {number}")), 1):
            seated, [lobby] = [people[name] for name in names], thread_of(club, number, table).history()
            assert [guest.id for guest in seated] in pinged(club)
            club.deal(**SELF_DRAW)
            for guest in seated[::-1]:
                await guest.click(lobby, "Join (tiles come by DM)")
                if (number, table, guest) == (2, 2, seated[2]):
                    await club.restart()
            await seated[0].tap("discard 7z")
            if (number, table) == (3, 4):
                assert "no result yet: 4" in text(await moderator.slash("tournament next"))
                await club.restart()
            await seated[1].tap("win")
            points.update(dict(zip(names, (-16, 48, -16, -16), strict=True)))
            met.update(combinations(sorted(names), 2))
            assert f"{table} of 4 tables" in text(club.find("standings"))
        await moderator.slash("tournament next" if number < 4 else "tournament end")
    listed = [row.replace("−", "-").split()[1:] for row in places(club).split("; ")]
    assert {name: int(total) for name, total in listed} == points and max(met.values()) == 1
    assert len(list(filter(text, club.public))) == 6 and "final standings" in text(club.public[-1])
    assert await leaders(club) == ""


async def test_seats_are_reserved_and_a_no_show_gets_a_computer_after_the_wait(club):
    _, people = await online_event(club, club.guests[:4], ranked=True, pace="relaxed", wait=30)
    [names], thread = tables_in(club.find("round 1")), thread_of(club, 1, 1)
    [lobby], (east, south, west, north) = thread.history(), [people[name] for name in names]
    assert "reserved" in text(await club.ed.click(lobby, "Join (tiles come by DM)"))
    club.deal(**SELF_DRAW)
    for guest in (east, west, north):
        await guest.click(lobby, "Join (tiles come by DM)")
    for command in ("table start", "table end"):
        assert "Only a moderator" in text(await east.member.slash(thread, command))
    await club.wait(29 * 60)
    assert not east.moves
    await club.wait(61)
    await east.tap("discard 7z")
    assert places(club).endswith(f"4. {south.name} −16") and south.name not in await leaders(club)
    assert "Rematch" not in [button["label"] for message in thread.history() for button in buttons(message)]


async def test_a_time_limit_makes_the_hand_in_play_the_last(club):
    club.deal(**SELF_DRAW)
    _, people = await online_event(club, club.guests[:4], length="match", pace="relaxed", minutes=10)
    seated = [people[name] for name in tables_in(club.find("round 1"))[0]]
    for guest in seated:
        await guest.click(thread_of(club, 1, 1).history()[0], "Join (tiles come by DM)")
    await club.wait(601)
    await seated[0].tap("discard 7z")
    await seated[1].tap("win")
    assert "1 of 1 tables" in text(club.find("standings"))


@pytest.mark.parametrize("by", ["moderator", "time"])
async def test_computers_finish_a_hand_that_is_stalled(club, by):
    club.deal(**SELF_DRAW)
    moderator, people = await online_event(club, club.guests[:4], length="match", pace="relaxed", minutes=1)
    thread = thread_of(club, 1, 1)
    for guest in people.values():
        await guest.click(thread.history()[0], "Join (tiles come by DM)")
    if by == "time":
        await club.wait(20 * 60)
    else:
        assert "again" in text(await moderator.member.slash(thread, "table end"))
    assert "no result yet" in text(await moderator.slash("tournament next"))
    await (club.wait(61) if by == "time" else moderator.member.slash(thread, "table end"))
    assert "1 of 1 tables" in text(club.find("standings"))


async def test_tables_that_a_fault_left_unopened_open_at_the_next_start(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=403, code=50013, times=1)
    await online_event(club, club.guests)
    assert not club.env.bot.host.tables
    for _ in range(2):
        await club.restart()
    assert len(club.env.bot.host.tables) == 2 and len(list(filter(text, club.public))) == 2


async def test_eleven_people_play_three_rounds_with_real_tiles_and_one_leaves(club):
    names = f"<@{club.ann.id}><@{club.bo.id}> Cy, " + "、".join(f"Guest {n}" for n in range(8))
    moderator, _ = await club_night(club, names, rules="mcr")
    everyone, byes, earned = {"Ann", "Bo", "Cy", *(f"Guest {n}" for n in range(8))}, [], Counter()
    for number in (1, 2, 3):
        tables = tables_in(draw := club.find(f"Open · round {number}"))
        byes += everyone - {name for table in tables for name in table}
        for table, seated in enumerate(tables, 1):
            await enter(moderator, draw, table, 60, 20, 20, -100)
            earned.update(dict(zip(seated, (4, 1.5, 1.5, 0), strict=True)))
        if number == 1:
            await club.bo.click(club.find("Players: 11"), "Leave")
            everyone.remove("Bo")
            await club.restart()
        await moderator.slash("tournament next" if number < 3 else "tournament end")
    assert len(byes) == len(set(byes)) == 7
    files = (await club.ed.slash("tournament export")).response.attachments
    standings, games = [
        list(csv.DictReader(StringIO((await file.read()).decode("utf-8-sig")))) for file in files
    ]
    shown = {row["name"].strip("'").removesuffix(" (guest)"): float(row["table_points"]) for row in standings}
    assert +Counter(shown) == +earned and list(shown.values()) == sorted(shown.values(), reverse=True)
    again = await moderator.slash("import", file=("games.csv", await files[1].read()), rules="mcr")
    assert len(games) == 24 and "booked already (6)" in text(again)


async def test_players_enter_and_confirm_their_own_table_and_corrections_and_penalties_reach_the_standings(
    club,
):
    await club.moderator().slash("season start", name="League")
    moderator, draw = await club_night(club, "Ann, Bo, Cy, Di", rules="riichi", ranked=True)
    [[east, south, west, north]] = tables_in(draw)
    assert "Only this table's players" in text(await club.ed.click(draw, "Table 1: scores"))
    assert "must add up" in text(await enter(club.ann, draw, 1, 35000, 35000, 20000, 10100))
    pad = await enter(club.ann, draw, 1, 35000, 35000, 20000, 10000)
    assert "no result yet" in text(await moderator.slash("tournament next"))
    assert "already has that scorepad" in text(await enter(club.bo, draw, 1, 25000, 25000, 25000, 25000))
    await club.bo.click(pad, "Confirm")
    assert places(club).count("1. ") == places(club).count("+30,000") == 2 and not buttons(
        club.find("round 1")
    )

    await correct(moderator, 1, "Final scores", "misread", 36000, 34000, 20000, 10000)
    await moderator.slash("tournament penalty", player=east, points="40,000", reason="late")
    assert places(club) == f"1. {south} +14,000; 2. {east} +6,000; 3. {west} −20,000; 4. {north} −40,000"
    assert (await leaders(club, rules="riichi", season="League")).startswith(f"1. {east} +46,000")
    await moderator.slash("tournament penalty", player=f"@{east}", points="+40", reason="appeal")
    assert places(club).startswith(f"1. {east} +46,000")

    await correct(moderator, 1, "The whole game", "wrong table")
    pad = await club.cy.click(club.find("round 1"), "Scorepad")
    await win(club.cy, pad, f"{north} won", f"{east} discarded", "mangan")
    await club.di.click(await club.cy.click(pad, "Finish"), "Confirm")
    await moderator.slash("tournament end")
    assert places(club).startswith(f"1. {north} +43,000") and "to now" in text(
        await club.ed.slash("season list")
    )


async def test_a_round_can_be_drawn_again_or_left_behind_and_its_time_is_called(club):
    moderator, first = await club_night(club, minutes=30)
    await moderator.slash("tournament join", names="Ho, Ng, Lo, Yu")
    await moderator.slash("tournament next", again=True)
    draw = club.find("round 1")
    assert len(tables_in(draw)) == 2 and first.id not in [each.id for each in club.public]
    await enter(moderator, draw, 1, 3, -1, -1, -1)
    assert "cannot be drawn again" in text(await moderator.slash("tournament next", again=True))
    await club.wait(30 * 60 + 2)
    assert club.find("**Time is up.**")
    warning = await moderator.slash("tournament next", draw="final")
    await club.together(*[lambda: moderator.click(warning, "Go on without them")] * 2)
    assert club.find("round 2") and not [each for each in club.public if "round 3" in text(each)]
    await enter(moderator, club.find("Open · round 1"), 2, 6, -2, -2, -2)
    assert "+6; 2." in places(club)


async def test_only_moderators_run_one_and_only_the_servers_rules_count(club):
    moderator, _ = await club_night(club)
    for command, options in (
        ("create", {"name": "Mine", "online": False}),
        ("join", {"names": "Lo"}),
        ("leave", {"player": "Li"}),
        ("penalty", {"player": "Li", "points": "9", "reason": "spite"}),
        ("next", {}),
        ("end", {}),
    ):
        assert "permission" in text(await club.ann.slash(f"tournament {command}", **options))
    for options, why in (({}, "is running"), ({"ranked": True, "house": "limit=13"}, "own rules")):
        assert why in text(await moderator.slash("tournament create", name="Two", online=False, **options))


async def test_a_private_channels_tournament_stays_private(club):
    hall, hidden = club.channel, {club.ed.member: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("back-room", overwrites=hidden)
    await club_night(club)
    club.channel = hall
    for command in ("standings", "export", "join"):
        assert "no tournament" in text(await club.ed.slash(f"tournament {command}"))
    offered = await club.ed.member.autocomplete(hall, "record pad", "east", "Wu")
    assert "no guest called" in text(await club.ed.slash("stats", guest="Wu"))
    assert not offered and (await club.ann.slash("tournament standings")).ephemeral


async def test_deleting_ones_data_takes_one_out_of_a_tournament_for_good(club):
    moderator, draw = await club_night(club, "Ann, Bo, Cy, Di")
    assert "Tournaments that you entered: **1**" in text(await club.cy.slash("privacy"))
    await delete_data(club.cy)
    await enter(moderator, draw, 1, 3, -1, -1, -1)
    assert "A former player" in places(club) and club.find("Players: 3")
    assert str(club.cy.id) not in (kept := everything_in(club)) and "Cy" not in kept
    assert "only a moderator can add" in text(await club.cy.slash("tournament join"))
    await moderator.slash("tournament join", names="Ed")
    await moderator.slash("tournament end")
    assert places(club).split("; ")[-1].startswith("5. Ed")  # who never played


async def test_tables_of_three_with_real_tiles_and_online(club):
    moderator, draw = await club_night(club, "Li, Wu, Xu, Ma, Ho, Ng, Lo", players=3)
    assert list(map(len, tables_in(draw))) == [3, 3] and "Sitting out" in text(draw)
    for table in (1, 2):
        await enter(moderator, draw, table, 5 * table, -table, -4 * table)
    await moderator.slash("tournament end")
    assert places(club).startswith(f"1. {tables_in(draw)[1][0]} (guest) +10")
    await online_event(club, club.guests[:2], players=3)
    for guest in club.guests[:2]:
        await guest.click(thread_of(club, 1, 1).history()[0], "Join (tiles come by DM)")
    for guest in club.guests[:2]:
        await guest.slash("table leave")
    assert "Computer" in tables_in(club.find("round 1"))[0] and places(club).count(";") == 1


async def test_the_largest_screens_fit_discords_limits(club, monkeypatch):
    def checked(screen, kept=None):
        check(screen)
        return render(screen, kept)

    for module in (replies, message_writer):
        monkeypatch.setattr(module, "render", checked)
    names = [f"{number:02}".ljust(32, "_") for number in range(43)]
    moderator, _ = await club_night(club, ",".join(names), rules="riichi", minutes=90)
    for name in names[:9]:
        await moderator.slash("tournament penalty", player=name, points="100,000", reason="late")
    await enter(moderator, club.public[1], 1, 40000, 30000, 20000, 10000)
    rows = [f"2025-01-01,{name},{(300, 1, -1, -300)[n % 4]}" for n, name in enumerate(names[:40])]
    sheet = "\n".join(["Date,Name,Score", *rows]).encode()
    await moderator.click(await moderator.slash("import", file=("a.csv", sheet), rules="riichi"), "Confirm")
    await moderator.slash("leaderboard", rules="riichi", live=True)
    assert len(alts(club.public[-1])) == 4 and len(alts(club.find("standings"))) == 3


async def test_a_tie_break_that_is_typed_in_any_language_stands(club):
    await club.moderator().slash(
        "tournament create", name="Open", online=False, rules="riichi", house="同点の順位=起家に近い順"
    )
    assert "tied-places" not in text(club.find("Open"))
