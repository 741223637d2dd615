"""Moves as autocomplete lists them, and as people type them."""

from collections.abc import Sequence

from cogs.views.alt import tile_names
from cogs.views.localizer import Localizer
from engine.notation import read_tiles
from engine.notation.tokens import comparable
from engine.notation.vocabulary import VOCABULARY, Role
from engine.play.actions import CHI, Action, Verb
from engine.rule_set import RuleSet
from engine.text import Refusal, Text
from engine.tiles import tile_name, write_tiles


def choice_name(action: Action, verb: Verb | None, lang: Localizer) -> str:
    """`verb` is the one that the command already names; `/declare` names none."""
    if not action.tiles:
        return lang.plain(action.verb.label)
    tiles = Text(
        "{tiles} ({code})", tiles=tile_names(dict.fromkeys(action.tiles)), code=write_tiles(action.tiles)
    )
    return lang.plain(tiles if verb else Text("{move}: {tiles}", move=action.verb.label, tiles=tiles))


def read_move(
    legal: Sequence[Action], rules: RuleSet, verb: Verb | None, text: str, lang: Localizer
) -> Action:
    """What was typed, legal or not: notation, or autocomplete's name for it, which a phone may send."""
    typed = comparable(text)
    for action in legal:
        single = map(tile_name, action.tiles if verb and verb != CHI else ())
        if typed in [
            comparable(name) for name in (choice_name(action, verb, lang), *map(lang.plain, single))
        ]:
            return action
    if verb:
        return Action(verb, read_tiles(text))
    spellings = {
        comparable(name): each for each in rules.declarations for name in (each.key, lang.plain(each.label))
    }
    spellings |= {
        name: spellings[m.value]
        for name, m in VOCABULARY.items()
        if m.value in spellings and m.role is Role.WORDS
    }
    for name in sorted(spellings, key=len, reverse=True):
        if typed.startswith(name):
            return Action(spellings[name], read_tiles(typed.removeprefix(name).lstrip(": ")))
    if not spellings:
        raise Refusal(Text("these rules have nothing to declare"))
    known = [each.label for each in rules.declarations]
    raise Refusal(
        Text('"{text}" is not something to declare; these rules have {known}', text=text[:100], known=known)
    )
