"""One player's private panel: the board, their tiles, and a button for each legal move."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from cogs.views.alt import meld_names, tile_names
from cogs.views.board import DrawnBoard, notices, status
from cogs.views.buttons import move_buttons
from cogs.views.coaching import hint_lines, waits_line
from cogs.views.localizer import Markup
from cogs.views.news import news_under
from cogs.views.scene import Scene
from cogs.views.screen import Button, Menu, Picture, Row, Screen, Tap, lines, screen
from engine.play.actions import WIN, Action, Origin
from engine.play.outlook import WaitOutlook
from engine.play.referee import Decision
from engine.players.coach import Advice
from engine.text import Text
from engine.tiles import SEAT_NAMES, Seat, in_order, tile_name
from images.hand import HandPicture
from images.layout import Laid, lay, lay_meld


@dataclass(frozen=True)
class Question:
    key: str  # the hand's number and this seat's own count of prompts
    decision: Decision
    deadline: int | None
    notice: Text | None
    opened: str  # the key of a verb whose tiles are being chosen, or a discard that is to be confirmed
    advice: Sequence[Advice]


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
    buttons: Sequence[Row | Menu] = []
    left = lang.say("Tiles left: {count}", count=scene.view.left)
    if question:
        prompt, buttons = (
            _prompt(scene, question),
            move_buttons(scene, question.key, question.decision, question.opened),
        )
    elif owner and owner.away:
        prompt = lang.say("**A computer is playing for you**, as your time ran out twice.")
        buttons = [(Button(lang.plain("I'm back"), Tap.HAND.at(scene.state.id), ButtonStyle.primary),)]
    elif chosen:
        prompt = lines(lang.say("You chose {move}.", move=chosen.verb.label), status(scene))
    else:
        prompt = status(scene)
    return screen(
        board.picture,
        lines(*(f"-# {line}" for line in (*news_under(scene, board.events, 3), left)), *notices(scene)),
        hand_picture(scene, seat, Text("Your hand · {seat}", seat=SEAT_NAMES[seat])),
        lines(
            None if mine.river else "-# " + lang.say(scene.rules.goal),
            *map(lang.say, mine.secrets.values()),
            waits_line(waits, not scene.rules.allows_false_wins, lang),
            lang.say(mine.note) if mine.note else None,
            prompt,
        ),
        *buttons,
        prompt=question.key if question else None,
        can_lag=not (question or scene.state.paused),
    )


def _prompt(scene: Scene, question: Question) -> str:
    lang, decision = scene.lang, question.decision
    offer, drawn = decision.offer, scene.view.seats[scene.view.turn].drawn
    if opened := [action.verb for action in decision.legal if action.verb.key == question.opened]:
        ask = Text("**{move}:** tap the tile to do it with.", move=opened[0].label)
    elif picked := [action for action in decision.legal if str(action) == question.opened]:
        ask = Text("**Discard {tile}?** Tap Confirm.", tile=tile_name(picked[0].tiles[0]))
    elif decision.question:
        ask = Text("**{question}**", question=decision.question)
    elif offer:
        name, tile = scene.name(offer.source), tile_name(offer.tile)
        if offer.origin is Origin.DISCARD:
            ask = Text("**Claim {tile} from {name}?**", tile=tile, name=name)
        elif not offer.is_of_kan:
            ask = Text("**Win on {tile}, which {name} set aside?**", tile=tile, name=name)
        else:
            ask = Text("**Rob {name}'s kan of {tile}?**", tile=tile, name=name)
    elif WIN in decision.legal and drawn is not None:
        ask = Text("**You drew {tile}, and your hand is complete!**", tile=tile_name(drawn))
    elif drawn is not None:
        ask = Text("**Your turn.** You drew {tile}. Tap a tile to discard it.", tile=tile_name(drawn))
    else:
        ask = Text("**Your turn.** Tap a tile to discard it.")
    return lines(
        lang.say(question.notice) if question.notice else None,
        *hint_lines(question.advice, lang),
        lang.say(ask),
        lang.say("-# Time runs out {when}", when=Markup(f"<t:{question.deadline}:R>"))
        if question.deadline
        else None,
    )


def hand_picture(scene: Scene, seat: Seat, title: Text) -> Picture:
    mine, lang = scene.view.seats[seat], scene.lang
    held, wild = list(in_order(mine.standing)), scene.view.wild
    drawn = [] if mine.drawn is None else [held.pop(held.index(mine.drawn))]
    standing = [*zip(lay(held, wild)), *((Laid(tile, marked=True, wild=tile == wild),) for tile in drawn)]
    alt = lang.plain(
        "Your tiles: {held}. Just drawn: {drawn}. Sets: {melds}. Flowers: {flowers}.",
        held=tile_names(held),
        drawn=tile_names(drawn),
        melds=meld_names(mine.melds),
        flowers=tile_names(in_order(mine.flowers)),
    )
    laid_down = (*map(lay_meld, mine.melds), lay(in_order(mine.flowers)), lay(mine.aside))
    return Picture(HandPicture(tuple(standing), laid_down, lang.plain(title)), alt, lang)
