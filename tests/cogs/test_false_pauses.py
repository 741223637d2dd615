"""Simulated tables of people, to see what the length of a wait gives away."""

from collections import defaultdict
from random import Random
from statistics import median
from typing import NamedTuple

import pytest

from cogs.table import table as tables
from cogs.table import timing
from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from engine.play.actions import KAN, PASS, WIN
from engine.players import PLAYERS
from tests.support.deals import QUIET
from tests.support.walls import Stacked, stack


class Wait(NamedTuple):
    ask: object
    asked: list  # the people who really had to decide
    answered_after: float
    seconds: float
    is_locked: bool


@pytest.fixture
def simulate(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(tables, "now", lambda: clock[0])

    def simulate(rules, people, hands, usual=3, away=(), chance=None):
        """People pass every claim, after a time like `usual`. Yields each question's wait."""
        state = TableState(1, 1, 1, "en-US", Setup(rules, {}, Length.MATCH, Pace.NORMAL, False, "easy"), 0, 0)
        state.queue = [Person(number, "P", "en-US", away=number in away) for number in range(1, people + 1)]
        table, habits = tables.Table(state, chance or Random(1), human_pace=True), Random(2)
        table.start()
        take_step = table.take_step
        for _ in range(hands):
            state.position = table.rules.first_position()
            table.next_hand()
            referee = table.referee
            while not referee.over:
                ask, began, asked, answered = referee.ask, clock[0], table.asked, 0
                is_locked = not ask.secret and ask.legal.keys() <= referee.hand.locks.keys()
                table.take_step = lambda ask=ask, referee=referee: step(ask, referee)

                def step(ask, referee):
                    take_step()
                    if referee.ask is not ask:
                        raise StopAsking

                try:
                    table.advance()
                    while True:
                        if table.asked:
                            answered = min(usual * habits.lognormvariate(0, 0.5), 20)
                            clock[0] = began + answered
                            for seat in asked:
                                if seat in referee.waiting:
                                    referee.answer(seat, _choice(table, seat, habits))
                        else:
                            clock[0] += table.step.delay
                            table.take_step()
                        table.advance()
                except StopAsking:
                    yield Wait(ask, asked, answered, clock[0] - began, is_locked)
        assert state.phase is Phase.PLAY

    return simulate


class StopAsking(Exception):
    """The table has gone on to its next question."""


def _choice(table, seat, chance):
    decision = table.referee.decision(seat)
    if PASS in decision.legal:
        return PASS
    if seat in table.referee.hand.locks:
        return next(move for move in decision.legal if move != WIN and move.verb != KAN)
    move = PLAYERS["normal"](table.rules, decision, chance)
    return decision.legal[-1] if move == WIN else move


def share(waits, condition):
    assert len(waits) >= 100
    return sum(map(condition, waits)) / len(waits)


def test_a_table_often_goes_on_waiting_after_the_only_claimant_has_passed(simulate):
    alone = [wait for wait in simulate("mcr", 4, 12) if wait.ask.secret and len(wait.asked) == 1]
    assert 0.08 < share(alone, lambda wait: wait.seconds > wait.answered_after + 0.01) < 0.25


@pytest.mark.parametrize("usual", [2, 10])
def test_false_pauses_are_as_long_as_the_tables_real_waits(simulate, usual):
    lengths = defaultdict(list)
    for wait in simulate("mcr", 4, 12, usual):
        if wait.ask.secret and wait.seconds:
            lengths[bool(wait.asked)].append(wait.answered_after or wait.seconds)
    assert min(map(len, lengths.values())) > 100
    assert 0.75 < median(lengths[False]) / median(lengths[True]) < 1.33
    assert max(lengths[False]) > 2 * usual


def test_they_go_on_while_one_of_two_people_is_away(simulate):
    waits = [wait for wait in simulate("mcr", 2, 12, away=[2]) if wait.ask.secret and not wait.asked]
    assert 0.15 < share(waits, lambda wait: wait.seconds > 0) < 0.3


def test_someone_alone_with_computers_is_never_kept_waiting(simulate):
    waits = [wait for wait in simulate("mcr", 1, 3) if wait.ask.secret and not wait.asked]
    assert share(waits, lambda wait: wait.seconds > 0) == 0


def test_a_riichi_hand_that_cannot_kan_often_seems_to_think(simulate):
    waits = [wait for wait in simulate("riichi", 4, 12) if wait.is_locked]
    assert min(wait.seconds for wait in waits) >= timing.COMPUTER_TURN - 1e-6
    forced = [wait for wait in waits if not wait.asked]
    assert 0.15 < share(forced, lambda wait: wait.seconds > timing.COMPUTER_TURN + 0.01) < 0.4


def test_pausing_the_table_does_not_run_a_false_pause_out(monkeypatch):
    monkeypatch.setattr(timing, "FALSE_PAUSE_SHARE", 1)
    monkeypatch.setattr(tables, "now", lambda: time)
    state, time = TableState(1, 1, 1, "en-US", Setup("hong-kong", {}, Length.HAND, Pace.NORMAL), 0, 0), 0
    state.queue = [Person(number, "P", "en-US") for number in (1, 2)]
    table = tables.Table(state, chance := Stacked(), human_pace=True)
    chance.walls.append(stack(table.rules, **QUIET))
    table.start()
    table.referee.answer(0, table.referee.decision(0).fallback)
    table.advance()
    delay = table.step.delay
    table.pause()
    table.advance()
    time += 60
    table.resume()
    table.advance()
    assert table.referee.ask.secret and table.step.delay == pytest.approx(delay)
