"""What an import would book, and what it has booked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from discord import ButtonStyle

from cogs.sheets.dates import iso_day
from cogs.sheets.entries import Game, Player
from cogs.sheets.games import Reading
from cogs.store.imports import Plan
from cogs.store.ledger import Season, season_of
from cogs.store.people import Known, Roster
from cogs.views.lists import some_of
from cogs.views.localizer import Localizer, Markup
from cogs.views.scene import signed
from cogs.views.screen import Button, Entry, Menu, Screen, Tap, lines, pager, screen
from cogs.views.standings import game_name, listed_name
from engine.text import Text

PLAYERS_SHOWN = 22  # with the longest names, more would not fit the message
TABS_SHOWN = 8


@dataclass
class Pending:
    """A file that has been read. It is only in memory, so nothing of it is kept unless it is confirmed."""

    owner: tuple[int | None, int]  # the server and the moderator
    reading: Reading
    members: dict[Player, Known]
    is_complete: bool  # Discord was asked about every name
    refused: set[Player] = field(default_factory=set)  # the moderator says that these are somebody else
    plan: Plan | None = None


def players_on(page: int, plan: Plan) -> list[Player]:
    by_points = sorted(plan.totals, key=lambda player: -plan.totals[player][1])
    return by_points[page * PLAYERS_SHOWN :][:PLAYERS_SHOWN]


def nothing_new(reading: Reading) -> Text:
    return Text("Every game in that file is booked already ({count}).", count=f"{len(reading.games):,}")


def preview(
    key: int, pending: Pending, roster: Roster, seasons: Sequence[Season], page: int, lang: Localizer
) -> Screen:
    reading, plan, at = pending.reading, pending.plan, partial(Tap.IMPORT.at, key)
    if not (plan and plan.fresh):
        return screen(lang.say(nothing_new(reading)))
    if reading.maybe_totals:
        return screen(
            lines("## " + lang.say("Are these running totals?"), lang.sentence(reading.maybe_totals)),
            (Button(lang.plain("Yes: import nothing"), at("cancel"), ButtonStyle.primary),),
            (Button(lang.plain("No: they are single games"), at("games")),),
        )
    rows, entries = [], []
    for player in players_on(page, plan):
        (games, points), name = plan.totals[player], _who(player, plan.who[player], roster)
        rows.append(
            lang.say("- {name} **{points}** ({games})", name=name, points=signed(points), games=games)
        )
        if player in pending.members:
            number = list(pending.members).index(player)
            entries.append(Entry(player.name, str(number), chosen=player in pending.refused))
    facts = map(lang.say, _facts(reading, plan, seasons))
    players = lang.say("**Players: {count}**", count=len(plan.totals)) + " · " + lang.say("points (games)")
    not_them = Menu(lang.plain("Wrong member? Make a guest"), at("guests", page), tuple(entries), None)
    return screen(
        lines("## " + lang.say("Import these games?"), _summary(plan.fresh, lang), *facts),
        lines(players, *rows),
        lines(*(f"-# {lang.say(note)}" for note in _notes(reading, pending.is_complete))),
        not_them if entries else None,
        pager(page, len(plan.totals), partial(at, "page"), lang, PLAYERS_SHOWN),
        (
            Button(lang.plain("Confirm"), at("confirm"), ButtonStyle.success),
            Button(lang.plain("Cancel"), at("cancel")),
        ),
    )


def _who(player: Player, known: Known | None, roster: Roster) -> Text:
    holder = known and (known if known.id > 0 else roster.holder(known.id))
    if not holder:
        return Text("{name} (new guest)", name=player.name)
    if holder.id > 0:
        return Text("{name} → {member}", name=player.name, member=Markup(f"<@{holder.id}>"))
    return listed_name(holder.id, holder.name)


def _summary(games: Sequence[Game], lang: Localizer) -> str:
    seats = Counter((game.rules.id, game.rules.seat_count) for game in games)
    counts = [
        Text("{rules}, games: **{count}**", rules=game_name(*size), count=f"{count:,}")
        for size, count in seats.items()
    ]
    return lines(
        *map(lang.say, counts),
        lang.say("{first} to {last}", first=iso_day(games[0].played_at), last=iso_day(games[-1].played_at)),
    )


def _facts(reading: Reading, plan: Plan, seasons: Sequence[Season]) -> Iterator[Text]:
    rules = plan.fresh[0].rules
    if reading.finals and rules.deposit:
        yield Text("Final scores get this server's uma and oka.")
    elif rules.deposit:
        yield Text("The scores add up to 0, so they are taken as results after uma.")
    [(usual, _)] = Counter(game.rules.seat_count for game in plan.fresh).most_common(1)
    if odd := [game for game in plan.fresh if game.rules.seat_count != usual]:
        yield Text(
            "**Games for {count}**, which are ranked apart: {where}",
            count=odd[0].rules.seat_count,
            where=some_of([game.where for game in odd], 3),
        )
    if tabs := Counter(game.tab for game in plan.fresh if game.tab):
        named = [Text("{name} ({count})", name=tab[:31], count=count) for tab, count in tabs.most_common()]
        yield Text("Games from each tab: {names}", names=some_of(named, TABS_SHOWN))
    if seasons:
        counts = Counter(season_of(seasons, game.played_at) for game in plan.fresh)
        named = [
            Text("{name} ({count})", name=season.name if season else Text("none"), count=count)
            for season, count in counts.most_common()
        ]
        yield Text("Seasons: {names}", names=some_of(named, 4))
    if booked := len(reading.games) - len(plan.fresh):
        yield Text("Left out, as they are booked already: **{count}**", count=f"{booked:,}")
    if plan.altered:
        yield Text(
            "**Check {where}.** A game with the same day and players is booked"
            " with other scores, and would count too.",
            where=some_of([game.where for game in plan.altered], 3),
        )


def _notes(reading: Reading, is_complete: bool) -> Iterator[Text]:
    if reading.unread_rows:
        yield Text("Not read as games: {rows}", rows=some_of(reading.unread_rows, 4))
    if reading.unread_columns:
        yield Text(
            "Columns not used: {names}", names=some_of([title[:20] for title in reading.unread_columns], 8)
        )
    if not is_complete:
        yield Text("Discord could not be asked about every name just now.")
    yield Text("`/history` will show these games to their players, and to those who can see this channel.")
    yield Text("Nothing is booked until you confirm. Later, `/guest link` gives a guest's games to a member.")


def booked(import_id: int, games: Sequence[Game], moderator: str, lang: Localizer) -> Screen:
    return screen(
        lines("### " + lang.say("Imported by {name}", name=moderator), _summary(games, lang)),
        (undo_button(import_id, lang),),
    )


def undo_button(import_id: int, lang: Localizer) -> Button:
    return Button(lang.plain("Undo this import"), Tap.IMPORT.at(import_id, "undo"), ButtonStyle.danger)
