"""How a case is written. A situation is a function from house rules to an outcome."""

from collections.abc import Callable
from typing import NamedTuple

from engine.rules import rule_set
from engine.scoring import Score
from engine.written.verdict import score_text
from tests.support.deals import position_at
from tests.support.walls import Script

ILLEGAL, NO_WIN = "not legal", "no win"
PINFU = "123m456p789s23s99p"  # waits on 1s and 4s
NO_YAKU = "111m456p789s23s99p"
OPEN = "456p789s23s99p (123m) +4s"


class Case(NamedTuple):
    option: str
    situation: Callable
    outcomes: dict  # by value; a key may be several values, with spaces between
    given: str = ""  # the other house rules that it takes for the option to matter

    def house(self, value):
        return {**dict(each.split("=") for each in self.given.split()), self.option: value}

    @property
    def by_value(self):
        return {value: outcome for values, outcome in self.outcomes.items() for value in values.split()}


def at(passes=0, streak=0, scores=(25000,) * 4):
    return position_at(scores=scores, passes=passes, streak=streak)


def scored(hand, look=lambda score: score.value):
    def situation(house):
        outcome = score_text(rule_set("riichi", house), hand).outcome
        return look(outcome) if isinstance(outcome, Score) else NO_WIN

    return situation


def paid(hand):
    return scored(hand, lambda score: score.payments)


def gained(hand):
    return scored(hand, lambda score: max(score.payments))


def ending(script):
    hand = script.pass_all().hand
    return "won" if hand.winners else hand.drawn_by.name if hand.drawn_by else "goes on"


def payments(script):
    return script.pass_all().hand.payments


def indicators(script):
    return script.pass_all().hand.indicators


def tiles_left(script):
    return script.pass_all().hand.wall.left


def played(moves, look=ending, **tiles):
    """Without red fives, so that any four fives can be named."""

    def situation(house):
        script = Script("riichi", {"red-fives": "0", **house}, **tiles)
        try:
            if moves:
                script.play(moves)
        except AssertionError as error:
            if "is not legal" not in str(error):
                raise
            return ILLEGAL
        return look(script)

    situation.script = lambda house: Script("riichi", {"red-fives": "0", **house}, **tiles)
    situation.moves = moves
    return situation
