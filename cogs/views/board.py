"""The public board."""

from collections.abc import Iterator
from typing import NamedTuple

from discord import ButtonStyle

from cogs.table.state import Phase
from cogs.views.alt import meld_names, tile_names
from cogs.views.lobby import my_hand_button, paused_line, vote_lines
from cogs.views.localizer import Markup
from cogs.views.news import news_under
from cogs.views.scene import Scene, total
from cogs.views.screen import Button, Picture, Screen, Tap, lines, screen
from engine.play.view import SeatView
from engine.text import Text
from engine.tiles import SEAT_NAMES, Seat, in_order, write_tiles
from images.board import BoardPicture, SeatBand
from images.layout import Laid, lay, lay_meld, shared_laid


class DrawnBoard(NamedTuple):
    picture: Picture
    events: int  # how many had happened


def board(scene: Scene, drawn: DrawnBoard, seal: str) -> Screen:
    state, lang = scene.state, scene.lang
    sealed = lang.say("-# Wall seal: {seal}", seal=seal)
    if state.phase is not Phase.PLAY:
        return screen(drawn.picture, sealed)
    buttons = [my_hand_button(state.id, lang)]
    if len(state.people) < scene.rules.seat_count and not state.ending:
        buttons.append(
            Button(lang.plain("Join (tiles come by DM)"), Tap.JOIN.at(state.id), ButtonStyle.secondary)
        )
    said = lines(news_under(scene, drawn.events, 2), status(scene), *notices(scene), sealed)
    return Screen((drawn.picture, said, tuple(buttons)), can_lag=True)


def status(scene: Scene) -> str:
    """Whose turn it is. While a tile is on offer it names nobody, since who may claim is a secret."""
    if scene.state.paused:
        return paused_line(scene.lang)
    if scene.view.stage:
        return f"**{scene.lang.say(scene.view.stage)}**"
    if (seat := _to_move(scene)) is None:
        return scene.lang.say("**Waiting for play to go on**")
    return scene.lang.say("**{name} ({seat}) to play**", name=scene.name(seat), seat=SEAT_NAMES[seat])


def notices(scene: Scene) -> list[str]:
    state, texts = scene.state, []
    if state.redealt:
        texts.append(Text("A fault spoiled the last deal, so this is a new one. Scores are unchanged."))
    if state.closing_at:
        closing = Markup(f"<t:{state.closing_at}:R>")
        texts.append(
            Text(
                "Nobody has moved for a long time. Unless someone does, the table closes {when}: "
                "computers finish this hand, and it counts.",
                when=closing,
            )
        )
    if state.ending:
        texts.append(Text("The table closes after this hand."))
    elif state.queue:
        texts.append(Text("Joining at the next deal: {names}", names=[person.name for person in state.queue]))
    return [f"-# {scene.lang.say(text)}" for text in texts] + vote_lines(state, scene.lang)


def draw_board(scene: Scene, with_count: bool = True) -> DrawnBoard:
    """It shows no turn, and on a panel no count of the wall: those are in the text, which is kept current."""
    lang, view, rules, heading = scene.lang, scene.view, scene.rules, scene.lang.plain(hand_name(scene))
    left = lang.plain("Tiles left: {count}", count=view.left)
    # The reader's own seat comes last, next to their hand.
    seats = rules.seats if view.viewer is None else [*rules.seats_after(view.viewer), view.viewer]
    picture = BoardPicture(
        heading,
        left if with_count else "",
        tuple(_band(scene, seat) for seat in seats),
        tuple((lang.plain(label), lay(tiles, view.wild)) for label, tiles in view.displays.items()),
        view.dice,
        view.deposits if rules.deposit else None,
    )
    about = [
        Text("{label}: {tiles}.", label=label, tiles=tile_names(t)) for label, t in view.displays.items()
    ]
    about += [Text("Dice: {dice}.", dice=view.dice)] if view.dice else []
    about += [Text("Deposits: {deposits}.", deposits=view.deposits)] if rules.deposit else []
    about += [_describe(scene, seat) for seat in seats]
    alt = " ".join([f"{heading}. {left}.", *map(lang.plain, about)])
    return DrawnBoard(Picture(picture, alt, lang), len(view.events))


def hand_name(scene: Scene) -> Text:
    position, number = scene.view.position, scene.state.hand_number
    wind, dealer = SEAT_NAMES[position.round], position.passes % scene.rules.seat_count + 1
    if scene.rules.deposit and position.streak:
        return Text("{wind} {number}, {streak} honba", wind=wind, number=dealer, streak=position.streak)
    if scene.rules.deposit:
        return Text("{wind} {number}", wind=wind, number=dealer)
    if scene.rules.has_round_wind:
        return Text("{wind} round · hand {number}", wind=wind, number=number)
    return Text("Hand {number}", number=number)


def _to_move(scene: Scene) -> Seat | None:
    turn = scene.view.turn
    playing = scene.state.phase is Phase.PLAY and not scene.view.stage
    return turn if playing and len(scene.view.seats[turn].standing) % 3 == 2 else None


def _band(scene: Scene, seat: Seat) -> SeatBand:
    lang, shown, owner = scene.lang, scene.view.seats[seat], scene.owner(seat)
    remarks = [Text("left")] if owner and owner.left else [Text("away")] if owner and owner.away else []
    remarks = remarks or ([Text("hints")] if owner and owner.hints and not scene.state.is_practice else [])
    return SeatBand(
        wind=lang.plain(SEAT_NAMES[seat])[0],
        name=lang.plain("{name}", name=scene.pictured_name(seat)),
        marks=tuple(map(lang.plain, shown.marks.values())),
        remark="".join(map(lang.plain, remarks)),
        is_readers=seat == scene.view.viewer,
        score=total(shown.score),
        laid_down=(*map(lay_meld, shown.melds), lay(shown.aside)),
        flowers=lay(in_order(shown.flowers)),
        exposed=lay(shown.exposed),
        exposed_label=lang.plain("Shown from the hand") if shown.exposed else "",
        river=tuple(_river(shown, is_latest=scene.view.last_discarder == seat)),
    )


def _river(shown: SeatView, is_latest: bool) -> Iterator[Laid]:
    """When a sideways discard is called, the next one is turned in its place."""
    sideways = False
    for count, discard in enumerate(shown.river, 1):
        sideways = sideways or discard.sideways
        if not discard.called:
            is_marked = is_latest and count == len(shown.river)
            yield shared_laid(discard.tile, is_marked, sideways, dimmed=discard.just_drawn)
            sideways = False


def _describe(scene: Scene, seat: Seat) -> Text:
    # Rivers are in notation, as four of them in words would not fit Discord's 1,024 characters.
    shown = scene.view.seats[seat]
    described = Text(
        "{seat}, {name}, {score} points. Sets: {melds}. Flowers: {flowers}. Discards: {river}.",
        seat=SEAT_NAMES[seat],
        name=[scene.name(seat), *shown.marks.values()],
        score=shown.score,
        melds=meld_names(shown.melds),
        flowers=write_tiles(in_order(shown.flowers)) or tile_names(()),
        river=write_tiles(discard.tile for discard in shown.river if not discard.called) or tile_names(()),
    )
    if others := [*shown.aside, *shown.exposed]:
        return Text("{seat} Put aside or shown: {tiles}.", seat=described, tiles=write_tiles(others))
    return described
