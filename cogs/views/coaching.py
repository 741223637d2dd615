"""Hints, and what a ready hand is waiting for."""

from collections.abc import Mapping, Sequence

from cogs.views.localizer import Localizer
from engine.play.actions import Action
from engine.play.outlook import WaitOutlook
from engine.players.coach import Advice
from engine.rule_set import RuleSet
from engine.text import Text
from engine.tiles import Tile, tile_name


def hint_lines(advice: Sequence[Advice], rules: RuleSet, lang: Localizer) -> list[str]:
    return [
        f"{number}. **{move_name(each.action, rules, lang)}** · {lang.say(each.reason)}"
        for number, each in enumerate(advice, 1)
    ]


def move_name(action: Action, rules: RuleSet, lang: Localizer) -> str:
    return " ".join(map(lang.say, [rules.label(action.verb), *map(tile_name, dict.fromkeys(action.tiles))]))


def declared_line(waits: Mapping[Action, Mapping[Tile, int]], lang: Localizer) -> str | None:
    """What each way to declare would wait on."""
    ways = [
        lang.say(
            "{tile} → {waits} ({left} left)",
            tile=tile_name(action.tiles[0]),
            waits=list(map(tile_name, left)),
            left=sum(left.values()),
        )
        for action, left in waits.items()
    ]
    return f"-# {lang.say(next(iter(waits)).verb.label)} {' · '.join(ways)}" if ways else None


def waits_line(waits: Sequence[WaitOutlook], judged: bool, lang: Localizer) -> str | None:
    """Without `judged`, it leaves to the player whether each would win."""

    def describe(wait: WaitOutlook) -> Text:
        tile = tile_name(wait.tile)
        if wait.on_discard or not judged:
            return Text("{tile} ({left} left)", tile=tile, left=wait.left)
        if wait.self_drawn:
            return Text("{tile} ({left} left, self-draw only)", tile=tile, left=wait.left)
        return Text("{tile} (would not win)", tile=tile)

    return lang.say("**Waiting on** {tiles}", tiles=list(map(describe, waits))) if waits else None
