"""A review: how a person's decisions compare with the coach's, and the costliest as they saw them."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from discord import ButtonStyle

from cogs.store.reviews import Listed, Sitting
from cogs.table.state import Phase
from cogs.views.board import draw_board
from cogs.views.coaching import move_name
from cogs.views.localizer import Localizer, Markup
from cogs.views.panel import hand_picture
from cogs.views.scene import Scene
from cogs.views.screen import Button, Entry, Menu, Screen, Tap, lines, screen
from cogs.views.settings import RULE_NAMES
from cogs.views.standings import day
from engine.play.deal import Position
from engine.players.review import HandReview, Mistake
from engine.records.events import read_events, view_after
from engine.rules import rule_set
from engine.text import Text
from engine.tiles import SEAT_NAMES, Seat, tile_name

MOST_SHOWN = 4


class ReviewedHand(NamedTuple):
    review: HandReview
    position: Position
    seat: Seat
    events: bytes  # as far as its last mistake, packed


class Moment(NamedTuple):
    number: int
    hand: ReviewedHand
    mistake: Mistake


Hands = Mapping[int, ReviewedHand | None]


def costliest(hands: Hands) -> list[Moment]:
    """Deal-ins come first. A move that was missed turn after turn is shown once."""
    moments = [
        Moment(number, hand, mistake)
        for number, hand in hands.items()
        if hand
        for mistake in hand.review.mistakes
    ]
    lessons: dict[object, Moment] = {}
    for moment in sorted(moments, key=lambda each: (each.mistake.dealt_in is None, -each.mistake.cost)):
        lessons.setdefault((moment.number, moment.mistake.better), moment)
    return list(lessons.values())[:MOST_SHOWN]


def summary_page(sitting: Sitting, hands: Hands, games: Sequence[Listed], lang: Localizer) -> Screen:
    state, moments = sitting.state, costliest(hands)
    reviews = [hand.review for hand in hands.values() if hand]
    facts = [RULE_NAMES[state.setup.rules], day(int(state.active_at))]
    facts += [Text("still being played")] * (state.phase is not Phase.CLOSED)
    notes = []
    if by_proxy := sum(each.by_proxy for each in reviews):
        notes.append(
            Text("Left out, as the clock, a stand-in or a setting chose for you: {count}", count=by_proxy)
        )
    if lost := [number for number, hand in hands.items() if not hand]:
        notes.append(Text("Left out, as today's rules cannot play them again: hands {numbers}", numbers=lost))
    if moments:
        notes.append(Text("The coach is the strong computer, and saw only what you could see."))
    listed = []
    if moments:
        rules = rule_set(state.setup.rules, state.setup.house)
        for place, (number, _, mistake) in enumerate(moments, 1):
            made, better = (Markup(move_name(move, rules, lang)) for move in (mistake.made, mistake.better))
            said = lang.say("Hand {number}: {made} → **{better}**", number=number, made=made, better=better)
            listed.append(f"{place}. {said}")
    show = Button(lang.plain("Show me why"), Tap.REVIEW.at(state.id, 1), ButtonStyle.primary)
    return screen(
        lines(
            "## " + lang.say("Your review"),
            "-# " + lang.say("{facts}", facts=facts),
            *map(lang.say, _figures(reviews)),
            "### " + lang.say("What cost you most") if listed else None,
            *listed,
        ),
        lines(*(f"-# {lang.say(note)}" for note in notes)),
        (show,) if moments else None,
        _other_games(games, state.id, lang),
    )


def _figures(reviews: Sequence[HandReview]) -> list[Text]:
    decisions, agreed = sum(each.decisions for each in reviews), sum(each.agreed for each in reviews)
    mistakes = [mistake for each in reviews for mistake in each.mistakes]
    if not reviews:
        return [Text("The rules have changed since this game, so I cannot play it again to review it.")]
    if not decisions:
        return [Text("You made no decisions of your own in this game.")]
    figures = [
        Text(
            "- Same as the coach: **{agreed} of {decisions}** ({share}%)",
            agreed=agreed,
            decisions=decisions,
            share=round(100 * agreed / decisions),
        ),
        Text("- Close calls, or matters of style: **{count}**", count=decisions - agreed - len(mistakes)),
        Text("- Clear mistakes: **{count}**", count=len(mistakes)),
    ]
    if deal_ins := sum(each.deal_ins for each in reviews):
        avoidable = sum(mistake.dealt_in is not None for mistake in mistakes)
        figures.append(
            Text(
                "- Deal-ins: **{count}**, with **{avoidable}** that you could have seen coming and avoided",
                count=deal_ins,
                avoidable=avoidable,
            )
        )
    return figures


def _other_games(games: Sequence[Listed], table_id: int, lang: Localizer) -> Menu | None:
    def entry(game: Listed) -> Entry:
        rules = RULE_NAMES[game.rules]
        title = Text("Practice · {rules}", rules=rules)
        if game.game_id:
            title = Text("Game {number} · {rules}", number=game.game_id, rules=rules)
        when = datetime.fromtimestamp(game.played_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
        return Entry(lang.plain(title), str(game.table_id), description=when)

    others = tuple(entry(game) for game in games if game.table_id != table_id)
    return Menu(lang.plain("Review another game"), Tap.REVIEW.at(0, 0), others) if others else None


def moment_page(sitting: Sitting, moments: Sequence[Moment], place: int, lang: Localizer) -> Screen:
    """`place` counts from 1."""
    (number, hand, mistake), state = moments[place - 1], sitting.state
    rules = rule_set(state.setup.rules, state.setup.house)
    view = view_after(read_events(zlib.decompress(hand.events))[: mistake.events], hand.position, hand.seat)
    then = replace(state, players=sitting.players[number], hand_number=number, phase=Phase.PLAY)
    scene, told = Scene(then, rules, view, lang), list(view.seats[hand.seat].secrets.values())
    if offer := mistake.offer:
        told.append(
            Text("On offer: {tile}, from {name}", tile=tile_name(offer.tile), name=scene.name(offer.source))
        )
    made, better = (Markup(move_name(move, rules, lang)) for move in (mistake.made, mistake.better))
    told.append(Text("❌ **{move}** · {why}", move=made, why=mistake.fault.why))
    if mistake.dealt_in is not None:
        told.append(Text("-# {seat} did win on it.", seat=SEAT_NAMES[mistake.dealt_in]))
    told.append(Text("✅ **{move}** · {why}", move=better, why=mistake.fault.instead))
    return screen(
        f"### {place}/{len(moments)} · {lang.say('Hand {number}', number=number)}",
        draw_board(scene).picture,
        hand_picture(scene, hand.seat),
        lines(*map(lang.say, told)),
        (
            Button(lang.plain("Previous"), Tap.REVIEW.at(state.id, place - 1)),
            Button(lang.plain("Next"), Tap.REVIEW.at(state.id, place + 1), ButtonStyle.primary)
            if place < len(moments)
            else Button(lang.plain("Done"), Tap.REVIEW.at(state.id, place + 1)),
        ),
    )
