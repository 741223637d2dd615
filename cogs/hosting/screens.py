"""Which screens a table shows now, and to whom. This is where each viewer gets their own view."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cogs.table.prompts import Prompt
from cogs.table.state import Person, Phase, Preference
from cogs.table.table import Table, now
from cogs.views import lobby
from cogs.views.board import DrawnBoard, board, draw_board
from cogs.views.localizer import Localizer
from cogs.views.news import count_news
from cogs.views.panel import Question, panel
from cogs.views.result import result, standings
from cogs.views.scene import Scene
from cogs.views.screen import Screen
from engine.play.outlook import declared_waits
from engine.tiles import Seat, Tile

MOST_NEWS = 8  # lines under a board before it is drawn again, for someone who has had nothing to decide


class Private(NamedTuple):
    panel: Screen
    lang: Localizer
    summoned_in: Localizer | None  # the language in which the channel may ask them to open their panel
    may_summon: bool  # now is a moment that gives nothing away
    reminders: int = 0  # of this prompt
    is_openly_asked: bool = False  # everyone can see that the table waits for them


@dataclass(frozen=True)
class Screens:
    hand_number: int = 0
    public: dict[str, Screen] = field(default_factory=dict)  # the current one first
    private: dict[int, Private] = field(default_factory=dict)
    final: bool = False
    is_closing: bool = False  # for idleness, unless someone moves


class ScreenMaker:
    """It remembers the board that each viewer was last shown, as most moves change only the text under it."""

    def __init__(self, emojis: Mapping[Tile, str], picture_rest: float = 0) -> None:
        self._emojis, self._picture_rest = emojis, picture_rest
        self._boards: dict[Seat | None, DrawnBoard] = {}
        self._drawn_in: object = None  # the hand, and its phase
        self._drawn_for: dict[Seat | None, Prompt | None] = {}
        self._channel_drawn_at = 0.0
        self._public_events = 0
        self.channel_picture_due: float | None = None  # while it is behind the table

    def screens(self, table: Table, prompts: Mapping[int, Prompt]) -> Screens:
        state, private = table.state, {}
        if self._drawn_in != (state.hand_number, state.phase):
            self._drawn_in, self._boards = (state.hand_number, state.phase), {}
        public_lang = Localizer(state.locale, self._emojis)
        for person in state.owners + state.queue:
            if not person.name:  # they have deleted their data
                continue
            lang = Localizer(person.locale, self._emojis)
            can_summon = state.phase in (Phase.LOBBY, Phase.PLAY) and not (person.left or state.is_practice)
            shown = self._panel(table, person, prompt := prompts.get(person.id), lang)
            private[person.id] = Private(
                shown,
                lang,
                public_lang if can_summon else None,
                _may_summon(table, person),
                prompt.reminders if prompt else 0,
                bool(prompt and table.referee and not table.referee.ask.secret),
            )
        public = {} if state.is_practice else self._public(table, public_lang)
        return Screens(
            state.hand_number, public, private, state.phase is Phase.CLOSED, bool(state.closing_at)
        )

    def _public(self, table: Table, lang: Localizer) -> dict[str, Screen]:
        state, shown = table.state, {}
        if state.hand_number and state.phase is not Phase.PLAY:
            shown[f"result {state.hand_number}"] = _result(table, lang)
        if table.referee:
            scene = _scene(table, None, lang)
            shown[f"board {state.hand_number}"] = board(
                scene, self._channels_board(scene), table.referee.deal.seal
            )
        if state.hand_number <= 1:
            shown["lobby"] = lobby.lobby(state, table.rules, lang)
        return shown

    def _channels_board(self, scene: Scene) -> DrawnBoard:
        """Once rested it is redrawn with the next public move, or at a set time: never at a secret one."""
        has_moved, self._public_events = len(scene.view.events) != self._public_events, len(scene.view.events)
        drawn, rested_at = self._boards.get(None), self._channel_drawn_at + self._picture_rest
        latest = rested_at + self._picture_rest / 2
        if drawn and now() < (rested_at if has_moved else latest):
            self.channel_picture_due = latest
            return drawn
        self._boards[None] = fresh = draw_board(scene)
        self.channel_picture_due = None
        if not drawn or fresh.picture != drawn.picture:
            self._channel_drawn_at = now()
        return fresh

    def _panels_board(self, scene: Scene, prompt: Prompt | None) -> DrawnBoard:
        seat = scene.view.viewer
        drawn, is_new_decision = self._boards.get(seat), prompt and prompt is not self._drawn_for.get(seat)
        if not drawn or is_new_decision or count_news(scene, drawn.events) > MOST_NEWS:
            self._boards[seat], self._drawn_for[seat] = draw_board(scene, with_count=False), prompt
        return self._boards[seat]

    def _panel(self, table: Table, person: Person, prompt: Prompt | None, lang: Localizer) -> Screen:
        state, referee, seat = table.state, table.referee, table.seat_of(person.id)
        if state.hand_number and state.phase is not Phase.PLAY:
            return _result(table, lang)
        if person.left or state.phase is Phase.CLOSED:
            return lobby.farewell(lang)
        if seat is None or referee is None:
            return lobby.welcome(state, lang)
        scene, question = _scene(table, seat, lang), None
        shows_waits = Preference.HIDE_WAITS not in person.comforts
        if prompt:
            decision = referee.decision(seat)
            declared = declared_waits(referee.hand, decision.view, decision.legal if shows_waits else ())
            said = prompt.notice, prompt.opened, prompt.advice
            question = Question(prompt.key, decision, declared, prompt.deadline, prompt.bank, *said)
        waits = referee.waits(seat) if shows_waits else ()
        return panel(scene, self._panels_board(scene, prompt), question, referee.answered(seat), waits)


def _scene(table: Table, viewer: Seat | None, lang: Localizer) -> Scene:
    assert table.referee
    return Scene(table.state, table.rules, table.referee.view(viewer), lang)


def _result(table: Table, lang: Localizer) -> Screen:
    return (
        result(_scene(table, None, lang))
        if table.hand_is_finished
        else standings(table.state, table.rules, lang)
    )


def _may_summon(table: Table, person: Person) -> bool:
    """Only before the first discard or on their own turn, as everyone can see those coming."""
    seat = table.seat_of(person.id)
    if seat is None or table.referee is None:
        return True
    view = table.referee.view(None)
    return not any(other.river for other in view.seats) or (
        view.turn == seat and view.last_discarder != seat and not view.stage
    )
