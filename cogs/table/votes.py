"""What the people at a table decide together. A refusal comes before any change."""

from cogs.table import timing
from cogs.table.membership import NOT_SEATED, require_organiser
from cogs.table.state import Ending, Motion, Person, Phase, TableState
from cogs.table.table import Table, now
from engine.text import Refusal, Text

PAUSES_ALONE = 2  # that the host can call in a match, without a vote
COUNTED = Text("Your vote is counted, for two minutes. It takes most of the table.")


def ready(table: Table, user_id: int) -> None:
    if not table.state.person(user_id):
        raise Refusal(NOT_SEATED)
    if user_id not in (voters := table.state.votes.setdefault(Motion.READY, [])):
        voters.append(user_id)


def start(table: Table, user_id: int, moderator: bool) -> Text:
    if table.state.phase is Phase.RESULT:
        ready(table, user_id)
        return Text("You are ready for the next hand.")
    if table.state.phase is not Phase.LOBBY:
        raise Refusal(Text("play has already begun"))
    require_organiser(table, moderator)
    if not (_leads(table, user_id, moderator) or _vote(table, Motion.START, user_id)):
        return _counted(table)
    table.start()
    return Text("Dealing.")


def pause(table: Table, user_id: int, moderator: bool) -> Text:
    state = table.state
    if state.phase in (Phase.LOBBY, Phase.CLOSED):
        raise Refusal(Text("play has not begun"))
    if state.paused:
        raise Refusal(Text("the table is already paused"))
    if state.computers_finish:
        raise Refusal(Text("this table closes after the hand in play"))
    if not (_is_umpire(state, user_id, moderator) or _vote(table, Motion.PAUSE, user_id)):
        person = state.person(user_id)
        if not (person and _leads(table, user_id, moderator) and person.pauses < PAUSES_ALONE):
            return _counted(table) if _host(table).pauses < PAUSES_ALONE else COUNTED
        person.pauses += 1
    state.votes.pop(Motion.PAUSE, None)
    table.pause()
    return Text("Paused. `/table resume` goes on.")


def resume(table: Table, user_id: int, moderator: bool) -> Text:
    state = table.state
    if not state.paused:
        raise Refusal(Text("the table is not paused"))
    is_overdue = state.person(user_id) and now() >= state.paused_at + timing.PAUSE
    if not (is_overdue or _leads(table, user_id, moderator) or _vote(table, Motion.RESUME, user_id)):
        return _counted(table)
    table.resume()
    return Text("Play goes on.")


def end(table: Table, user_id: int, moderator: bool, void: bool) -> Text:
    state = table.state
    is_umpire = _is_umpire(state, user_id, moderator)
    if state.phase is Phase.CLOSED:
        raise Refusal(Text("this table has closed"))
    require_organiser(table, moderator)
    if void and not (is_umpire or state.is_practice):
        raise Refusal(Text("only a moderator who has not played in this match can void a hand"))
    if state.phase is Phase.LOBBY:
        if not (_leads(table, user_id, moderator) or _vote(table, Motion.END, user_id)):
            return _counted(table)
    elif not (is_umpire or _vote(table, Motion.END, user_id)):
        return COUNTED
    if state.phase is not Phase.PLAY or state.is_practice:
        table.close(Ending.REQUESTED)
        return Text("The table has ended.")
    # Computers have no vote, so voiding a ranked hand against them would be a way out of losing it.
    can_agree = len(state.owners) > 1 and (all([*state.players, *state.starters]) or not state.ranked)
    if void or (can_agree and all(owner.id in state.votes.get(Motion.END, ()) for owner in state.owners)):
        table.close(Ending.VOIDED)
        return Text("The table has ended, and the hand in play does not count.")
    if is_umpire and state.reserved and state.ending:
        table.finish_now()
        return Text("Computers are finishing the hand.")
    state.ending = Ending.REQUESTED
    if is_umpire and state.reserved:
        return Text(
            "The table closes after this hand. Use `/table end` again to have computers finish it now."
        )
    if can_agree:
        return Text("The table closes after this hand, or at once if every player uses `/table end`.")
    return Text("The table closes after this hand. `/table leave` lets a computer finish it.")


def lapse(table: Table) -> None:
    state = table.state
    state.votes = {
        motion: voters
        for motion, voters in state.votes.items()
        if motion is Motion.READY or (voters and now() < state.votes_lapse_at.get(motion, 0))
    }


def _is_umpire(state: TableState, user_id: int, moderator: bool) -> bool:
    """A moderator with a stake in the match has one vote, like anyone else."""
    return moderator and not state.involves(user_id)


def _leads(table: Table, user_id: int, moderator: bool) -> bool:
    return moderator or any(person.id == user_id for person in _present(table.state.people, [user_id])[:1])


def _present(people: list[Person], voters: list[int]) -> list[Person]:
    return [person for person in people if not person.away or person.id in voters]


def _vote(table: Table, motion: Motion, user_id: int) -> bool:
    """Whether most are now for it. Those yet to be dealt in have no say, or friends could pack a vote."""
    state = table.state
    if not (person := state.person(user_id)):
        raise Refusal(NOT_SEATED)
    dealt_in = [each for each in state.people if each not in state.queue] or state.people
    if person not in dealt_in:
        raise Refusal(Text("you have a vote once you have been dealt in"))
    lapse(table)
    if motion not in state.votes:
        state.votes[motion], state.votes_lapse_at[motion] = [], int(now()) + timing.VOTE
    if user_id not in (voters := state.votes[motion]):
        voters.append(user_id)
    return 2 * len(voters) > len(_present(dealt_in, voters))


def _host(table: Table) -> Person:
    return (table.attentive or table.state.people)[0]


def _counted(table: Table) -> Text:
    host = _host(table)
    return Text("Your vote is counted. It takes {host}, a moderator, or most of the table.", host=host.name)
