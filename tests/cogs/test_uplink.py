"""Finding the line's speed, and keeping well within it."""

import math
from random import Random

import pytest

from cogs.delivery import load
from cogs.delivery.uplink import MBIT, Request
from cogs.views.panel import Thrift

PICTURE = 60_000


@pytest.fixture
def gauge(clock):
    gauge, chance = load.Load(), Random(1)

    def send(seconds, mbit, on_line, discord_takes=lambda chance: chance.uniform(0.1, 0.12)):
        """Requests at random moments, half of them with a picture, down one queue."""
        end, free_at = clock.now + seconds, 0
        while clock.now < end:
            clock.now += chance.expovariate(2 * mbit * MBIT / PICTURE)
            size = chance.choice([0, PICTURE])
            free_at = max(free_at, clock.now) + size / (on_line * MBIT)
            gauge.uplink.note(Request(clock.now, size, free_at - clock.now + discord_takes(chance)))

    gauge.send = send
    return gauge


@pytest.mark.parametrize("line", [3, 10, 20, 40])
def test_the_speed_is_found_long_before_the_line_is_full(gauge, line):
    gauge.send(3000 / line, mbit=line * 0.4, on_line=line)
    assert gauge.uplink.speed / MBIT == pytest.approx(line, rel=0.2)


@pytest.mark.parametrize("mbit", [1, 10, 50])
def test_a_slow_and_uneven_discord_is_not_taken_for_a_slow_line(gauge, mbit):
    for usual in (0.1, 0.6, 0.2, 2) * 10:
        gauge.send(
            100 / mbit, mbit, math.inf, lambda chance, usual=usual: usual * chance.lognormvariate(0, 0.7)
        )
        assert gauge.strain == 0


def test_a_filling_line_costs_the_boards_then_new_tables_then_a_picture(gauge, clock):
    gauge.send(120, mbit=4, on_line=20)
    assert gauge.board_rest == 0
    gauge.send(60, mbit=8.5, on_line=20)
    assert gauge.board_rest > 0 and gauge.has_room(40)
    gauge.send(60, mbit=13, on_line=20)
    assert not gauge.has_room(40) and gauge.thrift is not Thrift.BARE
    gauge.send(60, mbit=18, on_line=20)
    assert gauge.thrift is Thrift.BARE
    clock.now += 30
    assert gauge.has_room(40)


def test_a_slow_line_has_room_for_fewer_tables_with_every_picture(gauge, clock):
    gauge.send(600, mbit=1.5, on_line=5)
    clock.now += 30
    thrifts = []
    for table in range(4):
        gauge.note_change(table)
        thrifts.append(gauge.thrift)
    assert thrifts[0] is Thrift.NONE and thrifts[-1] is Thrift.LEAN


def test_a_line_that_was_slow_for_a_while_is_forgiven(gauge):
    gauge.send(120, mbit=6, on_line=10)
    assert not gauge.has_room(20)
    gauge.send(120, mbit=6, on_line=1000)
    assert gauge.strain == 0


def test_a_speed_is_forgotten_once_the_line_has_long_been_idle(gauge, clock):
    gauge.send(600, mbit=1.5, on_line=3)
    assert gauge.uplink.speed < 4 * MBIT
    clock.now += 20 * 60
    assert gauge.uplink.speed == math.inf


def test_delays_that_follow_pictures_are_no_slow_line_if_the_pictures_are_quick(gauge, clock):
    """A new connection, or a route's limit, often holds up the request just after a burst."""
    chance = Random(2)
    for _ in range(2000):
        clock.now += chance.expovariate(2)
        for place, size in enumerate([0, PICTURE, PICTURE, 0]):
            held_up = 0.15 * (place == 3 and chance.random() < 0.6)
            gauge.uplink.note(Request(clock.now + place / 1000, size, chance.uniform(0.1, 0.12) + held_up))
        assert gauge.uplink.speed == math.inf
