"""A tournament's messages: its sign-up, each round's draw, and its standings."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle

from cogs.store.standings import Standing
from cogs.store.tournaments import Progress
from cogs.tournament.standings import finishes
from cogs.tournament.state import Draw, Round, Seating
from cogs.views.house import differences
from cogs.views.lists import some_of
from cogs.views.lobby import LENGTHS, PACES
from cogs.views.localizer import Localizer, Markup
from cogs.views.names import pictured_name
from cogs.views.scene import signed
from cogs.views.screen import Button, Field, Form, Part, Picture, Screen, Tap, lines, pager, screen
from cogs.views.standings import POSTED, game_name, listed_name, ranking
from cogs.views.unpictured import unpictured
from engine.text import Text
from engine.tiles import SEAT_NAMES
from images.layout import legible
from images.standings import DrawnTable, DrawPicture

TABLES_SHOWN = 8  # in one message, which has room for their buttons
ALT_NAME = 26  # characters, so that a full picture's description fits
NAMES_SHOWN = 40
PLACES_SHOWN = POSTED - 10  # which leaves room for the penalties
PENALTIES_SHOWN = 8
DRAWS = {
    Draw.NO_REPEATS: Text("No repeated opponents"),
    Draw.SWISS: Text("Swiss: near in rank, and no repeats"),
    Draw.FINAL: Text("Final: strictly by rank"),
}


def name_of(state: Progress, entrant: int | None) -> Text:
    return Text("Computer") if entrant is None else listed_name(*state.who(entrant)[:2])


def bulletins(state: Progress, now: int, lang: Localizer) -> dict[str, Screen]:
    """All that its channel should show, by name. Standings take a new name to move below each round."""
    event, shown = state.event, {"sign-up": _sign_up(state, lang)}
    for number, drawn in enumerate(event.rounds, 1):
        for start in range(0, len(drawn.tables), TABLES_SHOWN):
            shown[f"draw {drawn.tables[start].id}"] = _draw(state, number, drawn, start, lang)
    if state.awaited and not (event.is_online or event.ended_at) and 0 < event.rounds[-1].time_up_at <= now:
        said = lang.say("**Time is up.** Finish the hand in play, and enter your scores.")
        shown[f"time {event.latest_tables[0].id}"] = screen(said)
    if scored := [each for each in event.rounds if any(table.id in state.results for table in each.tables)]:
        after = "final" if event.ended_at else scored[-1].tables[0].id
        shown[f"standings {after}"] = standings_page(state, 0, lang)
    return shown


def _sign_up(state: Progress, lang: Localizer) -> Screen:
    event, setup, rules = state.event, state.event.setup, state.event.rules
    facts = [game_name(rules.id, rules.seat_count)]
    online = [Text("online"), LENGTHS[setup.length], PACES[setup.pace]]
    facts += online if event.is_online else [Text("with real tiles")]
    facts += [Text("{count} minutes a round", count=event.minutes)] * bool(event.minutes)
    names = [name_of(state, entrant) for entrant in event.present]
    buttons = (
        Button(lang.plain("Join"), Tap.TOURNAMENT.at(event.id, "join"), ButtonStyle.primary),
        Button(lang.plain("Leave"), Tap.TOURNAMENT.at(event.id, "leave")),
    )
    return screen(
        lines(
            "## " + lang.say("{name}", name=event.name),
            " · ".join(map(lang.say, facts)),
            lang.say("House rules: {house}", house=differences(rules)) if rules.house else None,
            lang.say(
                "Its games count on the leaderboard."
                if setup.ranked
                else "Its games do not count on the leaderboard."
            ),
        ),
        lang.say("**Players: {count}**", count=len(names))
        + "\n"
        + lang.say("{names}", names=some_of(names, NAMES_SHOWN)),
        lang.say("{name} has ended", name=event.name)
        if event.ended_at
        else lang.say("-# Come or go between rounds. A moderator draws each round with `/tournament next`."),
        None if event.ended_at else buttons,
    )


def _draw(state: Progress, number: int, drawn: Round, start: int, lang: Localizer) -> Screen:
    event, tables = state.event, list(enumerate(drawn.tables, 1))[start : start + TABLES_SHOWN]
    heading = "## " + lang.say("{name} · round {round}", name=event.name, round=number)
    notes = []
    if drawn.minutes and event.is_online:
        notes.append(Text("After {count} minutes, the hand in play is a table's last.", count=drawn.minutes))
    elif drawn.minutes and any(map(state.is_awaited, drawn.tables)):
        notes.append(Text("Time is up {when}.", when=Markup(f"<t:{drawn.time_up_at}:R>")))
    if drawn.byes:
        notes.append(Text("Sitting out: {names}", names=[name_of(state, each) for each in drawn.byes]))
    news, buttons = [], []
    for place, table in tables:
        if latest := _news(state, table):
            news.append(lang.say("Table {number}: {news}", number=place, news=latest))
        if state.is_awaited(table) and not (event.is_online or event.ended_at):
            label = lang.plain("Table {number}: scores", number=place)
            scores = Button(label, Tap.TOURNAMENT.at(event.id, "scores", table.id), ButtonStyle.primary)
            buttons.append(
                (scores, Button(lang.plain("Scorepad"), Tap.TOURNAMENT.at(event.id, "pad", table.id)))
            )
    top = lines(heading, f"-# {lang.say(DRAWS[drawn.draw])}", *map(lang.say, notes))
    return screen(None if start else top, *_seats(state, tables, lang), lines(*news), *buttons)


def _seats(state: Progress, tables: list[tuple[int, Seating]], lang: Localizer) -> tuple[Part, ...]:
    def name(entrant: int | None) -> str:
        if entrant is not None and (known := state.who(entrant)).name:
            return pictured_name(known.name, known.pictured_as)
        return lang.plain(name_of(state, entrant))

    winds = tuple(lang.plain(wind)[0] for wind in SEAT_NAMES)
    drawn = tuple(DrawnTable(str(place), tuple(map(name, table.players))) for place, table in tables)
    listed = [
        Text("Table {number}: {news}", number=each.number, news=[name[:ALT_NAME] for name in each.names])
        for each in drawn
    ]
    pictured = screen(Picture(DrawPicture(winds, drawn), " ".join(f"{lang.plain(t)}." for t in listed), lang))
    can_draw = all(legible(name) for each in drawn for name in each.names)
    return (pictured if can_draw else unpictured(pictured)).parts


def _news(state: Progress, table: Seating) -> Text | Markup | None:
    if game := state.results.get(table.id):
        places = [finish.place for finish in finishes(state.event.rules, table.players, game)]
        if places.count(1) != 1:
            return Text("game {number}", number=game.game_id)
        winner = name_of(state, table.players[places.index(1)])
        return Text("game {number}, won by {name}", number=game.game_id, name=winner)
    if not state.is_awaited(table):
        return Text("not played")
    return Markup(f"<#{table.thread_id}>") if table.thread_id else None


def standings_page(state: Progress, page: int, lang: Localizer) -> Screen:
    event, by_table_points = state.event, bool(state.event.rules.table_points)
    rows = []
    for line in state.standings[page * PLACES_SHOWN :][:PLACES_SHOWN]:
        known = state.who(line.entrant)
        games = round(float(line.table_points), 2) if by_table_points else len(line.places)
        rows.append(Standing(line.place, known.id, known.name, line.points, games, known.pictured_as))
    title = Text("{name} · final standings" if event.ended_at else "{name} · standings", name=event.name)
    headings = Text("Table pts" if by_table_points else "Games"), Text("Points")
    at = partial(Tap.TOURNAMENT.at, event.id)
    pages = pager(page, len(state.standings), partial(at, "standings"), lang, PLACES_SHOWN)
    return screen(
        lines("## " + lang.say(title), *_remarks(state, lang)),
        *(ranking(rows, headings, signed, lang) or [lang.say("Nobody has joined yet.")]),
        (*pages, Button(lang.plain("Export"), at("export"))),
    )


def _remarks(state: Progress, lang: Localizer) -> Iterator[str]:
    event, count = state.event, len(state.event.latest_tables)
    if event.rounds and not event.ended_at:
        done, number = count - len(state.awaited), len(event.rounds)
        yield lang.say(
            "-# Round {round}: {done} of {count} tables have finished", round=number, done=done, count=count
        )
    if fined := [
        Text("{name} {points}", name=name_of(state, line.entrant), points=signed(-line.penalties))
        for line in state.standings
        if line.penalties
    ]:
        yield lang.say("-# After penalties: {names}", names=some_of(fined, PENALTIES_SHOWN))


def scores_form(state: Progress, table: Seating, lang: Localizer) -> Form:
    hint = lang.plain("Final score, or the result after uma") if state.event.rules.deposit else ""
    fields = []
    for seat, entrant in zip(SEAT_NAMES, table.players, strict=False):
        name = state.who(entrant or 0).name or name_of(state, entrant)
        fields.append(Field(lang.plain("{label}: {name}", label=seat, name=name), 12, hint=hint))
    custom_id = Tap.TOURNAMENT.at(state.event.id, "entered", table.id)
    return Form(lang.plain("Final scores"), custom_id, tuple(fields))


def unfinished(state: Progress, action: str | None, lang: Localizer) -> Screen:
    """`action` goes on all the same, if that can be done."""
    event = state.event
    tables = [str(place) for place, table in enumerate(event.latest_tables, 1) if state.is_awaited(table)]
    said = lang.say(
        "Round {round} is not over. These tables have no result yet: {tables}.",
        round=len(event.rounds),
        tables=tables,
    )
    if not action:
        return screen(said, lang.say("-# A moderator can use `/table end` in a table's thread."))
    return screen(said, (Button(lang.plain("Go on without them"), action, ButtonStyle.danger),))
