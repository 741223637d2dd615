"""`/import`, guests, and leaderboards that stay up."""

import json
import re
from pathlib import Path
from random import Random

import discord
import pytest
from openskill.models import PlackettLuce

from cogs.store import imports
from engine.text import Refusal, Text
from tests.cogs.test_data import delete_data, everything_in
from tests.cogs.test_ledger import assert_totals_equal_the_ledger, at, correct, leaders, play_one_hand, record
from tests.cogs.test_sheets import workbook
from tests.support.club import alts, buttons, text
from tests.support.deals import SELF_DRAW

CASES = Path(__file__).parents[1] / "cases" / "imports"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
TWO_GAMES = "Date,Ann,Bo,Li,Wu\n2025-03-14,30,-10,-5,-15\n2025-03-21,-8,20,-8,-4\n"


async def preview(moderator, sheet, **options):
    return await moderator.slash(
        "import", file=("games.csv", sheet.encode() if isinstance(sheet, str) else sheet), **options
    )


async def bring_in(moderator, sheet, **options):
    return await moderator.click(await preview(moderator, sheet, **options), "Confirm")


def games(club):
    return len(club.sql("SELECT * FROM games"))


async def test_every_sample_file_is_booked_or_refused_as_expected_and_then_undone(club):
    moderator = club.moderator()
    for name, wanted in EXPECTED.items():
        shown = await preview(moderator, (CASES / name).read_bytes(), rules=wanted["rules"])
        assert games(club) == 0
        if "refused" in wanted:
            assert any(words in text(shown) for words in wanted["refused"]) and not buttons(shown.response)
            continue
        assert f"**{wanted['games']}**\n{wanted['first_date']} to {wanted['last_date']}" in text(shown)
        await moderator.click(shown, "Confirm")
        listed = re.findall(r"\d\. (.*?) \(guest\) ([^;]+)", await leaders(club, rules=wanted["rules"]))
        assert {name: int(re.sub("−", "-", points).replace(",", "")) for name, points in listed} == wanted[
            "totals"
        ]
        await moderator.click(club.find("Imported by Mod"), "Undo this import")
    assert club.sql("SELECT name FROM members") == [("Mod",)] and not club.sql("SELECT * FROM totals")


async def test_names_are_matched_to_members_unless_the_moderator_says_otherwise(club):
    assert "permission" in text(await preview(club.ann, TWO_GAMES))
    shown = await preview(moderator := club.moderator(), TWO_GAMES)
    assert f"Ann → <@{club.ann.id}> **+22** (2)" in text(shown) and "Li (new guest) **−13**" in text(shown)
    await moderator.choose(shown, "Bo")
    await club.together(*[lambda: moderator.click(shown, "Confirm")] * 2)
    assert await leaders(club) == "1. Ann +22; 2. Bo (guest) +10; 3. Li (guest) −13; 4. Wu (guest) −19"
    assert "permission" in text(await club.ann.click(club.find("Imported by"), "Undo this import"))


async def test_a_file_that_has_grown_books_only_its_new_games_whatever_has_happened_to_the_old(club):
    await bring_in(moderator := club.moderator(), TWO_GAMES)
    assert "booked already (2)" in text(await preview(moderator, TWO_GAMES))
    await correct(moderator, 1, "The whole game", "never happened")
    assert "cannot be a mention" in text(await moderator.slash("guest rename", guest="Li", name="@everyone"))
    await moderator.slash("guest rename", guest="Li", name="Lee")
    await delete_data(club.bo)
    shown = await preview(moderator, TWO_GAMES + "2025-03-21,-8,20,-8,-4\n")
    assert "games: **1**" in text(shown) and "booked already: **2**" in text(shown)


async def test_a_game_that_two_files_have_outlasts_either_import(club):
    await bring_in(moderator := club.moderator(), TWO_GAMES)
    first, rows = club.find("Imported by"), [line.split(",") for line in TWO_GAMES.split()]
    shown = await preview(moderator, workbook(Old=rows[::2], New=[rows[0], ["2025-03-28", 1, 2, 3, -6]]))
    assert "each tab: New (1)" in text(shown)
    await moderator.click(shown, "Confirm")
    await moderator.click(first, "Undo this import")
    assert (await leaders(club)).startswith("1. Bo +22") and games(club) == 2
    await moderator.click(club.find("Imported by"), "Undo this import")
    assert games(club) == 0


async def test_the_same_scores_among_other_people_are_another_game(club):
    await bring_in(moderator := club.moderator(), TWO_GAMES)
    await moderator.slash("guest rename", guest="Li", name="Lee")
    assert "booked already (2)" in text(await preview(moderator, TWO_GAMES.replace("Ann", "ANN") + ",,,,"))
    assert "games: **2**" in text(await preview(moderator, TWO_GAMES.replace("Wu", "Ma")))
    seats = {"east": at(club.ann, -3), "south": at(club.bo, 3), "west": "Lee 0", "north": "Wu 0"}
    await club.bo.click(await club.ann.slash("record scores", date="2025/2/1", **seats), "Confirm")
    doubt = await preview(moderator, "Date,Ann,Bob,Lee,Wu\n2025-02-01,-3,3,0,0")
    assert "looks like game 3" in text(doubt) and not buttons(doubt.response)
    await delete_data(club.bo)
    assert club.sql("SELECT count(written_as) FROM ledger") == [(6,)]


async def test_games_imported_in_a_private_channel_stay_there(club):
    hall, hidden = club.channel, {club.ed.member: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("back-room", overwrites=hidden)
    await bring_in(club.moderator(), TWO_GAMES)
    club.channel = hall
    assert "Game 1" in text(await club.di.slash("history"))
    assert "Game 1" not in text(await club.ed.slash("history"))
    assert b"2025" not in await (await club.ed.slash("export")).response.attachments[1].read()


async def test_a_game_whose_scores_were_changed_in_the_file_is_pointed_out(club):
    await bring_in(moderator := club.moderator(), TWO_GAMES)
    assert "**Check row 3.**" in text(await preview(moderator, TWO_GAMES.replace("-8,20", "-9,21")))


async def test_the_bots_own_export_comes_back_the_same(club):
    moderator = club.moderator()
    await play_one_hand(club, ranked=False)
    club.deal(**SELF_DRAW)
    await club.start(1, length="hand")
    await club.play("Ann discard 7z")
    await record(club, club.ann, club.bo, at(club.ann, 3), at(club.bo, -9), "=Li 6", "Ann (guest) 0")
    await delete_data(club.di)

    async def export():
        return [await file.read() for file in (await moderator.slash("export")).response.attachments]

    before = await export()
    assert "booked already (3)" in text(await preview(moderator, before[1]))
    club.guild = club.env.create_guild("new home")
    club.channel, moderator = club.guild.create_text_channel("hall"), club.moderator()
    for guest in club.guests:
        club.guild.add_member(guest.user)
    await bring_in(moderator, before[1])
    assert [re.sub(rb"\n\d+,", b"", each) for each in await export()] == [
        re.sub(rb"\n\d+,", b"", each) for each in before
    ]


async def test_games_fall_into_their_seasons_even_one_that_is_started_afterwards(club):
    moderator = club.moderator()
    await moderator.slash("season start", name="Winter", date="2025-01-01")
    await bring_in(moderator, TWO_GAMES)
    await moderator.slash("season start", name="Spring", date="20 March 2025")
    assert (await leaders(club, season="Winter")).startswith("1. Ann +30")
    assert (await leaders(club)).startswith("1. Bo +20")
    seats = {"east": at(club.ann, -3), "south": at(club.bo, 3), "west": "Li 0", "north": "Wu 0"}
    pad = await club.ann.slash("record scores", date="2025/2/1", **seats)
    assert "played on 2025-02-01" in text(pad.response) and "has ended" in text(
        await club.bo.click(pad, "Confirm")
    )
    await moderator.click(pad, "Confirm")
    assert (await leaders(club, season="Winter")).startswith("1. Ann +27")
    await moderator.slash("season start", name="spring", date="2025-03-01")
    assert (await leaders(club, season="Winter")).startswith("1. Bo +3")
    assert re.findall(r"Game (\d)", text(await club.ed.slash("history"))) == ["2", "1", "3"]


async def test_ratings_after_imports_links_and_corrections_are_those_from_scratch(club):
    moderator, chance, model = club.moderator(), Random(3), PlackettLuce()
    history = {
        day: dict(zip(chance.sample(["Ann", "Bo", "Cy", "Li", "Wu"], 4), (9, 2, -4, -7), strict=True))
        for day in range(1, 13)
    }

    def sheet(days):
        return "Date,Name,Score\n" + "".join(
            f"2025-05-{d},{n},{p}\n" for d in days for n, p in history[d].items()
        )

    async def check(days, members):
        ratings = {}
        for day in sorted(days):
            order = [members[name] for name in history[day] if name in members]
            rated = (
                model.rate([[ratings.get(name) or model.rating()] for name in order])
                if len(order) > 1
                else []
            )
            ratings |= {name: rating for name, [rating] in zip(order, rated, strict=False)}
        shown = dict(row.split()[1:] for row in (await leaders(club, by="rating")).split("; "))
        assert shown == {name: str(round(1000 + 40 * each.ordinal())) for name, each in ratings.items()}
        assert_totals_equal_the_ledger(club)

    members, even, every = {name: name for name in ("Ann", "Bo", "Cy")}, range(2, 13, 2), range(1, 13)
    await bring_in(moderator, sheet(even))
    await check(even, members)
    await moderator.slash("guest link", guest="li", member=club.ed.member)
    await check(even, members | {"Li": "Ed"})
    await bring_in(moderator, sheet(every[::-1]))
    await check(every, members | {"Li": "Ed"})
    await correct(moderator, 6, "The whole game", "never happened")
    await check(every[:-1], members | {"Li": "Ed"})
    await moderator.click(club.find("Li is now"), "Undo")
    await moderator.click(await moderator.slash("guest remove", guest="Wu"), "Remove")
    await check(every[:-1], members)
    await moderator.click(club.find("Imported by"), "Undo this import")
    await check(even[:-1], members)


@pytest.mark.parametrize("fault", ["error", "crash"])
async def test_an_import_that_is_cut_short_leaves_nothing(club, monkeypatch, fault):
    async def fail_at_second(sql, guild_id, import_id, some, *more):
        if some[0].where.parameters["number"] == 3:
            raise Refusal(Text("the disk is full"))
        await book(sql, guild_id, import_id, some, *more)

    book = imports._book_some
    with monkeypatch.context() as patch:
        patch.setattr(imports, "RESULTS_AT_ONCE", 2 if fault == "crash" else 1)
        patch.setattr(imports, "_book_some", fail_at_second)
        done = await bring_in(club.moderator(), TWO_GAMES)
    if fault == "crash":
        club.sql("UPDATE imports SET whole = 0")
        await club.restart()
    else:
        assert "disk is full" in text(done)
    assert games(club) == 0 and not club.sql("SELECT * FROM members WHERE user_id < 0")


async def test_a_link_is_for_moderators_is_refused_for_opponents_and_is_deleted_with_its_member(club):
    await bring_in(moderator := club.moderator(), TWO_GAMES.replace("Li", "Uncle Li"))
    assert "permission" in text(await club.ed.slash("guest link", guest="Uncle Li", member=club.ed.member))
    assert "two people" in text(await moderator.slash("guest link", guest="Uncle Li", member=club.ann.member))
    assert "Uncle Li (guest) · Hong Kong" in text(await club.ann.slash("stats", guest="uncle li"))
    await moderator.slash("guest link", guest="Uncle Li", member=club.ed.member)
    await record(club, club.ann, club.bo, at(club.ann, -3), at(club.bo, 0), "Uncle Li 3", "Wu 0")
    assert "Ed −10" in await leaders(club) and "linked to you: **1**" in text(await club.ed.slash("privacy"))
    await delete_data(club.ed)
    await delete_data(moderator)
    assert not [
        trace for trace in ("Uncle", str(club.ed.id), str(moderator.id)) if trace in everything_in(club)
    ]


async def test_two_spellings_of_a_guest_are_joined_and_parted_even_under_a_link(club):
    await bring_in(
        moderator := club.moderator(), "Date,Ann,Bo,Li,Lee,Wu\n2025-03-14,3,-10,7,,0\n2025-03-15,3,-4,,1,0"
    )
    await moderator.slash("guest rename", guest="Lee", name="Li")
    await moderator.slash("guest link", guest="Li", member=club.ed.member)
    assert (await leaders(club)).startswith("1. Ed +8")
    for guest in ("Lee", "Li"):
        await moderator.slash("guest unlink", guest=guest)
    assert (await leaders(club)).startswith("1. Li (guest) +7; 2. Ann +6; 3. Lee (guest) +1")


async def test_record_suggests_names_and_asks_before_making_a_members_name_a_guest(club):
    await bring_in(club.moderator(), TWO_GAMES)

    async def offered(typed):
        return [
            each["value"]
            for each in await club.cy.member.autocomplete(club.channel, "record scores", "east", typed)
        ]

    assert await offered("l -32") == ["Li -32"] and await offered("@d") == [f"<@{club.di.id}>"]
    asked = await club.cy.slash("record scores", east="di 3", south="Ed 0", west="@Cy -3", north="Li 0")
    assert f"the member <@{club.di.id}>?" in text(asked)
    await club.cy.click(await club.cy.click(asked, "Yes, that member"), "No, a guest")
    await club.di.click(club.find("Ed (guest)"), "Confirm")
    assert club.points["Di"] == 3 and "Ed" not in club.points


async def test_record_takes_results_after_uma(club):
    seats = {"east": at(club.ann, "+52.3"), "south": at(club.bo, 7), "west": at(club.cy, -19.3)}
    assert "must add up to 0" in text(
        await club.ann.slash("record scores", rules="riichi", north=at(club.di, -41), **seats)
    )
    pad = await club.ann.slash("record scores", rules="riichi", north=at(club.di, -40), **seats)
    await club.bo.click(pad, "Confirm")
    assert club.points == {"Ann": 52300, "Bo": 7000, "Cy": -19300, "Di": -40000} and "after uma" in text(
        pad.response
    )


async def test_a_posted_leaderboard_keeps_itself_current_until_it_is_deleted(club):
    moderator = club.moderator()
    assert "permission" in text(await club.ann.slash("leaderboard", live=True))
    for _ in range(2):
        await moderator.slash("leaderboard", live=True)
    [posted] = club.public
    await bring_in(
        moderator,
        "Date,Name,Score\n" + "".join(f"2025-05-01,G{n},{(3, 2, 1, -6)[n % 4]}\n" for n in range(24)),
    )
    assert "; ".join(alts(club.public[0])).count("guest") == 24
    await club.restart()
    await play_one_hand(club)
    assert alts(club.public[0])[0].startswith("1. Bo +48") and club.public[0].id == posted.id
    await delete_data(club.bo)
    assert "Bo" not in str(alts(club.public[0]))
    await moderator.slash("season start", name="Spring")
    assert "Spring" in text(club.public[0]) and not alts(club.public[0])
    club.env.backend.delete_message(club.channel.id, posted.id)
    await club.env.settle()
    await play_one_hand(club)
    assert not [each for each in club.public if "keeps itself current" in text(each)]


async def test_games_for_three_are_recorded_imported_and_ranked_apart(club):
    moderator, seats = (
        club.moderator(),
        {"east": at(club.ann, 50), "south": at(club.bo, -20), "west": "Li -30"},
    )
    shown = await preview(moderator, TWO_GAMES + "2025-03-22,-7,1,6,")
    assert "ranked apart: row 4" in text(shown)
    await moderator.click(shown, "Confirm")
    await moderator.click(await club.ann.slash("record scores", **seats), "Confirm")
    assert "takes 4 players" in text(await club.ann.slash("record scores", rules="mcr", **seats))
    assert (await leaders(club)).startswith("1. Ann +22; 2. Bo +10")
    three = await club.ed.click(await club.ed.slash("leaderboard"), "3 players")
    assert alts(three) == ["1. Ann +43; 2. Bo −19; 3. Li (guest) −24"] and "Hong Kong for 3" in text(three)
    assert "2nd **0%** · 3rd **50%**" in text(figures := await club.ann.slash("stats", players=3))
    assert "4th" not in text(figures) and await leaders(club, by="rating") != await leaders(
        club, by="rating", players=3
    )
    pad = await club.ann.slash("record pad", east="Li", south="Wu", west="Xu")
    assert "West: Xu" in text(pad) and "North" not in text(pad)


async def test_three_players_at_riichi_played_sanma(club):
    moderator, sheet = club.moderator(), "Date,Ann,Bo,Li,Wu\n2025-03-14,40,30,20,10\n2025-03-14,50,35,20,"
    await bring_in(moderator, sheet, rules="riichi")
    assert "booked already (2)" in text(await preview(moderator, sheet, rules="riichi"))
    pad = await club.ann.slash(
        "record scores", rules="riichi", east="Ann (guest) 0", south="Li 5", west="Wu -5"
    )
    await moderator.click(pad, "Confirm")
    assert (await leaders(club, rules="riichi")).startswith("1. Ann +50,000; 2. Bo +10,000")
    assert (await leaders(club, rules="sanma")).startswith("1. Ann +45,000; 2. Ann (guest) 0")


async def test_what_may_be_running_totals_cannot_be_confirmed_until_it_is_said_to_be_games(club):
    sheet = "Date,Ann,Bo,Li,Wu\n2025-03-14,30,-10,-5,-15\n,22,10,-13,-19\n,46,2,-21,-27"
    asked = await preview(moderator := club.moderator(), sheet)
    assert "From row 2 on" in text(asked) and "Confirm" not in str(buttons(asked.response))
    assert "Nothing was imported" in text(await moderator.click(asked, "Yes: import nothing"))
    shown = await moderator.click(await preview(moderator, sheet), "No: they are single games")
    assert games(club) == 0
    await moderator.click(shown, "Confirm")
    assert games(club) == 3
