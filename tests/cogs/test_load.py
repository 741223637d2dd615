"""What a busy bot gives up, and when."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from cogs.hosting import load, post, timing
from cogs.store import meta
from cogs.views.panel import Thrift
from tests.support.club import open_club, text
from tests.support.deals import SELF_DRAW


@pytest.fixture
def gauge(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(load, "time", SimpleNamespace(monotonic=lambda: clock.now))
    gauge = load.Load()

    def run(seconds, tables, prompts_take):
        """Each table moves every two seconds."""
        for _ in range(seconds // 2):
            clock.now += 2
            for table in range(tables):
                gauge.note_change(table)
                gauge.note_prompt(prompts_take)

    gauge.run = run
    return gauge


@pytest.mark.parametrize("round_trip", [0.1, 0.6])
def test_slow_prompts_cost_the_boards_first_then_new_tables_and_both_come_back(gauge, round_trip):
    gauge.run(120, 50, round_trip)
    assert gauge.board_rest == 2 and gauge.has_room(50)
    gauge.run(8, 50, 2.2 * round_trip)
    assert gauge.board_rest > 3 and gauge.has_room(50)
    gauge.run(2, 50, 2.2 * round_trip)
    assert not gauge.has_room(50) and gauge.thrift is Thrift.LEAN
    gauge.run(10, 50, 2.2 * round_trip)
    assert gauge.thrift is Thrift.BARE
    gauge.run(200, 50, round_trip)
    assert gauge.board_rest == 2 and gauge.has_room(50)


def test_a_slower_discord_is_ignored_if_slight_and_soon_taken_as_usual_if_not(gauge):
    gauge.run(3600, 30, 0.1)
    gauge.run(60, 30, 0.16)
    assert gauge.strain == 0
    gauge.run(20 * 60, 30, 0.4)
    assert gauge.strain == 0


def test_a_bot_that_starts_overloaded_does_not_take_that_as_usual(gauge):
    gauge.run(30, 100, 3)
    assert not gauge.has_room(100)


async def test_a_resume_does_not_count_idle_tables_as_moving(club):
    await club.start(pace="relaxed")
    await club.wait(2 * load.ACTIVE_FOR)
    club.env.bot.dispatch("shard_resumed", 0)
    await club.env.settle()
    assert club.env.bot.host.services.load.active_tables == 0


def test_one_stall_is_no_overload(gauge):
    gauge.run(120, 20, 0.1)
    gauge.run(2, 20, 3)
    gauge.run(2, 20, 0.1)
    assert gauge.strain == 0


def test_a_slow_line_makes_even_a_few_tables_lean(gauge):
    gauge.run(120, 10, 0.1)
    assert not gauge.thrift
    gauge.run(20, 10, 1)
    assert gauge.thrift


def test_only_tables_that_are_moving_use_up_the_boards_share(gauge):
    gauge.run(10, 225, 0.1)
    assert not gauge.has_room(225)
    gauge.run(70, 5, 0.1)
    assert gauge.has_room(225) and not gauge.thrift and not gauge.has_room(load.MOST_TABLES)


async def test_on_a_full_line_a_prompt_keeps_its_board_and_shows_the_tiles_as_emojis(club, monkeypatch):
    club.deal(**SELF_DRAW)
    await club.start()
    monkeypatch.setattr(load.Load, "strain", 5)
    await club.play("Ann discard 7z")
    assert len(club.bo.panel.attachments) == 1 and "Your tiles: <:" in text(club.bo.panel)
    await club.play("Bo win")
    assert club.points["Bo"] == 48


async def test_pictures_that_nobody_waits_for_come_after_the_prompt_and_before_the_archiving(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(timing, "FALSE_PAUSE_SHARE", 0)
    async with open_club(tmp_path / "m.db", pauses=True) as club:
        club.deal(**SELF_DRAW)
        await club.start(length="hand")
        monkeypatch.setattr(timing, "STAGGER", 6)
        await club.play("Ann discard 7z")
        assert club.bo.moves and "Ann discarded" not in text(club.board)
        await club.play("Bo win")
        assert club.sql("SELECT archived FROM tables") == [(0,)]
        await club.wait(60)
        assert all("Final scores" in text(guest.panel) for guest in club.seated)
        assert club.sql("SELECT archived FROM tables") == [(1,)]


async def test_a_sent_message_needs_no_collector_and_a_closed_table_leaves_nothing(club, monkeypatch):
    render, views = post.render, []

    async def noted(screen):
        rendered = await render(screen)
        views.extend(map(weakref.ref, [rendered.view, *rendered.view.walk_children()]))
        return rendered

    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    table = weakref.ref(club.env.bot.host.tables[0])
    monkeypatch.setattr(post, "render", noted)
    gc.disable()
    try:
        await club.play("Ann discard 7z, Bo win")
        assert views and not any(view() for view in views)
    finally:
        gc.enable()
    gc.collect()
    assert table() is None


async def test_rows_that_arrive_together_are_stored_by_one_statement(club):
    database, statements = club.env.bot.database, []
    await database.connection.set_trace_callback(statements.append)
    await asyncio.gather(*(meta.keep_dm_channel(database, user, user + 100) for user in range(50)))
    assert len(statements) == 1
    assert club.sql("SELECT * FROM dm_channels") == [(user, user + 100) for user in range(50)]
