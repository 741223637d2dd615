"""Seasons, ratings, corrections, history, exports and privacy."""

import csv
import json
import sqlite3
import zlib
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest

from cogs.views.localizer import escape
from engine import records
from engine.records.follow import Mismatch
from tests.support.club import Guest, alts, open_club, parts, text
from tests.support.deals import QUIET, SELF_DRAW


async def play_one_hand(club, people=4, **options):
    """Bo self-draws for 48."""
    club.deal(**SELF_DRAW)
    await club.start(people, length="hand", **options)
    await club.play("Ann discard 7z, Bo win")


async def record(club, by, confirmer, *entries):
    pending = await by.slash(
        "record scores", **dict(zip(("east", "south", "west", "north"), entries, strict=True))
    )
    return await confirmer.click(pending, "Confirm")


def at(guest, score=""):
    return f"<@{guest.id}> {score}"


async def leaders(club, **options):
    answer = await club.ed.slash("leaderboard", **options)
    return "".join(alts(answer))


async def correct(moderator, game, result, reason, *points):
    page = await moderator.choose(await moderator.slash("history"), f"Game {game} ")
    [menu] = [part for part in parts(page.response) if part.get("placeholder") == "Void or amend…"]
    [entry] = [entry for entry in menu["options"] if entry["label"] == result]
    form = await moderator.member.select(page.response, [entry["value"]], custom_id=menu["custom_id"])
    return await moderator.member.submit_modal(
        form, {str(n): str(v) for n, v in enumerate([reason, *points])}
    )


def assert_totals_equal_the_ledger(club):
    sums = "SELECT user_id, sum(points) FROM {} GROUP BY user_id"
    ledger = "ledger JOIN results ON results.id = result_id JOIN games ON games.id = game_id"
    assert club.sql(sums.format("totals WHERE NOT people_only")) == club.sql(
        sums.format(f"{ledger} WHERE ranked AND NOT void AND user_id")
    )
    assert club.sql("SELECT result_id FROM ledger GROUP BY result_id HAVING sum(points)") == []


async def test_a_club_runs_a_season(club):
    moderator, (ann, bo, cy, di, _) = club.moderator(), club.guests
    await moderator.slash("season start", name="Spring")
    await play_one_hand(club)
    await record(club, ann, bo, at(ann, 100), at(bo, "−40"), at(cy, -60), "Uncle Li 0")
    before = await leaders(club), await leaders(club, by="rating")
    assert before[0] == "1. Ann +84; 2. Bo +8; 3. Uncle Li (guest) 0; 4. Di −16; 5. Cy −76"

    await record(club, di, cy, at(di, "1,000"), at(cy, -1000), at(ann, 0), "uncle  li: 0")
    assert (await leaders(club, by="rating")) != before[1]
    assert "The whole game voided by Mod" in text(await correct(moderator, 3, "The whole game", "a *joke*"))
    assert (await leaders(club), await leaders(club, by="rating")) == before
    assert_totals_equal_the_ledger(club)

    assert "Won by Ann +84 (Hong Kong)" in text(await moderator.slash("season start", name="Summer"))
    assert await leaders(club) == ""
    await play_one_hand(club)
    assert (await leaders(club)).startswith("1. Bo +48") and await leaders(club, season="spring") == before[0]

    club.guild.remove_member(di.member)
    ratings = await leaders(club, season="all", by="rating")
    await cy.click(await cy.click(await cy.slash("privacy"), "Delete…"), "Delete everything")
    assert await leaders(club, season="all") == "1. Ann +68; 2. Bo +56; 3. Uncle Li (guest) 0; 4. Di −32"
    remaining = {row.split(" ", 1)[1] for row in (await leaders(club, season="all", by="rating")).split("; ")}
    assert remaining == {row.split(" ", 1)[1] for row in ratings.split("; ") if "Cy" not in row}
    with closing(sqlite3.connect(club.path)) as connection:
        everything = "\n".join(connection.iterdump())
    assert str(cy.id) not in everything and "Cy" not in everything
    assert_totals_equal_the_ledger(club)


async def test_a_member_without_the_permission_is_refused_at_each_moderator_action(club):
    await play_one_hand(club)
    for command, options in (("season start", {"name": "Mine"}), ("season end", {})):
        assert "permission" in text(await club.ann.slash(command, **options))
    assert "Void" not in str(
        parts((await club.ann.choose(await club.ann.slash("history"), "Game 1")).response)
    )

    moderator = club.moderator()
    page = await moderator.choose(await moderator.slash("history"), "Game 1")
    form = await moderator.choose(page, "The whole game")
    club.env.backend.get_guild(club.guild.id).members[moderator.id].role_ids.clear()
    assert "permission" in text(await moderator.member.submit_modal(form, {"0": "because"}))
    assert "permission" in text(await moderator.choose(page, "The whole game"))
    assert club.points["Bo"] == 48


async def test_an_amendment_must_balance_and_keeps_the_old_result(club):
    await play_one_hand(club)
    moderator = club.moderator()
    assert "must add up to 0" in text(await correct(moderator, 1, "Hand 1", "miscounted", -32, 33, "", ""))
    page = text(await correct(moderator, 1, "Hand 1", "miscounted", -32, 32, "", ""))
    assert "~~Hand 1: Ann −16, Bo +48" in page and "Hand 1 amended by Mod" in page and "miscounted" in page
    await club.restart()
    assert await leaders(club) == "1. Bo +32; 2. Cy 0; 2. Di 0; 4. Ann −32"
    assert_totals_equal_the_ledger(club)


async def test_beating_computers_earns_points_but_no_rating_and_a_server_may_leave_them_out(club):
    club.deal(**SELF_DRAW)
    await club.start(1, length="hand")
    await club.play("Ann discard 7z")
    assert (await leaders(club), await leaders(club, by="rating")) == ("1. Ann −16", "")
    moderator = club.moderator()
    await moderator.choose(await moderator.slash("settings"), "Leaderboard: only")
    assert await leaders(club) == ""


async def test_only_tables_on_the_servers_own_rules_are_ranked_and_the_lobby_says_which(club):
    moderator = club.moderator()
    book = await moderator.click(await moderator.slash("settings"), "House rules for Hong Kong")
    await moderator.click(book, "Use by default")
    await play_one_hand(club, house="limit=13")
    assert club.find("**Unranked**: not this server's own rules")
    await play_one_hand(club, ranked=False)
    assert await leaders(club) == ""
    await play_one_hand(club)
    assert club.find("\nRanked\n") and (await leaders(club)).startswith("1. Bo +48")


async def test_rule_sets_are_kept_apart_and_today_is_the_last_day(club):
    await play_one_hand(club)
    assert await leaders(club, rules="riichi") == "" and await leaders(club, season="today")
    await club.wait(25 * 3600)
    assert await leaders(club, season="Today") == "" and await leaders(club)


async def test_the_leaderboard_pages_and_keeps_the_readers_own_row(club):
    moderator = club.moderator()
    for game in range(4):
        await record(
            club,
            moderator,
            moderator,
            *(f"G{game}{seat} {points}" for seat, points in enumerate((3, 2, 1))),
            at(club.ed, -6),
        )
    board = await club.ed.slash("leaderboard")
    assert alts(board)[0].endswith("13. Ed −24") and alts(board)[0].count(";") == 10
    assert alts(await club.ed.click(board, "Next"))[0].count(";") == 2


async def test_stats_has_the_rates_the_best_hand_and_a_chart(club):
    await play_one_hand(club)
    club.deal(**{**QUIET, "E": "123456789m5566z", "S": "258m258p258s1235z", "draws": "7z9p"})
    await club.start(length="hand")
    await club.play("Ann discard 7z, Bo discard 5z, Ann win")
    answer = await club.ann.slash("stats", player=club.bo.member)
    for figure in (
        "games: **2**",
        "place: **2.50**",
        "Won **50%**",
        "Self-drew **100%**",
        "Dealt in on **50%**",
        "All runs 平糊 ×1",
    ):
        assert figure in text(answer)
    assert "best +48, worst −48" in alts(answer)[0] and "Last tile: 4 of Bamboo" in alts(answer)[1]


async def test_history_replays_a_finished_match_from_any_seat_and_its_record_matches_the_seal(club):
    await play_one_hand(club)
    page = await club.ed.choose(await club.ed.slash("history"), "Game 1")
    [file] = (await club.ed.click(page, "Record")).response.attachments
    record_ = json.loads(await file.read())
    assert record_["hands"][0]["seal"] in text(club.board)
    record_["hands"][0]["wall"] = " ".join(reversed(record_["hands"][0]["wall"].split()))
    with pytest.raises(Mismatch, match="seal"):
        records.replay(json.dumps(record_).encode(), {})

    await club.ed.choose(page, "Hand 1")
    assert "Just drawn: Red Dragon" in alts(page)[1]
    await club.ed.choose(await club.ed.click(page, "+1"), "Seen from: South")
    assert "Just drawn: 4 of Bamboo" in alts(page)[1] and "Move 1 of 2" in text(page)


async def test_of_a_running_match_history_shows_only_results_and_another_server_sees_nothing(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    page = await club.ed.choose(await club.ed.slash("history"), "Game 1")
    assert "Bo +48" in text(page) and not {"Record", "Replay a hand"} & {
        p.get("label") or p.get("placeholder") for p in parts(page.response)
    }
    other = club.env.create_guild("other")
    assert "No games" in text(
        await other.add_member(club.bo.user).slash(other.create_text_channel("hall"), "history")
    )


AWKWARD = ["@everyone", "**x**", "=1+1", "陳大文", "🐈", "W" * 32]


async def test_awkward_names_are_safe_and_legible_in_messages_pictures_and_csv(club):
    moderator, guests = club.moderator(), [Guest(club, name) for name in AWKWARD]
    for four in (guests[:4], guests[2:]):
        await record(
            club,
            moderator,
            moderator,
            *(at(guest, points) for guest, points in zip(four, (3, 2, 1, -6), strict=True)),
        )
    said = text(await club.ann.slash("history"))
    assert "@\u200beveryone" in said and "\\*\\*x\\*\\*" in said
    listed = text(await club.ed.slash("leaderboard"))  # simcord lets a username be an emoji, so it is text
    assert all(escape(name) in listed for name in AWKWARD)

    for file in (await club.ann.slash("export")).response.attachments:
        data = await file.read()
        assert data.startswith(b"\xef\xbb\xbf")
        rows = list(csv.DictReader(StringIO(data.decode("utf-8-sig"))))
        assert {row["name"] for row in rows} == {"'@everyone", "'**x**", "'=1+1", "陳大文", "'🐈", "W" * 32}
        assert sum(int(row["points"]) for row in rows) == 0


async def test_privacy_shows_and_downloads_only_ones_own_data_and_waits_while_one_is_seated(club):
    await play_one_hand(club)
    page = await club.bo.slash("privacy")
    assert "Hands that you won: **1**" in text(page)
    data = await (await club.bo.click(page, "Download")).response.attachments[0].read()
    assert json.loads(data)["results"][0]["points"] == 48 and b"Ann" not in data
    await club.bo.user.slash("table open")
    assert "`/table leave` it" in text(
        await club.bo.click(await club.bo.click(page, "Delete…"), "Delete everything")
    )
    await club.bo.user.slash("table leave")
    await club.bo.click(page, "Delete everything")
    assert "**1**" not in text(page) and len(club.sql("SELECT * FROM tables")) == 1


async def test_a_database_from_the_first_schema_migrates_with_nothing_lost(tmp_path):
    path, old = tmp_path / "old.db", Path(__file__).with_name("first_schema.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(old)
        before = {
            t: connection.execute(f"SELECT * FROM {t}").fetchall() for t in ("results", "ledger", "members")
        }
        hands = connection.execute(
            finished_hands := "SELECT * FROM hands WHERE events IS NOT NULL"
        ).fetchall()
    async with open_club(path) as club:
        for table, rows in before.items():
            assert [row[: len(rows[0])] for row in club.sql(f"SELECT * FROM {table}")] == rows
        assert [(*row[:3], zlib.decompress(row[3]).decode()) for row in club.sql(finished_hands)] == hands
        assert_totals_equal_the_ledger(club)
        figures = (
            "SELECT name, points, hands, won, self_draws, dealt_in, place FROM totals NATURAL JOIN members"
            " WHERE NOT people_only"
        )
        assert sorted(club.sql(figures)) == [
            ("Ann", -16, 2, 0, 0, 0, 3),
            ("Bo", 80, 2, 1, 0, 0, 1),
            ("Cy", 48, 2, 1, 1, 0, 2),
            ("Di", -112, 2, 0, 0, 1, 4),
        ]
        assert len(club.sql("SELECT * FROM wins")) == 2
        assert len(list(tmp_path.glob("old.db.before-v*"))) == 1
        [(number,)] = club.sql("SELECT id FROM tables WHERE NOT archived")
        assert club.env.bot.host.by_id(number).table.asked == [0]
