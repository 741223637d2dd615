"""What just happened, in words."""

from collections.abc import Sequence
from itertools import islice

from cogs.views.scene import Scene, signed
from engine.play.actions import CHI, PON
from engine.play.events import Announced, Discarded, Marked, Melded, Paid, Rolled, SetAside, Turned, Won
from engine.play.view import Event
from engine.text import Text
from engine.tiles import HIDDEN, tile_name


def news(scene: Scene, count: int) -> list[str]:
    told = filter(None, (_tell(scene, event) for event in reversed(scene.view.events)))
    return [scene.lang.say(text) for text in islice(told, count)][::-1]


def news_under(scene: Scene, drawn_after: int, usual: int) -> str:
    """What has happened since a board was drawn; or if nothing has, what led up to it."""
    told = [
        scene.lang.say(text) for event in scene.view.events[drawn_after:] if (text := _tell(scene, event))
    ]
    return f"{scene.lang.say('Since then:')} {' · '.join(told)}" if told else " · ".join(news(scene, usual))


def count_news(scene: Scene, since: int) -> int:
    return sum(isinstance(event, Discarded | Melded) for event in scene.view.events[since:])


def payment(scene: Scene, reason: Text, payments: Sequence[int]) -> Text:
    changes = [
        Text("{name} {points}", name=scene.name(s), points=signed(p)) for s, p in enumerate(payments) if p
    ]
    return Text("{reason}: {changes}", reason=reason, changes=changes or Text("nothing to pay"))


def _tell(scene: Scene, event: Event) -> Text | None:
    match event:
        case Discarded():
            return Text("{name} discarded {tile}", name=scene.name(event.seat), tile=tile_name(event.tile))
        case Marked(seat, _, label, secret=False) if label:
            return Text("{name}: **{mark}**", name=scene.name(seat), mark=label)
        case Announced(words, seat):
            return words if seat is None else Text("{name}: {news}", name=scene.name(seat), news=words)
        case Rolled():
            return Text("{name} rolled {dice}", name=scene.name(event.seat), dice=event.dice)
        case Won(win, score):
            return Text("{name} wins: {value}", name=scene.name(win.seat), value=score.headline)
        case Paid(payments, reason) if reason:
            return payment(scene, reason, payments)
        case Turned():
            return Text("{label}: {tile}", label=event.label, tile=tile_name(event.tile))
        case SetAside():
            return Text("{name} set aside {tile}", name=scene.name(event.seat), tile=tile_name(event.tile))
        case Melded(seat, meld):
            name, called = scene.name(seat), tile_name(meld.tiles[0] if meld.called is None else meld.called)
            if meld.tiles[0] == HIDDEN:
                return Text("{name} made a concealed kan", name=name)
            if meld.concealed:
                return Text("{name} made a concealed kan of {tile}", name=name, tile=called)
            if meld.is_kan:
                return Text("{name} made a kan of {tile}", name=name, tile=called)
            if meld.is_run:
                return Text("{name}: {move} {tile}", name=name, move=scene.rules.label(CHI), tile=called)
            return Text("{name}: {move} {tile}", name=name, move=scene.rules.label(PON), tile=called)
    return None
