"""Every length of time that a table keeps, in seconds."""

from typing import NamedTuple

from cogs.table.state import Pace, Phase, TableState

HOUR = 3600
DAY = 24 * HOUR


class Clock(NamedTuple):
    first_turn: int | None
    turn: int | None
    claim: int | None
    result: int
    bank: int = 0  # for each hand. Claims never draw on it, or a later turn's length would tell of them.
    reminders: tuple[int, ...] = ()  # counted from a prompt's delivery
    lobby: int = 15 * 60


CLOCKS = {
    Pace.QUICK: Clock(30, 15, 8, result=20, bank=20),
    Pace.NORMAL: Clock(45, 45, 20, result=45, bank=30),
    Pace.RELAXED: Clock(None, None, HOUR, result=300, reminders=(20 * 60, 4 * HOUR, 12 * HOUR), lobby=DAY),
}
NO_CLOCK = Clock(None, None, None, result=HOUR, lobby=DAY)
IDLE_TABLE, WARNING = DAY, 3 * HOUR


def clock_of(state: TableState) -> Clock:
    """Alone at a relaxed table, a player keeps nobody waiting."""
    is_alone = len(state.owners + state.queue) < 2
    return NO_CLOCK if is_alone and state.setup.pace is Pace.RELAXED else CLOCKS[state.setup.pace]


def idle_at(state: TableState) -> float:
    return state.active_at + (clock_of(state).lobby if state.phase is Phase.LOBBY else IDLE_TABLE)


COMPUTER_TURN = 1.0  # so that people can follow what happened
UNWATCHED_TURN = 0.02  # with nobody left to watch, only long enough to let other tables move
FALSE_PAUSE_SHARE = 0.3
# The median and log-deviation of a claim's wait, until a table has its own.
USUAL_WAIT, WAIT_SPREAD = 3.0, 0.9
LONGEST_FALSE_PAUSE = 30

LEAST_WAIT = 60  # for those with reserved seats, who may have been kept out by a restart
GRACE = 20 * 60  # past a time limit, for the last hand
MOMENT = 0.1
VOTE = 120
BETWEEN_CALLS = 30 * 60  # for players, in one server
PAUSE = 5 * 60  # after which anyone at the table may resume
MEMBERS_CHECKED = 10 * 60  # Discord tells only a privileged bot when someone leaves a server

QUIET = 30  # a player silent for this long gets a new message, since an edit notifies nobody
LATE = 5  # a move typed this soon after its prompt lapsed was meant for that prompt
TOKEN_LIFE = 14 * 60  # an interaction can edit its message for 15 minutes
RETRY = 6  # before a failed commit is tried again
