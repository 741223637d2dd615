"""`/leaderboard`, `/stats`, `/season` and `/export`."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import discord
from discord import app_commands

from cogs.commands.base import (
    FILE_WEIGHT,
    RULES_CHOICES,
    Choices,
    Handler,
    choices,
    command,
    fixed_choices,
    selected,
)
from cogs.commands.naming import NamingCog, known_guest
from cogs.commands.permissions import reader_of, require_moderator, require_posting
from cogs.commands.tree import SERVERS, servers_only
from cogs.delivery.replies import defer, send_files, update
from cogs.hosting.bulletins import Leaders
from cogs.sheets.dates import typed_date
from cogs.store import history, seasons, standings
from cogs.store.ledger import DAY, unix_time
from cogs.store.standings import Scope
from cogs.views.export import spreadsheets
from cogs.views.screen import MOST_ENTRIES, Button, Screen, Tap
from cogs.views.standings import game_name, leaderboard, listed_name, period_names, season_list, stats_page
from engine.rule_set import RuleSet
from engine.rules import score, with_seats
from engine.text import Refusal, Text

RULES_HELP = "Which mahjong; each has its own points"
SEASON_HELP = "A season, today, or all time"
PLAYERS_HELP = "Games for three are ranked apart from games for four"
RANKINGS = {"points": Text("Points"), "rating": Text("Rating")}

Seats = app_commands.Range[int, 3, 4]


class Span(NamedTuple):
    rules: RuleSet
    scope: Scope
    period: str
    periods: dict[str, Text]


class Standings(NamingCog):
    season = app_commands.Group(name="season", description="This server's seasons", allowed_contexts=SERVERS)

    async def _periods(self, guild_id: int) -> tuple[dict[str, Text], str]:
        return period_names(await seasons.newest_first(self.database, guild_id))

    async def _span(
        self, interaction: discord.Interaction, rules: str | None, typed: str, seats: int | None
    ) -> Span:
        assert interaction.guild_id
        self.cool_down(interaction)
        saved, lang = await self.settings_here(interaction), self.lang(interaction)
        played = saved.rule_set(rules, seats)
        periods, usual = await self._periods(interaction.guild_id)
        spellings = {lang.plain(name).casefold(): key for key, name in periods.items()}
        spellings |= {key: key for key in periods}
        if not (period := spellings.get(" ".join(typed.casefold().split()) or usual)):
            raise Refusal(
                Text('there is no season called "{name}"; `/season list` shows them', name=typed[:100])
            )
        in_menu = dict(list(periods.items())[: MOST_ENTRIES - 1]) | {period: periods[period]}
        scope = Scope.of(interaction.guild_id, played.id, period, saved.people_only, played.seat_count)
        return Span(played, scope, period, in_menu)

    @command("This server's standings")
    @app_commands.describe(
        rules=RULES_HELP,
        season=SEASON_HELP,
        players=PLAYERS_HELP,
        by="Rank by points or by rating",
        live="For moderators: True posts 40 places that keep themselves current",
    )
    @app_commands.choices(rules=RULES_CHOICES, by=fixed_choices(RANKINGS))
    @servers_only
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        season: str = "",
        by: str = "points",
        players: Seats | None = None,
        live: bool = False,
    ) -> None:
        span = await self._span(interaction, rules, season, players)
        if live:
            await self._post(interaction, span, span.period if season else "usual", by)
            return
        await defer(interaction, private=False)
        await update(interaction, await self._leaderboard(interaction, span, by == "rating", 0))

    async def _post(self, interaction: discord.Interaction, span: Span, period: str, by: str) -> None:
        require_moderator(interaction)
        require_posting(interaction)
        await defer(interaction)
        scope, channel = span.scope, str(interaction.channel_id)
        leaders = Leaders(channel, scope.rules, str(scope.seats), period, by, interaction.locale.value)
        await self.host.bulletins.post_leaders(scope.guild_id, leaders)
        await self.tell(interaction, Text("It is posted, and keeps itself current until you delete it."))

    async def _leaderboard(
        self, interaction: discord.Interaction, span: Span, by_rating: bool, page: int
    ) -> Screen:
        rows = await (standings.by_rating if by_rating else standings.by_points)(self.database, span.scope)

        def at(rated: bool, to: int, seats: int = span.scope.seats) -> str:
            return Tap.LEADERS.at(to, span.rules.id, span.period, int(rated), seats)

        lang = await self.public_lang(interaction)
        game_ids = {form.id for seats in (3, 4) if (form := with_seats(span.rules, seats))}
        others = set[int]()
        for game_id in game_ids:
            others |= await standings.seat_counts(self.database, span.scope.guild_id, game_id)
        more = tuple(
            Button(lang.plain("{count} players", count=seats), at(by_rating, 0, seats))
            for seats in others - {span.scope.seats}
        )
        game = game_name(span.rules.id, span.scope.seats)
        return leaderboard(
            rows, game, span.periods, span.period, by_rating, page, interaction.user.id, at, more, lang
        )

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.LEADERS: self._turn_page}

    async def _turn_page(
        self, interaction: discord.Interaction, page: int, rules: str, period: str, by_rating: str, *more: str
    ) -> None:
        seats = next(map(int, filter(str.isdigit, more)), None)
        span = await self._span(interaction, rules, [*selected(interaction), period][0], seats)
        await interaction.response.defer()
        await update(interaction, await self._leaderboard(interaction, span, by_rating == "1", page))

    @command("A player's figures, best hand and points over time")
    @app_commands.describe(
        player="Whose; your own if not given",
        guest="A guest, in place of a member",
        rules=RULES_HELP,
        season=SEASON_HELP,
        players=PLAYERS_HELP,
    )
    @app_commands.choices(rules=RULES_CHOICES)
    @servers_only
    async def stats(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        rules: str | None = None,
        season: str = "",
        players: Seats | None = None,
        guest: str = "",
    ) -> None:
        span, user = await self._span(interaction, rules, season, players), player or interaction.user
        user_id, name = user.id, user.display_name
        if guest:
            roster = await self.roster_shown(interaction)
            user_id, name, *_ = roster.holder(known_guest(roster, guest).id)
        await defer(interaction, private=False)
        figures, best = await standings.stats(self.database, span.scope, user_id), None
        with suppress(Refusal):  # under today's house rules its tiles may not exist
            best = score(span.rules, figures.best[0]) if figures.best else None
        period, lang = span.periods[span.period], await self.public_lang(interaction)
        await update(
            interaction, stats_page(listed_name(user_id, name), span.rules, period, figures, best, lang)
        )

    @command("The standings and every result, for a spreadsheet")
    @app_commands.describe(rules=RULES_HELP, season=SEASON_HELP, players=PLAYERS_HELP)
    @app_commands.choices(rules=RULES_CHOICES)
    @servers_only
    async def export(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        season: str = "",
        players: Seats | None = None,
    ) -> None:
        self.cool_down(interaction, FILE_WEIGHT)
        scope = (await self._span(interaction, rules, season, players)).scope
        await defer(interaction)
        points = await standings.by_points(self.database, scope)
        ratings = await standings.by_rating(self.database, scope)
        rows = await history.ledger_rows(self.database, reader_of(interaction), scope)
        files = await asyncio.to_thread(spreadsheets, points, ratings, rows, self.lang(interaction))
        await send_files(interaction, files)

    @stats.autocomplete("guest")
    async def _guests(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_guests(interaction, typed)

    @leaderboard.autocomplete("season")
    @stats.autocomplete("season")
    @export.autocomplete("season")
    async def _seasons(self, interaction: discord.Interaction, typed: str) -> Choices:
        periods, _ = await self._periods(interaction.guild_id or 0)
        names = {key: self.lang(interaction).plain(name) for key, name in periods.items()}
        return choices(
            (name, key) for key, name in names.items() if typed.strip().casefold() in name.casefold()
        )

    @command("Start a season, ending any that is running", season, name="start")
    @app_commands.describe(
        name="Such as: Spring 2027",
        date="A past day from which games belong to it, such as 2026-09-01",
    )
    async def start_season(
        self, interaction: discord.Interaction, name: app_commands.Range[str, 1, 40], date: str = ""
    ) -> None:
        if not name.strip():
            raise Refusal(Text("a season needs a name"))
        since = min(typed_date(date) // DAY * DAY, unix_time()) if date else None
        await self._change_season(interaction, " ".join(name.split()), since)

    @command("End the season; nothing is deleted", season, name="end")
    async def end_season(self, interaction: discord.Interaction) -> None:
        await self._change_season(interaction, None)

    async def _change_season(
        self, interaction: discord.Interaction, next_name: str | None, since: int | None = None
    ) -> None:
        require_moderator(interaction)
        await seasons.change(self.database, interaction.guild_id or 0, next_name, since)
        await self._list_seasons(interaction)

    @command("The seasons, and who won each", season, name="list")
    async def list_seasons(self, interaction: discord.Interaction) -> None:
        self.cool_down(interaction)
        await self._list_seasons(interaction)

    async def _list_seasons(self, interaction: discord.Interaction) -> None:
        guild_id, saved = interaction.guild_id or 0, await self.settings_here(interaction)
        await defer(interaction, private=False)
        known = await seasons.newest_first(self.database, guild_id)
        winners = await seasons.winners(self.database, guild_id, saved.people_only)
        await update(interaction, season_list(known, winners, await self.public_lang(interaction)))
