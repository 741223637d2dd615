"""Past games: the list, one game with its corrections, and a hand replayed step by step."""

from collections.abc import Sequence
from string import ascii_uppercase

from cogs.store.history import Booked, Correction, PastGame, Share
from cogs.views.board import draw_board
from cogs.views.imports import undo_button
from cogs.views.lists import menu
from cogs.views.localizer import Localizer
from cogs.views.news import news
from cogs.views.panel import hand_picture
from cogs.views.scene import Scene, signed
from cogs.views.screen import Button, Field, Form, Screen, Tap, choice_menu, lines, pager, screen
from cogs.views.settings import RULE_NAMES
from cogs.views.standings import day, listed_name
from engine.rules import RULE_SETS
from engine.text import Text
from engine.tiles import SEAT_NAMES

GAMES_SHOWN = 8
NAMES_SHOWN = 4  # people may come and go, so a game can have more than its seats
RESULTS_SHOWN = 8


def _name(share: Share) -> Text:
    if share.user_id is None:
        return Text("Computer {letter}", letter=ascii_uppercase[share.computer])
    return listed_name(share.user_id, share.name)


def _shares(shares: Sequence[Share]) -> list[Text]:
    return [Text("{name} {points}", name=_name(s), points=signed(s.points)) for s in shares]


def _title(game: PastGame) -> Text:
    return Text("Game {number} · {rules}", number=game.id, rules=RULE_NAMES[game.rules])


def _label(result: Booked) -> Text:
    names = {"hand": Text("Hand {number}", number=result.number), "final": Text("Finishing places")}
    return names.get(result.kind, Text("Final scores"))


def game_list(games: Sequence[PastGame], user_id: int, page: int, lang: Localizer) -> Screen:
    """`games` has one more than fits, if there is another page."""
    shown = games[:GAMES_SHOWN]
    rows = []
    for game in shown:
        when = day(game.played_at) if game.finished else Text("still being played")
        shares = Text("voided") if game.is_void else _shares(game.totals[:NAMES_SHOWN])
        rows.append(lang.say("**{title}** · {day}\n-# {shares}", title=_title(game), day=when, shares=shares))
    return screen(
        lines("## " + lang.say("History"), *rows or [lang.say("No games yet.")]),
        menu(Text("Look at a game"), Tap.GAME.at(0, "show", 0), {str(g.id): _title(g) for g in shown}, lang),
        pager(page, page * GAMES_SHOWN + len(games), lambda to: Tap.GAMES.at(to, user_id), lang, GAMES_SHOWN),
    )


def game_page(game: PastGame, page: int, is_moderator: bool, lang: Localizer) -> Screen:
    shown = game.results[page * RESULTS_SHOWN :][:RESULTS_SHOWN]
    rows = []
    for result in shown:
        moved = _shares([share for share in result.shares if share.points]) or Text("no change")
        row = lang.say("{label}: {shares}", label=_label(result), shares=moved)
        rows.append(f"- ~~{row}~~" if result.void else f"- {row}")
    for fix in [fix for fix in game.corrections if fix.result_id in (None, *(result.id for result in shown))]:
        rows.append(f"-# {lang.say(_correction(fix, shown))}")
    elsewhere = Text("imported") if game.import_id else Text("played with real tiles")
    facts = [day(game.played_at), Text("played here") if game.table_id else elsewhere]
    facts += [Text("unranked")] * (not game.ranked) + [Text("still being played")] * (not game.finished)
    hands, buttons = {}, [Button(lang.plain("All games"), Tap.GAMES.at(0, 0))]
    if game.finished and game.table_id:
        hands = {str(result.number): _label(result) for result in shown if result.kind == "hand"}
        buttons.append(Button(lang.plain("Review"), Tap.REVIEW.at(game.table_id)))
        buttons.append(Button(lang.plain("Record"), Tap.RECORD.at(game.table_id)))
    if game.import_id and is_moderator:
        buttons.append(undo_button(game.import_id, lang))
    fixes = {str(each.id): _label(each) for each in shown if not each.void} | {"0": Text("The whole game")}
    return screen(
        lines(
            "### " + lang.say(_title(game)),
            "-# " + lang.say("{facts}", facts=facts),
            lang.say("**{shares}**", shares=_shares(game.totals[:8])),
            *rows,
        ),
        menu(Text("Replay a hand"), Tap.GAME.at(game.id, "replay"), hands, lang),
        menu(Text("Void or amend…"), Tap.GAME.at(game.id, "correct"), fixes, lang) if is_moderator else None,
        pager(page, len(game.results), lambda to: Tap.GAME.at(game.id, "show", to), lang, RESULTS_SHOWN),
        tuple(buttons),
    )


def correction_form(game: PastGame, result: Booked | None, lang: Localizer) -> Form:
    fields = [Field(lang.plain("Why? To void it, fill in nothing else"), 100)]
    for share in result.shares if result else ():
        assert result
        label = lang.plain("Was {points}: {name}", name=_name(share), points=share.points)
        fields.append(Field(label, 12, required=False, hint=lang.plain(_what_to_enter(game, result))))
    title = Text("Void or amend: {what}", what=_label(result)) if result else Text("Void the whole game")
    return Form(
        lang.plain(title), Tap.GAME.at(game.id, "corrected", result.id if result else 0), tuple(fields)
    )


def _what_to_enter(game: PastGame, result: Booked) -> Text:
    if result.kind == "hand":
        return Text("Their gain or −loss in this hand alone")
    if result.kind == "final":
        return Text("Their uma, oka and left-over sticks alone")
    if RULE_SETS[game.rules]().start_score:
        return Text("Their final score before uma, such as 32000. The figure above is after uma.")
    return Text("Their final score")


def correction_notice(game: PastGame, lang: Localizer) -> Screen:
    """The latest correction, and how the game now stands."""
    fix = game.corrections[-1]
    members = tuple({share.user_id: None for share in game.totals if share.user_id and share.user_id > 0})
    stands = lang.say("It now stands at: **{shares}**", shares=_shares(game.totals[:8]))
    return screen(
        lines(
            "### " + lang.say("Corrected: {game}", game=_title(game)),
            lang.say(_correction(fix, game.results)),
            None if game.is_void else stands,
            lang.say("-# `/history` has every result."),
            " ".join(f"<@{user_id}>" for user_id in members),
        ),
        pings=members,
    )


def _correction(fix: Correction, results: Sequence[Booked]) -> Text:
    return Text(
        "{what} {verb} by {who}, {day}: {why}",
        what=next((_label(each) for each in results if each.id == fix.result_id), Text("The whole game")),
        verb=Text("amended") if fix.is_amendment else Text("voided"),
        who=listed_name(0, fix.moderator),
        day=day(fix.made_at),
        why=fix.reason,
    )


def replay_page(scene: Scene, game_id: int, step: int, steps: int) -> Screen:
    lang, seat, number = scene.lang, scene.view.viewer, scene.state.hand_number
    assert seat is not None

    def jump(label: str, by: int) -> Button:
        to = min(max(step + by, 0), steps)
        return Button(label, Tap.GAME.at(game_id, "step", number, to, seat, by), disabled=to == step)

    seats = {
        str(each): Text("{seat}, {name}", seat=SEAT_NAMES[each], name=scene.name(each))
        for each in scene.rules.seats
    }
    return screen(
        draw_board(scene).picture,
        hand_picture(
            scene, seat, Text("{caption} · {name}", caption=SEAT_NAMES[seat], name=scene.pictured_name(seat))
        ),
        lines(*news(scene, 2), "-# " + lang.say("Move {step} of {steps}", step=step, steps=steps)),
        (jump("−10", -10), jump("−1", -1), jump("+1", 1), jump("+10", 10)),
        choice_menu(Tap.GAME.at(game_id, "step", number, step), Text("Seen from"), seats, str(seat), lang),
        (Button(lang.plain("Back to the game"), Tap.GAME.at(game_id, "show", 0)),),
    )
