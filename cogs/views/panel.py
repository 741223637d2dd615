"""One player's private panel: the board, their tiles, and a button for each legal move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from cogs.views.alt import meld_names, tile_names
from cogs.views.board import DrawnBoard, notices, status
from cogs.views.buttons import habit_buttons, move_buttons, win_button
from cogs.views.coaching import declared_line, hint_lines, waits_line
from cogs.views.localizer import Markup
from cogs.views.news import news_under
from cogs.views.scene import Scene
from cogs.views.screen import Button, Part, Picture, Screen, Tap, lines, screen
from engine.play.actions import WIN, Action, Origin
from engine.play.outlook import WaitOutlook
from engine.play.referee import Decision
from engine.players.coach import Advice
from engine.text import Text
from engine.tiles import Seat, Tile, in_order, tile_name
from images.hand import HandPicture
from images.layout import Laid, lay


@dataclass(frozen=True)
class Question:
    key: str  # the hand's number and this seat's own count of prompts
    decision: Decision
    declared_waits: Mapping[Action, Mapping[Tile, int]]
    deadline: int | None = None
    bank: int = 0  # the seconds before the deadline that come from the player's time bank
    notice: Text | None = None
    opened: str = ""  # the key of a verb whose tiles are being chosen, or a discard that is to be confirmed
    advice: Sequence[Advice] = ()


def panel(
    scene: Scene,
    board: DrawnBoard,
    question: Question | None,
    chosen: Action | None,
    waits: Sequence[WaitOutlook],
) -> Screen:
    seat = scene.view.viewer
    assert seat is not None
    lang, mine, owner = scene.lang, scene.view.seats[seat], scene.owner(seat)
    happened = [lang.say("Tiles left: {count}", count=scene.view.left), news_under(scene, board.events, 1)]
    can_win = question and WIN in question.decision.legal
    told = lines(
        *map(lang.say, mine.secrets.values()),
        None if can_win else waits_line(waits, not scene.rules.allows_false_wins, lang),
        lang.say(mine.note) if mine.note else None,
    )
    lower: list[Part]
    if question:
        lower = [
            *decision_parts(scene, question, hand_picture(scene, seat), told),
            habit_buttons(scene, question.key),
        ]
    elif owner and owner.away:
        away = lang.say("**A computer is playing for you**, as your time ran out twice.")
        back = Button(lang.plain("I'm back"), Tap.HAND.at(scene.state.id), ButtonStyle.primary)
        lower = [hand_picture(scene, seat), lines(told, away), (back,)]
    else:
        answered = chosen and lang.say("You chose {move}.", move=scene.rules.label(chosen.verb))
        lower = [
            hand_picture(scene, seat),
            lines(told, answered or None, status(scene)),
            habit_buttons(scene, None),
        ]
    return screen(
        board.picture,
        lines(
            "-# " + " · ".join(filter(None, happened)),
            *notices(scene),
            "-# " + lang.say(scene.rules.goal) if owner and owner.hints and not mine.river else None,
        ),
        lines(*hint_lines(question.advice, scene.rules, lang)) if question else None,
        *lower,
        prompt=question.key if question else None,
        can_lag=not (question or scene.state.paused),
    )


def decision_parts(scene: Scene, question: Question, hand: Picture, told: str) -> list[Part]:
    """Win is above the hand, where no other button ever is, so a tap meant for it can make no other move."""
    lang, decision, when = scene.lang, question.decision, Markup(f"<t:{question.deadline}:R>")
    asked = lines(
        told,
        lang.say(question.notice) if question.notice else None,
        lang.say(_question(scene, question)),
    )
    clock = Text("-# Time runs out {when}", when=when)
    if question.bank:
        clock = Text("-# Time's up {when}, with {bank} s bank", when=when, bank=question.bank)
    small = lines(
        declared_line(question.declared_waits, lang), lang.say(clock) if question.deadline else None
    )
    moves = move_buttons(scene, question.key, decision, question.opened)
    if WIN in decision.legal:
        return [asked, win_button(scene, question.key, decision), hand, small, *moves]
    return [hand, lines(asked, small), *moves]


def _question(scene: Scene, question: Question) -> Text:
    decision, drawn = question.decision, scene.view.seats[scene.view.turn].drawn
    if opened := [action.verb for action in decision.legal if action.verb.key == question.opened]:
        return Text("**{move}:** tap the tile to do it with.", move=opened[0].label)
    if picked := [action for action in decision.legal if str(action) == question.opened]:
        return Text("**Discard {tile}?** Tap Confirm.", tile=tile_name(picked[0].tiles[0]))
    if decision.question:
        return Text("**{question}**", question=decision.question)
    if offer := decision.offer:
        name, tile = scene.name(offer.source), tile_name(offer.tile)
        if offer.is_of_kan:
            return Text("**Win by robbing {name}'s kan of {tile}?**", tile=tile, name=name)
        if offer.origin is Origin.SET_ASIDE:
            return Text("**Win on {tile}, which {name} set aside?**", tile=tile, name=name)
        if WIN in decision.legal:
            return Text("**Win on {name}'s {tile}?**", tile=tile, name=name)
        return Text("**Claim {tile} from {name}?**", tile=tile, name=name)
    if drawn is None:
        return Text("**Your turn.** Tap a tile to discard it.")
    if WIN in decision.legal:
        return Text("**You drew {tile}. Win with it?**", tile=tile_name(drawn))
    return Text("**You drew {tile}.** Tap a tile to discard.", tile=tile_name(drawn))


def hand_picture(scene: Scene, seat: Seat, title: Text | None = None) -> Picture:
    """The seat's sets are on the board, just above."""
    mine, lang = scene.view.seats[seat], scene.lang
    held, wild = list(in_order(mine.standing)), scene.view.wild
    drawn = [] if mine.drawn is None else [held.pop(held.index(mine.drawn))]
    standing = (*lay(held, wild), *(Laid(tile, marked=True, wild=tile == wild) for tile in drawn))
    alt = lang.plain(
        "Your tiles: {held}. Just drawn: {drawn}. Sets: {melds}. Flowers: {flowers}.",
        held=tile_names(held),
        drawn=tile_names(drawn),
        melds=meld_names(mine.melds),
        flowers=tile_names(in_order(mine.flowers)),
    )
    return Picture(HandPicture((standing,), title=lang.plain(title) if title else ""), alt, lang)
