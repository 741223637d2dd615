"""`/score` with no hand: tiles to tap. Each button's id holds the hand so far, so nothing is stored."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.views.localizer import Localizer
from cogs.views.score import win_picture
from cogs.views.screen import Button, Screen, Tap, lines, rows, screen
from cogs.views.verdict import answer, headline, shortfall
from engine.scoring import Scorer, Win
from engine.text import Text
from engine.tiles import HONOURS, KIND, SUIT_NAMES, SUITED, Tile, suit_of
from engine.written.picking import CHI, CONCEALED_KAN, KAN, PON, STANDING, Pick, Picked

_PAGE_NAMES = (*SUIT_NAMES, Text("Honours"), Text("Flowers"))
_SETS = {CHI: Text("Chi"), PON: Text("Pon"), KAN: Text("Kan"), CONCEALED_KAN: Text("Concealed kan")}


def pages(rules: Scorer) -> dict[int, list[Tile]]:
    """The tiles that these rules have, by suit."""
    found: dict[int, list[Tile]] = {}
    for tile in sorted(set(rules.tile_set)):
        page = suit_of(tile) if KIND[tile] in SUITED or tile in HONOURS else len(_PAGE_NAMES) - 1
        found.setdefault(page, []).append(tile)
    return found


def picker(picked: Picked, page: int, sort: int, asker: int, lang: Localizer) -> Screen:
    """`sort` is the kind of set that the next tile will name, if any."""
    rules, verdict = picked.rules, picked.verdict

    def at(action: str, value: int = 0) -> str:
        return Tap.TILES.at(page, rules.id, sort, picked, action, value)

    undo = Button(lang.plain("Undo"), at("undo"), disabled=not picked.picks)
    if verdict and not picked.room:
        shown = answer(verdict, asker, lang)
        return replace(shown, parts=(*shown.parts, (undo,)))
    tiles = [
        Button(
            lang.tile_label(tile),
            at("tile", tile),
            emoji=lang.emojis.get(tile),
            disabled=not picked.allows(Pick(tile, sort)),
        )
        for tile in pages(rules)[page]
    ]
    tabs = [
        Button(lang.plain(_PAGE_NAMES[each]), at("page", each), _lit(each == page))
        for each in sorted(pages(rules))
    ]
    sets = [
        Button(lang.plain(name), at("sort", each), _lit(each == sort), disabled=picked.room <= 3)
        for each, name in _SETS.items()
        if each != CHI or rules.has_chi
    ]
    waits = (
        [f"**{lang.say(headline(verdict))}**", *(f"- {lang.sentence(w)}" for w in shortfall(verdict, lang))]
        if verdict
        else []
    )
    # A chat grows upwards, so the buttons stay put if they come last.
    return screen(
        win_picture(_so_far(picked), None, lang) if picked.picks else None,
        lines(*waits),
        lang.say(_prompt(picked, sort)),
        *rows(tiles),
        *rows(tabs),
        *rows([*sets, undo]),
    )


def _lit(is_chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if is_chosen else ButtonStyle.secondary


def _prompt(picked: Picked, sort: int) -> Text:
    if sort == CHI:
        return Text("**Tap the lowest tile of the run.**")
    if sort != STANDING:
        return Text("**Tap the tile that the set is made of.**")
    if picked.room == 1:
        return Text("**Now tap the tile that won.**")
    if picked.picks:
        return Text("**{count} more**, the winning tile last.", count=picked.room)
    return Text("**Tap your tiles**, the winning one last. For a called set, first tap Chi, Pon or Kan.")


def _so_far(picked: Picked) -> Win:
    written, flower_kinds = picked.written, picked.rules.flower_kinds
    held = tuple(tile for tile in written.standing if tile not in flower_kinds)
    flowers = tuple(tile for tile in written.standing if tile in flower_kinds)
    return Win(held, None, tuple(written.melds), flowers)
