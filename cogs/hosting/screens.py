"""Which screens a table shows now, and to whom. This is where each viewer gets their own view."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cogs.table.prompts import Prompt
from cogs.table.state import Motion, Person, Phase, Preference
from cogs.table.table import Table
from cogs.views import lobby
from cogs.views.board import board
from cogs.views.localizer import Localizer
from cogs.views.panel import Question, Thrift, panel
from cogs.views.result import result, standings
from cogs.views.scene import Scene
from cogs.views.screen import Screen
from engine.tiles import Seat, Tile


@dataclass(frozen=True)
class Private:
    """One person's screens."""

    panel: Screen
    lapsed: Screen  # replaces an ephemeral panel that can no longer be kept current
    parked: Screen  # stands in the DM while a busy bot keeps only the ephemeral panel current
    summons: Screen | None  # asks them, in the channel, to open their panel
    may_summon: bool  # now is a moment that gives nothing away


@dataclass(frozen=True)
class Screens:
    hand_number: int = 0
    public: dict[str, Screen] = field(default_factory=dict)  # the current one first
    private: dict[int, Private] = field(default_factory=dict)
    final: bool = False
    lean: bool = False


def screens(
    table: Table, prompts: Mapping[int, Prompt], emojis: Mapping[Tile, str], thrift: Thrift = Thrift.NONE
) -> Screens:
    state, lean = table.state, bool(thrift)
    public_lang = Localizer(state.locale, emojis)
    private = {}
    for person in state.owners + state.queue:
        if not person.name:  # they have deleted their data
            continue
        lang = Localizer(person.locale, emojis)
        can_summon = state.phase in (Phase.LOBBY, Phase.PLAY) and not (person.left or state.is_practice)
        private[person.id] = Private(
            _panel(table, person, prompts.get(person.id), lang, Thrift.NONE if state.is_practice else thrift),
            lobby.lapsed_panel(state, lang),
            lobby.parked_panel(state, lang),
            lobby.summons(state, person, public_lang) if can_summon else None,
            _may_summon(table, person),
        )
    public = {} if state.is_practice else _public(table, public_lang, lean)
    return Screens(state.hand_number, public, private, state.phase is Phase.CLOSED, lean)


def _scene(table: Table, viewer: Seat | None, lang: Localizer) -> Scene:
    assert table.referee
    return Scene(table.state, table.rules, table.referee.view(viewer), lang)


def _public(table: Table, lang: Localizer, lean: bool) -> dict[str, Screen]:
    state, shown = table.state, {}
    if state.hand_number and state.phase is not Phase.PLAY:
        shown[f"result {state.hand_number}"] = _result(table, lang, None, lean)
    if table.referee:
        shown[f"board {state.hand_number}"] = board(_scene(table, None, lang), table.referee.deal.seal)
    if state.hand_number <= 1:
        shown["lobby"] = lobby.lobby(state, table.rules, lang)
    return shown


def _result(table: Table, lang: Localizer, reader: int | None, lean: bool) -> Screen:
    state = table.state
    if lean:  # a reader sees only their own Ready, or each one would send five results again
        state = replace(
            state,
            votes=state.votes | {Motion.READY: [v for v in state.votes.get(Motion.READY, ()) if v == reader]},
        )
    if table.hand_is_finished:
        return result(replace(_scene(table, None, lang), state=state))
    return standings(state, table.rules, lang)


def _panel(table: Table, person: Person, prompt: Prompt | None, lang: Localizer, thrift: Thrift) -> Screen:
    state, referee, seat = table.state, table.referee, table.seat_of(person.id)
    if state.hand_number and state.phase is not Phase.PLAY:
        return _result(table, lang, person.id, bool(thrift))
    if person.left or state.phase is Phase.CLOSED:
        return lobby.farewell(lang)
    if seat is None or referee is None:
        return lobby.welcome(state, lang)
    waits = () if Preference.HIDE_WAITS in person.comforts else referee.waits(seat)
    question = None
    if prompt:
        question = Question(
            prompt.key, referee.decision(seat), prompt.deadline, prompt.notice, prompt.opened, prompt.advice
        )
    return panel(_scene(table, seat, lang), seat, question, referee.answered(seat), waits, thrift)


def _may_summon(table: Table, person: Person) -> bool:
    """Only before the first discard or on their own turn, as everyone can see those coming."""
    seat = table.seat_of(person.id)
    if seat is None or table.referee is None:
        return True
    view = table.referee.view(None)
    return not any(other.river for other in view.seats) or (
        view.turn == seat and view.last_discarder != seat and not view.stage
    )
