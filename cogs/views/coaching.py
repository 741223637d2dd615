"""Hints, and what a ready hand is waiting for."""

from collections.abc import Sequence

from cogs.views.localizer import Localizer
from engine.play.outlook import WaitOutlook
from engine.players.coach import Advice
from engine.text import Text
from engine.tiles import tile_name


def hint_lines(advice: Sequence[Advice], lang: Localizer) -> list[str]:
    said = []
    for number, each in enumerate(advice, 1):
        move = " ".join(
            [
                lang.say(each.action.verb.label),
                *map(lang.say, map(tile_name, dict.fromkeys(each.action.tiles))),
            ]
        )
        said.append(f"{number}. **{move}** · {lang.say(each.reason)}")
    return said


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
