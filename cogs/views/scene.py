"""All that a view of a running table is given. The hand reaches it only as one viewer knows it."""

from dataclasses import dataclass

from cogs.table.state import Person, TableState
from cogs.views.localizer import Localizer
from cogs.views.names import pictured_name
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.text import Text
from engine.tiles import Seat


@dataclass(frozen=True)
class Scene:
    state: TableState
    rules: RuleSet
    view: View
    lang: Localizer

    def owner(self, seat: Seat) -> Person | None:
        return self.state.players[self.view.position.seating[seat]]

    def name(self, seat: Seat) -> str | Text:
        return player_name(self.state, self.view.position.seating[seat])

    def pictured_name(self, seat: Seat) -> str | Text:
        owner = self.owner(seat)
        return pictured_name(owner.name, owner.pictured_as) if owner and owner.name else self.name(seat)


def player_name(state: TableState, player: int) -> str | Text:
    person = state.players[player]
    letter = "ABCD"[state.players[:player].count(None)]
    return person.name or Text("A former player") if person else Text("Computer {letter}", letter=letter)


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−") if points else "0"


def total(points: int) -> str:
    return signed(points).lstrip("+")
