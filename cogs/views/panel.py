"""One player's private panel: the board, their tiles, and a button for each legal move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from discord import ButtonStyle

from cogs.views.alt import meld_names, tile_names
from cogs.views.board import board_picture, notices, status
from cogs.views.buttons import move_buttons
from cogs.views.coaching import hint_lines, waits_line
from cogs.views.localizer import Markup
from cogs.views.news import news
from cogs.views.scene import Scene
from cogs.views.screen import Button, Menu, Picture, Row, Screen, Tap, lines, screen
from engine.play.actions import WIN, Action, Origin
from engine.play.outlook import WaitOutlook
from engine.play.referee import Decision
from engine.players.coach import Advice
from engine.text import Text
from engine.tiles import CODES, SEAT_NAMES, Seat, in_order
from images.hand import HandPicture
from images.layout import Laid, lay, lay_meld


class Thrift(IntEnum):
    """How much a busy bot leaves out."""

    NONE = 0
    LEAN = 1  # a panel stands still, with no pictures, while there is nothing to decide
    BARE = 2  # and its tiles are emojis even when there is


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
    seat: Seat,
    question: Question | None,
    chosen: Action | None,
    waits: Sequence[WaitOutlook],
    thrift: Thrift,
) -> Screen:
    lang, mine, owner = scene.lang, scene.view.seats[seat], scene.owner(seat)
    buttons: Sequence[Row | Menu] = []
    follows = bool(question) or not thrift or scene.state.paused
    if question:
        prompt, buttons = (
            _prompt(scene, question),
            move_buttons(scene, question.key, question.decision, question.opened),
        )
    elif owner and owner.away:
        prompt = lang.say("**A computer is playing for you**, as your time ran out twice.")
        buttons = [(Button(lang.plain("I'm back"), Tap.HAND.at(scene.state.id), ButtonStyle.primary),)]
    elif not follows:
        prompt = lang.say(
            "**Waiting for the others.** The board is in {channel}.",
            channel=Markup(f"<#{scene.state.channel_id}>"),
        )
    elif chosen:
        prompt = lines(lang.say("You chose {move}.", move=chosen.verb.label), status(scene))
    else:
        prompt = status(scene)
    return screen(
        board_picture(scene) if follows else None,
        lines(*(f"-# {line}" for line in news(scene, 3)), *notices(scene)) if follows else None,
        hand_picture(scene, seat, Text("Your hand · {seat}", seat=SEAT_NAMES[seat]))
        if follows and thrift is not Thrift.BARE
        else _hand_in_words(scene, seat),
        lines(
            None if mine.river else "-# " + lang.say(scene.rules.goal),
            *map(lang.say, mine.secrets.values()),
            waits_line(waits, not scene.rules.allows_false_wins, lang),
            lang.say(mine.note) if mine.note else None,
            prompt,
        ),
        *buttons,
        prompt=question.key if question else None,
    )


def _prompt(scene: Scene, question: Question) -> str:
    lang, decision = scene.lang, question.decision
    offer, drawn = decision.offer, scene.view.seats[scene.view.turn].drawn
    if opened := [action.verb for action in decision.legal if action.verb.key == question.opened]:
        ask = Text("**{move}:** tap the tile to do it with.", move=opened[0].label)
    elif picked := [action for action in decision.legal if str(action) == question.opened]:
        ask = Text("**Discard {tile}?** Tap Confirm.", tile=lang.tile(picked[0].tiles[0]))
    elif decision.question:
        ask = Text("**{question}**", question=decision.question)
    elif offer:
        name, tile = scene.name(offer.source), lang.tile(offer.tile)
        if offer.origin is Origin.DISCARD:
            ask = Text("**Claim {tile} from {name}?**", tile=tile, name=name)
        else:
            ask = Text("**Rob {name}'s kan of {tile}?**", tile=tile, name=name)
    elif WIN in decision.legal and drawn is not None:
        ask = Text("**You drew {tile}, and your hand is complete!**", tile=lang.tile(drawn))
    elif drawn is not None:
        ask = Text("**Your turn.** You drew {tile}. Tap a tile to discard it.", tile=lang.tile(drawn))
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


def _hand_in_words(scene: Scene, seat: Seat) -> str:
    tiles, emojis = in_order(scene.view.seats[seat].standing), scene.lang.emojis
    shown = "".join(emojis.get(tile) or f"`{CODES[tile]}` " for tile in tiles)
    return scene.lang.say("Your tiles: {tiles}", tiles=Markup(shown))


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
