"""Every length of time that a table keeps, in seconds."""

from typing import NamedTuple

from cogs.table.state import Pace


class Clock(NamedTuple):
    first_turn: int | None
    turn: int | None
    claim: int | None
    result: int


CLOCKS = {
    Pace.QUICK: Clock(30, 15, 8, result=20),
    Pace.NORMAL: Clock(45, 45, 20, result=45),
    Pace.RELAXED: Clock(None, None, None, result=300),
}
HOUR = 3600
IDLE_LOBBY = 15 * 60
IDLE_TABLE = 24 * HOUR
LEAST_WAIT = 60  # for those with reserved seats, who may have been kept out by a restart

COMPUTER_TURN = 1.0  # so that people can follow what happened
UNWATCHED_TURN = 0.02  # with nobody left to watch, only long enough to let other tables move
FALSE_PAUSE_SHARE = 0.3
USUAL_WAIT, WAIT_SPREAD = (
    3.0,
    0.9,
)  # the median and log-deviation of a claim's wait, until a table has its own
LONGEST_FALSE_PAUSE = 30  # where claims have no clock

MOMENT = 0.1
VOTE = 120
PAUSE = 5 * 60  # after which anyone at the table may resume
MEMBERS_CHECKED = 10 * 60  # Discord tells only a privileged bot when someone leaves a server

QUIET = 30  # a player silent for this long gets a new message, since an edit notifies nobody
LATE = 5  # a move typed this soon after its prompt lapsed was meant for that prompt
TOKEN_LIFE = 14 * 60  # an interaction can edit its message for 15 minutes
RETRY = 6  # before a failed commit is tried again
