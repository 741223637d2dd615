"""A button for every legal move."""

from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle

from cogs.table.state import Preference
from cogs.views.scene import Scene
from cogs.views.screen import Button, Entry, Menu, Row, Tap, rows
from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action
from engine.play.referee import Decision
from engine.text import Text
from engine.tiles import CODES, Tile, in_order, tile_name

MOST_IN_ONE_TAP = 3  # a declaration with more ways to make it takes two taps


def move_buttons(scene: Scene, key: str, decision: Decision, opened: str) -> list[Row | Menu]:
    lang, legal, table_id = scene.lang, decision.legal, scene.state.id
    assert scene.view.viewer is not None
    drawn, owner = scene.view.seats[scene.view.viewer].drawn, scene.owner(scene.view.viewer)
    confirms = bool(owner and Preference.CONFIRM_DISCARDS in owner.comforts)
    hint = [Button(lang.plain("Hint"), Tap.HINT.at(table_id, key))] if owner and owner.hints else []

    def button(action: Action, label: str, style: ButtonStyle) -> Button:
        emoji = lang.emojis.get(action.tiles[0]) if action.tiles else None
        if confirms and action.verb == DISCARD:
            style = ButtonStyle.danger if str(action) == opened else style
            return Button(label, Tap.PICK.at(table_id, key, action), style, emoji)
        return Button(label, Tap.MOVE.at(table_id, key, action), style, emoji, disabled=action not in legal)

    def by_tile(actions: Sequence[Action]) -> list[Row]:
        return rows(
            button(
                action,
                _spelt([tile]) if tile in lang.emojis else lang.plain(tile_name(tile)),
                ButtonStyle.primary if tile == drawn and WIN not in legal else ButtonStyle.secondary,
            )
            for action in sorted(actions, key=lambda action: drawn in action.tiles)
            for tile in action.tiles
        )

    ways = Counter(action.verb for action in legal if action.verb not in (DISCARD, CHI, PON, KAN))
    folded = [verb for verb, count in ways.items() if count > MOST_IN_ONE_TAP]
    sizes = {action.verb: len(action.tiles) for action in legal}
    if len(sizes) == 1 and folded:
        size = sizes[folded[0]]
        return [*(by_tile(legal) if size == 1 else [_tile_menu(scene, key, decision, size)]), *rows(hint)]
    if opened in [verb.key for verb in folded]:
        tiles = by_tile([action for action in legal if action.verb.key == opened])
        others = [Button(lang.plain("Back"), Tap.PICK.at(table_id, key, ""))]
    else:
        tiles = by_tile([action for action in legal if action.verb == DISCARD])
        others = [
            button(
                action,
                f"{lang.plain(action.verb.label)} {_spelt(action.tiles)}".strip(),
                ButtonStyle.primary,
            )
            for action in legal
            if action.verb not in (DISCARD, WIN.verb, PASS.verb, *folded)
        ]
        others += [
            Button(f"{lang.plain(v.label)}…", Tap.PICK.at(table_id, key, v.key), ButtonStyle.primary)
            for v in folded
        ]
    # Win keeps the bottom left corner even when it is not allowed, so no other move ever takes its place.
    if WIN in legal:
        how = Text("Win on this tile" if decision.offer else "Win by self-draw")
        last = [button(WIN, lang.plain(WIN.verb.label if decision.question else how), ButtonStyle.success)]
    else:
        last = [button(WIN, lang.plain(WIN.verb.label), ButtonStyle.secondary)]
    if PASS in legal:
        last.append(button(PASS, lang.plain(PASS.verb.label), ButtonStyle.secondary))
    elif confirms and DISCARD in sizes:
        is_picked = opened.startswith(DISCARD.key)
        last.append(
            Button(
                lang.plain("Confirm"),
                Tap.MOVE.at(table_id, key, opened),
                ButtonStyle.danger,
                disabled=not is_picked,
            )
        )
    return [*tiles, *rows(others), (*last, *hint)]


def _spelt(tiles: Sequence[Tile]) -> str:
    """Tile by tile, as a beginner would read the notation for a four and a red five, `40p`, as forty."""
    return " ".join(CODES[tile].replace("0", "r5") for tile in dict.fromkeys(tiles))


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
