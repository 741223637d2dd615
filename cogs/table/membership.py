"""People coming and going, and setting up a lobby. A refusal comes before any change."""

from dataclasses import replace

from cogs.table.state import RANKED_LEVEL, Ending, Person, Phase, TableState
from cogs.table.table import Table
from engine.rules import rule_set, with_seats
from engine.text import Refusal, Text

NOT_SEATED = Text("you are not at this table")


def join(table: Table, person: Person) -> None:
    state = table.state
    if state.is_practice and state.people:
        raise Refusal(Text("a practice table is for one person"))
    if state.phase is Phase.CLOSED:
        raise Refusal(Text("this table has closed"))
    if state.reserved and person.id not in state.reserved:
        raise Refusal(Text("these seats are reserved for a tournament's players"))
    if len(state.people) == table.rules.seat_count:
        raise Refusal(Text("every seat is taken; `/table open` starts another table"))
    person.arrival = max((other.arrival + 1 for other in state.people), default=0)
    if (number := state.player_number(person.id)) is not None:
        # The hand that they left is still theirs, with hints only if it had them.
        before = next(owner for owner in state.owners if owner.id == person.id)
        person.hints, person.pauses = before.hints, before.pauses
        state.players[number] = person
    elif state.ending:
        raise Refusal(Text("this table closes after the hand in play"))
    else:
        state.queue.append(person)


def leave(table: Table, user_id: int) -> None:
    state = table.state
    if not (person := state.person(user_id)):
        raise Refusal(NOT_SEATED)
    person.left = True
    state.queue = [waiting for waiting in state.queue if not waiting.left]
    for voters in state.votes.values():
        voters[:] = [voter for voter in voters if voter != user_id]
    if state.is_practice:
        table.close(Ending.REQUESTED)
    elif not state.people or (state.paused and not table.attentive):
        table.abandon()


def require_organiser(table: Table, moderator: bool) -> None:
    """Or those who came first could shut out the rest, and those ahead could stop."""
    if table.state.reserved and not moderator:
        raise Refusal(Text("only a moderator can start or end a tournament's table early"))


def set_house(table: Table, user_id: int, moderator: bool, house: dict[str, str], afresh: bool) -> None:
    state = _lobby_of_host(table, user_id, moderator)
    rules = rule_set(state.setup.rules, house if afresh else state.setup.house | house)
    if len(state.people) > rules.seat_count:
        raise Refusal(
            Text("those rules seat only {count}, so someone must leave first", count=rules.seat_count)
        )
    table.rules = rules
    state.setup, state.votes = replace(state.setup, house=table.rules.house), {}


def fit_to_people(table: Table, user_id: int, moderator: bool, count: int) -> None:
    """Changes to the form of its game that needs no computer, for the `count` people who were there."""
    state = _lobby_of_host(table, user_id, moderator)
    if len(state.people) != count or not (rules := with_seats(table.rules, count)):
        raise Refusal(Text("the table has just changed; look at it again"))
    table.rules, state.votes = rules, {}
    state.setup = replace(state.setup, rules=rules.id, house=rules.house, computers=RANKED_LEVEL)


def set_computers(table: Table, user_id: int, moderator: bool, level: str) -> None:
    state = _lobby_of_host(table, user_id, moderator)
    state.setup = replace(state.setup, computers=level)


def _lobby_of_host(table: Table, user_id: int, moderator: bool) -> TableState:
    state = table.state
    if state.phase is not Phase.LOBBY or state.reserved:
        raise Refusal(Text("a match keeps the rules that it started with"))
    if not moderator and user_id != state.people[0].id:
        raise Refusal(
            Text("only {host} or a moderator can change this table's rules", host=state.people[0].name)
        )
    return state


def switch_hints(table: Table, user_id: int) -> None:
    if not (person := table.state.person(user_id)):
        raise Refusal(Text("take a seat first"))
    if table.state.phase is not Phase.LOBBY:
        raise Refusal(Text("hints are chosen before the deal, where everyone can see who has them"))
    person.hints = not person.hints
