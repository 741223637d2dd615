"""A button for every legal move, and for the habits that spare a player some of them."""

from collections import Counter
from collections.abc import Iterable

from discord import ButtonStyle

from cogs.table.state import Habit, Preference
from cogs.views.scene import Scene
from cogs.views.screen import Button, Entry, Menu, Row, Tap, rows
from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action
from engine.play.referee import Decision
from engine.text import Text
from engine.tiles import CODES, in_order, tile_name

MOST_IN_ONE_TAP = 3  # a declaration with more ways to make it takes two taps
HABITS = {Habit.AUTO_WIN: Text("Auto win"), Habit.NO_CALLS: Text("No calls")}


def move_buttons(scene: Scene, key: str, decision: Decision, opened: str) -> list[Row | Menu]:
    """All but Win."""
    lang, legal, table_id = scene.lang, decision.legal, scene.state.id
    assert scene.view.viewer is not None
    drawn, owner = scene.view.seats[scene.view.viewer].drawn, scene.owner(scene.view.viewer)
    confirms = bool(owner and Preference.CONFIRM_DISCARDS in owner.comforts)
    bright = ButtonStyle.secondary if WIN in legal else ButtonStyle.primary
    ways = Counter(action.verb for action in legal)

    def by_tile(actions: Iterable[Action]) -> list[Row]:
        return rows(map(tile_button, sorted(actions, key=lambda action: drawn in action.tiles)))

    def tile_button(action: Action) -> Button:
        [tile] = action.tiles
        tap, style = Tap.MOVE, bright if tile == drawn else ButtonStyle.secondary
        if confirms and action.verb == DISCARD:
            tap, style = Tap.PICK, ButtonStyle.danger if str(action) == opened else style
        label = lang.tile_label(tile) + "★" * (tile == scene.view.wild)
        return Button(label, tap.at(table_id, key, action), style, lang.emojis.get(tile))

    def call_button(action: Action) -> Button:
        """A claim shows the tile on offer, and the player's own only where they have a choice of them."""
        shown = decision.offer.tile if decision.offer else next(iter(action.tiles), None)
        is_plain = decision.offer and ways[action.verb] == 1 and action.verb != CHI
        named = "·".join(map(lang.tile_label, dict.fromkeys(() if is_plain else action.tiles)))
        label = f"{lang.plain(scene.rules.label(action.verb))} {named}".strip()
        emoji = None if shown is None else lang.emojis.get(shown)
        return Button(label, Tap.MOVE.at(table_id, key, action), bright, emoji)

    folded = [v for v, count in ways.items() if count > MOST_IN_ONE_TAP and v not in (DISCARD, CHI, PON, KAN)]
    if len(ways) == 1 and folded:
        size = len(legal[0].tiles)
        return [*by_tile(legal)] if size == 1 else [_tile_menu(scene, key, decision, size)]
    if opened in [verb.key for verb in folded]:
        tiles = by_tile(action for action in legal if action.verb.key == opened)
        calls = [Button(lang.plain("Back"), Tap.PICK.at(table_id, key, ""))]
    else:
        tiles = by_tile(action for action in legal if action.verb == DISCARD)
        calls = [call_button(a) for a in legal if a.verb not in (DISCARD, WIN.verb, PASS.verb, *folded)]
        calls += [
            Button(f"{lang.plain(v.label)}…", Tap.PICK.at(table_id, key, v.key), bright) for v in folded
        ]
    if PASS in legal:
        calls.append(Button(lang.plain(PASS.verb.label), Tap.MOVE.at(table_id, key, PASS)))
    elif confirms and DISCARD in ways:
        is_picked = opened.startswith(DISCARD.key)
        style = ButtonStyle.danger if is_picked else ButtonStyle.secondary
        calls.append(
            Button(lang.plain("Confirm"), Tap.MOVE.at(table_id, key, opened), style, disabled=not is_picked)
        )
    return [*tiles, *rows(calls)]


def win_button(scene: Scene, key: str, decision: Decision) -> Row:
    how = Text("Win on this tile" if decision.offer else "Win by self-draw")
    label = scene.lang.plain(WIN.verb.label if decision.question else how)
    return (Button(label, Tap.MOVE.at(scene.state.id, key, WIN), ButtonStyle.success),)


def habit_buttons(scene: Scene, key: str | None) -> Row:
    """With Hint, if there is a decision to be helped with."""
    assert scene.view.viewer is not None
    lang, state, owner = scene.lang, scene.state, scene.owner(scene.view.viewer)
    assert owner
    hint = [Button(lang.plain("Hint"), Tap.HINT.at(state.id, key))] if key and owner.hints else []
    switches = [
        Button(
            "✓ " * (habit in owner.habits) + lang.plain(name),
            Tap.HABIT.at(state.id, state.hand_number, habit, int(habit not in owner.habits)),
        )
        for habit, name in HABITS.items()
        if not (habit is Habit.AUTO_WIN and scene.rules.allows_false_wins)
    ]
    return (*switches, *hint)


def _tile_menu(scene: Scene, key: str, decision: Decision, picks: int) -> Menu:
    assert scene.view.viewer is not None
    lang, verb = scene.lang, decision.legal[0].verb
    usable = {tile for action in decision.legal for tile in action.tiles}
    entries = [
        Entry(lang.plain(tile_name(tile)), f"{CODES[tile]} {place}", lang.emojis.get(tile))
        for place, tile in enumerate(in_order(scene.view.seats[scene.view.viewer].standing))
        if tile in usable
    ]
    placeholder = lang.plain("{move}: pick {count} tiles", move=verb.label, count=picks)
    return Menu(placeholder, Tap.SELECT.at(scene.state.id, key, verb.key), tuple(entries), picks)
