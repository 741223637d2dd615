"""How a hand ended, and how the match stands."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.table.state import Ending, Motion, Phase, TableState
from cogs.views.alt import meld_names, tile_names
from cogs.views.lobby import paused_line, vote_lines
from cogs.views.localizer import Localizer
from cogs.views.news import payment
from cogs.views.scene import Scene, player_name, signed, total
from cogs.views.score import line_text, score_lines, win_picture
from cogs.views.screen import Button, Part, Picture, Screen, Tap, lines, screen
from engine.play.events import Ended, Paid, Shown, Won
from engine.rule_set import RuleSet
from engine.scoring import Win
from engine.text import Text
from engine.tiles import tile_name
from images.hand import HandPicture
from images.layout import lay, lay_meld

MOST_WINS = 4
ENDINGS = {
    Ending.FINISHED: Text("Final scores"),
    Ending.REQUESTED: Text("The table has ended"),
    Ending.VOIDED: Text("The table has ended, and the hand in play does not count"),
    Ending.ABANDONED: Text("Nobody was playing, so the table has closed"),
    Ending.BROKEN: Text("A fault has closed the table, and the hand in play does not count"),
}


def result(scene: Scene) -> Screen:
    parts: list[Part] = []
    lang, position, events = scene.lang, scene.view.position, scene.view.events
    wins = [event for event in events if isinstance(event, Won)]
    # Where a seat can win again and again, only its best fits in the message.
    best = {won.win.seat: won for won in sorted(wins, key=lambda won: won.score.payments[won.win.seat])}
    detailed = [won for won in wins if len(wins) <= MOST_WINS or won is best[won.win.seat]]
    for won in detailed:
        parts.append(f"### {lang.say(_how(scene, won.win))} · {lang.say(won.score.headline)}")
        picture, said = (
            win_picture(won.win, won.score, lang, scene.view.wild),
            score_lines(won.score, scene.name, lang),
        )
        parts += [picture, said] if len(wins) == 1 else _small(picture, said)
    if detailed:
        parts.append(tuple(_explain_button(scene, won, wins) for won in detailed))
    parts += [f"### {lang.say(event.reason)}" for event in events if isinstance(event, Ended)]
    others = [(Text("Other wins"), won.score.payments) for won in wins if not any(won is d for d in detailed)]
    others += [(event.reason, event.payments) for event in events if isinstance(event, Paid) and event.reason]
    totals = {
        why: [sum(paid[seat] for each, paid in others if each == why) for seat in scene.rules.seats]
        for why, _ in others
    }
    parts.append(lines(*(lang.say(payment(scene, why, paid)) for why, paid in totals.items())))
    for shown in (event for event in events if isinstance(event, Shown)):
        parts.append(_shown_hand(scene, shown))
        if score := shown.score:
            parts.append(lines(*(f"-# {line_text(line, lang)}" for line in (*score.workings, *score.lines))))
    parts.append(
        lines(
            *(
                lang.say("-# {label}: {tiles}", label=label, tiles=list(map(tile_name, tiles)))
                for label, tiles in scene.view.displays.items()
            )
        )
    )
    changes = [
        scene.view.seats[position.seat_of(player)].score - position.scores[player]
        for player in scene.rules.seats
    ]
    return screen(*parts, *standings(scene.state, scene.rules, lang, changes).parts)


def _small(picture: Picture, said: str) -> list[Part]:
    """So that several wins fit a phone."""
    hand = picture.subject
    assert isinstance(hand, HandPicture)
    tiles = HandPicture((), (sum(hand.standing, ()), *hand.laid_down))
    brief = "; ".join(line.removeprefix("- ") for line in said.splitlines() if line)
    return [replace(picture, subject=tiles), f"-# {brief}"]


def _explain_button(scene: Scene, won: Won, wins: list[Won]) -> Button:
    label = Text("Score it") if len(wins) == 1 else Text("Score: {name}", name=scene.name(won.win.seat))
    index = next(index for index, each in enumerate(wins) if each is won)
    return Button(scene.lang.plain(label), Tap.EXPLAIN.at(scene.state.id, scene.state.hand_number, index))


def _how(scene: Scene, win: Win) -> Text:
    name = scene.name(win.seat)
    if win.tile is None:
        return Text("{name} wins", name=name)
    if win.source is None:
        return Text("{name} wins by self-draw", name=name)
    return Text("{name} wins from {other}", name=name, other=scene.name(win.source))


def _shown_hand(scene: Scene, shown: Shown) -> Picture:
    # The name comes last, as that is the end that is cut to fit.
    title = scene.lang.plain(
        "{caption} · {name}", caption=shown.caption, name=scene.pictured_name(shown.seat)
    )
    alt = scene.lang.plain(
        "Tiles: {tiles}. Sets: {melds}.", tiles=tile_names(shown.tiles), melds=meld_names(shown.melds)
    )
    # At the smaller size, as there may be four of them.
    tiles = (lay(shown.tiles, scene.view.wild), *map(lay_meld, shown.melds), lay(shown.aside))
    return Picture(HandPicture((), tiles, title), f"{title}. {alt}", scene.lang)


def standings(state: TableState, rules: RuleSet, lang: Localizer, changes: list[int] | None = None) -> Screen:
    final = rules.conclude(state.position) if state.phase is Phase.CLOSED else None
    scores = final.scores if final else state.position.scores
    places = final.places if final else [1 + sum(other > score for other in scores) for score in scores]
    if final and changes:  # with any deposits that were left
        changes = [
            each + now - was for each, now, was in zip(changes, scores, state.position.scores, strict=True)
        ]
    pays_in_full = state.places_count and not state.places_withheld
    table = [
        f"{places[player]}\\. "  # as a markdown list, equal places would be renumbered
        + lang.say("{name} **{score}**", name=player_name(state, player), score=total(scores[player]))
        + (f" ({signed(changes[player])})" if changes and changes[player] else "")
        + (f" · {lang.say(final.remarks[player])}" if final and final.remarks and pays_in_full else "")
        for player in sorted(rules.seats, key=places.__getitem__)
    ]
    if state.phase is Phase.CLOSED:
        heading = lang.say(ENDINGS[state.ending or Ending.FINISHED])
        rematch = Button(lang.plain("Rematch"), Tap.REMATCH.at(state.id), ButtonStyle.primary)
        if state.places_withheld:
            table.append(
                lang.say(
                    "-# This match was timed or cut short, so computers are left out of its placing bonus."
                )
            )
        record = Button(lang.plain("Record"), Tap.RECORD.at(state.id))
        review = Button(lang.plain("Review"), Tap.REVIEW.at(state.id))
        buttons = (review, record) if state.reserved else (rematch, review, record)
        return screen(lines(f"### {heading}", *table), buttons)
    ready = [person.name for person in state.people if person.id in state.votes.get(Motion.READY, ())]
    if state.paused:
        footer = paused_line(lang)
    elif ready:
        footer = lang.say("-# Ready: {names}", names=ready)
    else:
        footer = lang.say("-# The next hand is dealt when everyone is ready, or after a short while.")
    button = Button(lang.plain("Ready"), Tap.READY.at(state.id, state.hand_number), ButtonStyle.success)
    return screen(lines(f"**{lang.say('Scores')}**", *table, footer, *vote_lines(state, lang)), (button,))
