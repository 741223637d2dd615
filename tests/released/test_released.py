"""What the first release stored opens, whole, with today's code."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest

from cogs.store.database import MIGRATIONS
from cogs.store.tables import load_events
from engine import records
from engine.records import mjai, own
from engine.rules import RULE_SETS, rule_set
from engine.text import Refusal
from tests.cogs.test_ledger import assert_totals_equal_the_ledger
from tests.released.make import FIXTURE, last_step
from tests.support.club import Guest, alts, parts, text
from tests.support.walls import Script

KEPT = json.loads(gzip.decompress(FIXTURE.read_bytes()))
UNCHANGED = ("seasons", "results", "ledger", "wins", "corrections", "members", "settings")


def facts(pictures):
    """What a board and hands show, whatever the heading, the tiles' names and the order of the parts."""
    board, *rest = (
        re.sub(r"(\d) of | Honba: \d+\.", lambda m: f"{m[1]} " * bool(m[1]), alt) for alt in pictures
    )
    seats = re.split(r" (?=(?:East|South|West|North), )", board.partition("Tiles left")[2])
    hands = (alt.partition(". Tiles: ") for alt in rest)
    return sorted(seats), [(sorted(caption.split(" · ")), tiles) for caption, _, tiles in hands]


@pytest.fixture
async def upgraded(club):
    """The stored database, with its Discord ids changed to those of this simulated server."""
    guests = {guest.name: guest for guest in [*club.guests, club.moderator()]}
    club.people = {name: guests.get(name) or Guest(club, name) for name in KEPT["people"]}
    club.halls = {name: club.guild.create_text_channel(name) for name in KEPT["channels"]}
    ids = {KEPT["guild"]: club.guild.id} | {
        old: club.halls[name].id for name, old in KEPT["channels"].items()
    }
    for name, (user, dm) in KEPT["people"].items():
        ids |= {user: club.people[name].id, dm: club.people[name].user.dm_channel.id}
    dump = re.sub(r"\b\d{19}\b", lambda old: str(ids.get(int(old[0]), old[0])), KEPT["database"])
    club.path = club.path.with_name("released.db")
    with closing(sqlite3.connect(club.path)) as connection:
        connection.executescript(dump)
    club.before = {table: club.sql(f"SELECT * FROM {table}") for table in UNCHANGED}
    await club.restart()
    await club.wait(5)
    return club


async def test_points_seasons_corrections_and_settings_are_all_there(upgraded):
    club = upgraded
    for table, rows in club.before.items():
        assert rows and [row[: len(rows[0])] for row in club.sql(f"SELECT * FROM {table}")] == rows
    assert_totals_equal_the_ledger(club)
    for rules, leaders in KEPT["leaders"].items():
        assert alts(await club.ed.slash("leaderboard", rules=rules, season="Spring")) == leaders
    assert "miscounted" in text(await club.ed.choose(await club.ed.slash("history"), "Game 18 "))
    assert "Club night" in str(parts((await club.people["Mod"].slash("settings")).response))
    assert "Chinese Official" in text(await club.ann.user.slash("rules"))
    assert club.sql("SELECT id FROM tables WHERE json_extract(state, '$.hand_number') = 0") == []


async def test_every_game_is_replayed_to_the_same_end_without_playing_it_again(upgraded, monkeypatch):
    monkeypatch.setattr("engine.play.referee.Referee.__init__", None)
    for game, (_, end) in KEPT["replays"].items():
        assert facts((await last_step(upgraded, game))[1]) == facts(end)
    for table, number in upgraded.sql("SELECT table_id, number FROM hands WHERE events IS NOT NULL"):
        assert await load_events(upgraded.env.bot.database, table, number)


async def test_every_running_table_goes_on_from_the_same_decision_and_is_still_ranked(upgraded):
    for rules, before in KEPT["running"].items():
        guest = upgraded.people[f"At {rules}"]
        await guest.user.slash("hand")
        assert (set(guest.moves), facts(alts(guest.panel))) == (
            set(before["moves"]),
            facts(before["pictures"]),
        ), rules
        assert upgraded.env.bot.host.of_user(guest.id).state.ranked
        for move in list(guest.moves)[-1:]:
            await guest.tap(move)
            assert facts(alts(guest.panel)) != facts(before["pictures"])


async def test_every_open_scorepad_has_its_scores(upgraded):
    club, parsers = upgraded, upgraded.env.bot._connection.parsers
    deliver, carrier = parsers["INTERACTION_CREATE"], await club.ann.slash("rules")
    for rules, before in KEPT["pads"].items():
        # Its message is not in this simulated server, so another carries the tap.
        data = {"custom_id": before["undo"].replace("undo", "show"), "component_type": 2}
        parsers["INTERACTION_CREATE"] = lambda event, data=data: deliver(event | {"data": data})
        button = next(part for part in parts(carrier.response) if part["type"] == 2 and not part["disabled"])
        await club.ann.click(carrier, custom_id=button["custom_id"])
        assert re.findall(r"\*\*.*?\*\*", text(carrier)) == re.findall(r"\*\*.*?\*\*", before["text"]), rules


@pytest.mark.parametrize("name", KEPT["records"])
def test_a_released_record_still_agrees(name):
    assert records.replay(KEPT["records"][name].encode(), {})


@pytest.mark.parametrize("preset", ["ema", "wrc"])
def test_only_a_version_1_record_has_the_old_presets(preset):
    """The fixture's matches went below zero only in their last hand, so this one does in its first."""
    script = Script(
        "riichi", own.as_in_version_1({"preset": preset}), E="1m", S="19m19p19s1234567z", draws="5m"
    )
    hand = script.play("E discard 1m, S win").pass_all().hand
    new = own.record_match(
        script.rules, 2, [own.record_hand(script.referee)], script.rules.next_position(hand)
    )
    assert [records.replay(data, {}) for data in records.files(new).values()] == [1, 1]
    old = replace(new, version=1, house={"preset": preset})
    assert records.replay(own.write(old), {}) == records.replay(mjai.write(old), {}) == 1
    for data in records.files(replace(old, version=2)).values():
        with pytest.raises(Refusal, match="not over yet"):
            records.replay(data, {})


@pytest.mark.parametrize("change", [{"moves": ["S win"]}, {"payments": (1, -1, 0, 0)}])
def test_a_match_that_todays_rules_play_differently_still_has_its_own_record(change):
    old = msgspec.json.decode(KEPT["records"]["wrc.json"], type=own.MatchRecord)
    assert list(records.files(replace(old, hands=[replace(old.hands[0], **change)]))) == [".json"]


@pytest.mark.parametrize("house", [{"preset": "ema"}, {"preset": "wrc", "busting": "off"}, {"kiriage": "on"}])
def test_dealt_tables_and_open_pads_keep_their_presets_old_values(house):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("CREATE TABLE tables (state TEXT); CREATE TABLE scorepads (state TEXT)")
        for dealt in (1, 0):
            state = {"setup": {"house": house}, "hand_number": dealt}
            database.execute("INSERT INTO tables VALUES (?)", [json.dumps(state)])
        database.execute("INSERT INTO scorepads VALUES (?)", [json.dumps({"house": house})])
        database.executescript(next(MIGRATIONS.glob("0009_*")).read_text())
        table, lobby, pad = (
            json.loads(kept)
            for (kept,) in database.execute(
                "SELECT json_extract(state, '$.setup.house') FROM tables"
                " UNION ALL SELECT json_extract(state, '$.house') FROM scorepads"
            )
        )
    assert table == pad == own.as_in_version_1(house) and lobby == house
    assert rule_set("riichi", table).busting == ("busting" not in house)


def test_the_fixture_has_every_rule_set_that_was_released():
    assert len(KEPT["running"]) == 17 and KEPT["running"].keys() == KEPT["pads"].keys() <= RULE_SETS.keys()
