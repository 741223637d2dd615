"""What a busy bot gives up, and when."""

import asyncio
import gc
import sqlite3
import weakref

import pytest

from cogs.delivery import load, message_sync, post
from cogs.delivery.request_queue import Urgency
from cogs.store import meta
from cogs.table import timing
from cogs.views.panel import Thrift
from tests.support.club import open_club, text
from tests.support.deals import SELF_DRAW


@pytest.fixture
def gauge(clock):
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


async def test_the_spacing_of_pictures_does_not_show_who_may_claim(tmp_path, monkeypatch):
    monkeypatch.setattr(timing, "FALSE_PAUSE_SHARE", 1)
    monkeypatch.setattr(timing, "USUAL_WAIT", 10)
    monkeypatch.setattr(timing, "WAIT_SPREAD", 0)
    show, delays, seen = message_sync.MessageSync.show, {}, []

    def noted(self, screen, rest=0, delay=0):
        if screen != self.wanted:
            delays[self.post.name.split(" ", 1)[1]] = delay
        show(self, screen, rest, delay)

    monkeypatch.setattr(message_sync.MessageSync, "show", noted)
    for west, may_claim in (("19m369p369s12345z", False), ("33m369p369s12345z", True)):
        async with open_club(tmp_path / f"{west}.db", pauses=True) as club:
            club.deal(E="37m147p147s12345z", S="19m258p258s12345z", W=west, N="678m12p1199s6677z", draws="9p")
            await club.start()
            await club.play("Ann discard 3m")
            assert bool(club.cy.moves) == may_claim
            seen.append([delays[key] for key in ("board 1", f"dm {club.bo.id} 1", f"dm {club.di.id} 1")])
    assert seen[0] == seen[1] and all(seen[0])


async def test_a_dm_that_a_prompt_needs_is_opened_before_other_tables_welcomes(club, monkeypatch):
    services, opened = club.env.bot.host.services, []

    async def create_dm(user):
        opened.append(user.id)
        await asyncio.sleep(0.1)
        return user

    monkeypatch.setattr(club.env.bot, "create_dm", create_dm)
    welcomes = [services.dm_channel(user, lambda: Urgency.NEWS) for user in (1, 2, 3)]
    await asyncio.gather(*welcomes, services.dm_channel(3, lambda: Urgency.PROMPT))
    assert opened == [1, 3, 2]


async def test_a_dm_channel_that_cannot_be_read_from_the_file_is_asked_for_again(club, monkeypatch):
    async def unreadable(*_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(meta, "dm_channel", unreadable)
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    assert club.points["Bo"] == 48


async def test_a_message_that_must_be_posted_again_takes_a_turn_for_each_request(club, monkeypatch):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.bo.panel.delete()
    traffic, turns = club.env.bot.host.services.traffic, []
    submit = traffic.submit
    monkeypatch.setattr(traffic, "submit", lambda *entry: (turns.append(entry), submit(*entry)))
    before = len(club.env.http_requests)
    await club.play("Ann discard 7z")
    limited = [each for each in club.env.http_requests[before:] if each.path.startswith("/channels")]
    assert club.bo.moves and "POST" in [each.method for each in limited] and len(turns) == len(limited)


async def test_a_sent_message_and_a_closed_table_need_no_collector(club, monkeypatch):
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
        assert table() is None
    finally:
        gc.enable()


async def test_rows_that_arrive_together_are_stored_by_one_statement(club):
    database, statements = club.env.bot.database, []
    await database.connection.set_trace_callback(statements.append)
    await asyncio.gather(*(meta.keep_dm_channel(database, user, user + 100) for user in range(50)))
    assert len(statements) == 1
    assert club.sql("SELECT * FROM dm_channels") == [(user, user + 100) for user in range(50)]


@pytest.mark.parametrize(("command", "is_deferred"), [("record pad", False), ("table open", True)])
async def test_a_commands_request_waits_for_room_and_passes_prompts_only_if_its_answer_is_due(
    club, monkeypatch, command, is_deferred
):
    await club.ann.slash("table open")  # so that the next table needs a thread
    traffic, http, order = club.env.bot.host.services.traffic, club.env.bot.http, []
    request = http.request

    async def noted(route, **options):
        if "/members/" in route.path or route.path.endswith("/threads"):
            order.append("command")
        return await request(route, **options)

    async def prompt():
        order.append("prompt")

    def make_room():
        order.append("room")
        traffic.turns = turns
        traffic.submit(lambda: Urgency.PROMPT, prompt)

    monkeypatch.setattr(http, "request", noted)
    turns, traffic.turns = traffic.turns, 0
    for _ in range(200):
        traffic.submit(lambda: Urgency.PROMPT, prompt)
    asyncio.get_running_loop().call_later(0.3, make_room)
    mentions = (f"<@{guest.id}>" for guest in club.guests[:4])
    seats = dict(zip(["east", "south", "west", "north"], mentions, strict=True))
    await club.bo.slash(command, **(seats if command == "record pad" else {}))
    assert order[:2] == ["room", "prompt" if is_deferred else "command"] and "command" in order
