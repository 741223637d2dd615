"""`/tournament`, and the buttons of its messages."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from cogs.commands import which_tournament as which
from cogs.commands.base import (
    FILE_WEIGHT,
    Choices,
    Handler,
    choices,
    command,
    defer_tap,
    fixed_choices,
    is_private_tap,
    read_points,
    selected,
)
from cogs.commands.naming import sitter_of
from cogs.commands.permissions import (
    moderates,
    parent_of,
    require_bot_permissions,
    require_channel,
    require_moderator,
    require_posting,
)
from cogs.commands.record import PadCog, with_scores
from cogs.commands.tables import SETUP_CHOICES, house_rules, typed_changes
from cogs.commands.tree import SERVERS
from cogs.delivery.replies import ask, defer, reply, send_files, update
from cogs.hosting.host import Host
from cogs.hosting.rounds import Rounds
from cogs.sheets.cells import fold, tidy
from cogs.sheets.points import for_players, result_unit
from cogs.store import people, tournaments
from cogs.store.ledger import unix_time
from cogs.store.scorepads import Pad, Sitter
from cogs.store.tournaments import Progress
from cogs.table.state import Length, Pace, Setup, TableState
from cogs.tournament.state import MOST_ENTRANTS, Draw, Entrant, Penalty, Tournament
from cogs.views import tournament as views
from cogs.views.export import tournament_sheets
from cogs.views.lists import some_of
from cogs.views.scene import signed
from cogs.views.screen import MOST_ENTRIES, Tap, screen
from cogs.views.standings import listed_name
from engine.text import Refusal, Text

MOST_RUNNING = 10  # in a server
MINUTES = "A round's time limit in minutes; 0 for none"
WHICH = "Which tournament; the latest here if not given"
Minutes = app_commands.Range[int, 0, 1440]


class Tournaments(PadCog):
    tournament = app_commands.Group(
        name="tournament",
        description="A club night or a tournament, online or with real tiles",
        allowed_contexts=SERVERS,
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._rounds = Rounds(host)
        host.on_online.append(self._rounds.resume)

    @command("For moderators: open the sign-up in this channel", tournament)
    @app_commands.describe(
        name="Such as: Spring Open",
        online="True to play here in Discord, False with real tiles",
        rules="Which mahjong to play",
        ranked="True makes its games count on the leaderboard, and so toward the season",
        minutes=MINUTES,
        length="How long to play",
        pace="How long each move may take",
        computers="Online: False gives byes, where computers would fill the tables",
        wait="Online: minutes until a computer takes the seat of a no-show; 5 if not given",
        house="A saved set of house rules, or changes to this server's",
        players="How many sit at a table, where the rules allow three",
    )
    @app_commands.choices(**SETUP_CHOICES)
    async def create(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, 40],
        online: bool,
        rules: str | None = None,
        ranked: bool = False,
        minutes: Minutes = 0,
        length: str | None = None,
        pace: str | None = None,
        computers: bool = True,
        wait: app_commands.Range[int, 1, 1440] = 5,
        house: str = "",
        players: app_commands.Range[int, 3, 4] | None = None,
    ) -> None:
        assert interaction.guild_id and interaction.channel_id
        require_moderator(interaction)
        self.cool_down(interaction)
        if not tidy(name):
            raise Refusal(Text("a tournament needs a name"))
        saved = await self.settings_here(interaction)
        _require_place(interaction, online, saved.channels)
        asked = house_rules(saved, rules, house)
        asked = for_players(asked, players or asked.seat_count, None if house else saved.house)
        setup = Setup(asked.id, asked.house, Length(length or saved.length), Pace(pace or saved.pace), ranked)
        saved.apply_to(probe := TableState(0, interaction.guild_id, 0, "", setup, 0, 0))
        if ranked and probe.why_unranked(asked):
            raise Refusal(Text("only games under this server's own rules can count on its leaderboard"))
        typed = {} if saved.named(house) else typed_changes(house, asked)
        played = asked.with_house(
            {key: value for key, value in asked.tournament_house.items() if key not in typed}
        )
        event = Tournament(
            *(0, interaction.guild_id, interaction.channel_id, parent_of(interaction.channel)),
            *(tidy(name), interaction.locale.value, replace(setup, house=played.house)),
            is_online=online,
            seed=self.host.services.chance.getrandbits(48),
            has_fillers=online and computers,
            minutes=minutes,
            wait=wait,
        )
        async with self.database.transaction() as sql:
            latest = await tournaments.newest_first(sql, event.guild_id, unix_time())
            running = [each for each in latest if not each.ended_at]
            for other in (each for each in running if each.channel_id == event.channel_id):
                raise Refusal(
                    Text("{name} is running in this channel; `/tournament end` it first", name=other.name)
                )
            if len(running) >= MOST_RUNNING:
                raise Refusal(Text("a server can run {most} tournaments at once", most=MOST_RUNNING))
            await tournaments.add(sql, event)
        await self.tell(
            interaction,
            Text(
                "The sign-up is open. Add others with `/tournament join`, and draw"
                " each round with `/tournament next`."
            ),
        )
        self.host.bulletins.watch(event.guild_id)

    # Coming and going

    @command("Sign up, from the next round on", tournament)
    @app_commands.describe(names="For moderators: @members or guests' names, with commas between")
    async def join(self, interaction: discord.Interaction, names: str = "") -> None:
        self.cool_down(interaction)
        event = await which.running(self.database, interaction)
        if not names.strip():
            await self._enter(interaction, event, [sitter_of(interaction.user)])
            return
        require_moderator(interaction)
        if interaction.channel_id != event.channel_id:  # they must be able to see that one
            raise Refusal(Text("add players in the tournament's own channel"))
        await defer(interaction)
        roster, sitters = await self.roster(interaction), []
        for name in which.split_names(names):
            sitter, namesake = await self.sitter(interaction, name, roster)
            sitters.append(
                await self.member(interaction, namesake.id) if namesake and namesake.id else sitter
            )
            if event.is_online and not sitters[-1].id:
                raise Refusal(
                    Text("{name} is not a member, and a guest cannot play online", name=sitter.name)
                )
        await self._enter(interaction, event, sitters)

    async def _enter(
        self, interaction: discord.Interaction, event: Tournament, sitters: Sequence[Sitter]
    ) -> None:
        async with tournaments.edit(self.database, event) as (sql, event):
            ids = dict.fromkeys(await people.enrol(sql, event.guild_id, sitters))
            roster = await people.roster(sql, event.guild_id)
            entered = {roster.holder(each.user_id).id: each for each in event.entrants}
            # Nothing is left to know them by, so any newcomer may be they, shedding their results.
            at_stake = event.drawn | {penalty.entrant for penalty in event.penalties}
            is_guarded = any(not roster.holder(event.entrants[each].user_id).name for each in at_stake)
            if is_guarded and ids.keys() - entered.keys() and not moderates(interaction):
                raise Refusal(
                    Text(
                        "one of its players has deleted their data, so only a moderator can add "
                        "newcomers to {name} now",
                        name=event.name,
                    )
                )
            for user_id in ids:
                if user_id in entered:
                    entered[user_id].has_left = False
                else:
                    event.entrants.append(Entrant(user_id))
            if len(event.entrants) > MOST_ENTRANTS:
                raise Refusal(Text("a tournament takes at most {most} players", most=MOST_ENTRANTS))
        names = some_of([listed_name(*roster.holder(each)[:2]) for each in ids], views.NAMES_SHOWN)
        said = Text("In the draw from round {round}: {names}", round=len(event.rounds) + 1, names=names)
        await self.tell(interaction, said)

    @command("Drop out, from the next round on; your results stay", tournament)
    @app_commands.describe(player="For moderators: somebody else")
    async def leave(self, interaction: discord.Interaction, player: str = "") -> None:
        self.cool_down(interaction)
        if player:
            require_moderator(interaction)
        event = await which.running(self.database, interaction)
        await self._drop_out(interaction, event, player or interaction.user.mention)

    async def _drop_out(self, interaction: discord.Interaction, event: Tournament, player: str) -> None:
        async with tournaments.edit(self.database, event) as (sql, event):
            state = await tournaments.progress(sql, event)
            event.entrants[entrant := which.entrant(state, player)].has_left = True
        name, number = views.name_of(state, entrant), len(event.rounds) + 1
        await self.tell(
            interaction, Text("Out of the draw from round {round}: {name}", round=number, name=name)
        )

    # Rounds

    @command("For moderators: draw the next round", tournament, name="next")
    @app_commands.describe(
        draw="Who plays whom; as in the last round if not given",
        minutes=MINUTES,
        again="True draws this round again, if nobody has begun to play",
    )
    @app_commands.choices(draw=fixed_choices(views.DRAWS))
    async def next_round(
        self,
        interaction: discord.Interaction,
        draw: str = "",
        minutes: Minutes | None = None,
        again: bool = False,
    ) -> None:
        require_moderator(interaction)
        self.cool_down(interaction)
        event = await which.running(self.database, interaction)
        await defer(interaction)
        await self._next(interaction, event, draw, minutes, again)

    async def _next(
        self,
        interaction: discord.Interaction,
        event: Tournament,
        draw: str,
        minutes: int | None,
        again: bool,
        despite: int | None = None,
    ) -> None:
        """`despite` is how many tables had been drawn when the moderator chose not to wait for some."""
        async with self._rounds.lock(event):
            state, lang = await self._rounds.progress(event), self.lang(interaction)
            event = state.event
            self.host.bulletins.watch(event.guild_id)
            if again or not event.is_online or all(table.table_id for table in event.latest_tables):
                if state.awaited and not again and despite != event.tables_drawn:
                    limit = "" if minutes is None else minutes
                    action = Tap.TOURNAMENT.at(event.id, "next", event.tables_drawn, draw, limit)
                    await update(
                        interaction, views.unfinished(state, None if event.is_online else action, lang)
                    )
                    return
                if despite not in (None, event.tables_drawn):
                    raise Refusal(Text("another round has been drawn since"))
                await self._rounds.draw(state, Draw(draw) if draw else None, minutes, again)
            await self._rounds.open_tables(event)
            count = len((await self._rounds.progress(event)).event.rounds)
        await update(interaction, screen(lang.say("Round {round} is drawn.", round=count)))

    @command("For moderators: take points off a player's total", tournament)
    @app_commands.describe(
        player="An @member, or a guest's name",
        points="How many to take off; with a + before it, how many to give back",
        reason="Why; it is announced",
    )
    async def penalty(
        self,
        interaction: discord.Interaction,
        player: str,
        points: str,
        reason: app_commands.Range[str, 1, 100],
    ) -> None:
        require_moderator(interaction)
        self.cool_down(interaction)
        event = await which.running(self.database, interaction)
        async with tournaments.edit(self.database, event) as (sql, event):
            state, amount = await tournaments.progress(sql, event), abs(read_points(points))
            amount *= result_unit(event.rules, amount) * (-1 if fold(points).startswith("+") else 1)
            entrant = which.entrant(state, player)
            total = amount + sum(each.points for each in event.penalties if each.entrant == entrant)
            if total < 0 or not amount:
                raise Refusal(
                    Text("a penalty takes some points off, and no more can be given back than were taken")
                )
            others = [each for each in event.penalties if each.entrant != entrant]
            event.penalties = [*others, Penalty(entrant, total)]
        name, lang = views.name_of(state, entrant), await self.public_lang(interaction)
        said = Text("Penalty for {name}: **{points}** · {why}", name=name, points=signed(-amount), why=reason)
        await reply(interaction, screen(lang.say(said)), private=interaction.channel_id != event.channel_id)

    @command("For moderators: finish, and post the final standings", tournament)
    async def end(self, interaction: discord.Interaction) -> None:
        require_moderator(interaction)
        event = await which.running(self.database, interaction)
        await defer(interaction)
        await self._end(interaction, event, is_sure=False)

    async def _end(self, interaction: discord.Interaction, event: Tournament, is_sure: bool) -> None:
        async with self._rounds.lock(event):
            state, lang = await self._rounds.progress(event), self.lang(interaction)
            is_in_play = any(state.running.get(table.table_id or 0) for table in state.awaited)
            if is_in_play or (state.awaited and not is_sure):
                action = None if is_in_play else Tap.TOURNAMENT.at(event.id, "end")
                await update(interaction, views.unfinished(state, action, lang))
                return
            await self._rounds.close_lobbies(state.awaited)
            async with tournaments.edit(self.database, event) as (_, event):
                event.ended_at = unix_time()
        await update(interaction, screen(lang.say("{name} has ended", name=event.name)))

    # Standings

    @command("How a tournament stands, or how it ended", tournament)
    @app_commands.describe(name=WHICH)
    async def standings(self, interaction: discord.Interaction, name: str = "") -> None:
        self.cool_down(interaction)
        event = await which.named(self.database, interaction, name)
        await defer(interaction, interaction.channel_id != event.channel_id)  # its channel may be private
        state, lang = await self._rounds.progress(event), await self.public_lang(interaction)
        await update(interaction, views.standings_page(state, 0, lang))

    @command("A tournament's standings and games, for a spreadsheet", tournament)
    @app_commands.describe(name=WHICH)
    async def export(self, interaction: discord.Interaction, name: str = "") -> None:
        await self._export(interaction, await which.named(self.database, interaction, name))

    async def _export(self, interaction: discord.Interaction, event: Tournament) -> None:
        self.cool_down(interaction, FILE_WEIGHT)
        await defer(interaction)
        state, lang = await self._rounds.progress(event), self.lang(interaction)
        await send_files(interaction, await asyncio.to_thread(tournament_sheets, state, lang))

    @standings.autocomplete("name")
    @export.autocomplete("name")
    async def _names(self, interaction: discord.Interaction, typed: str) -> Choices:
        events = await which.visible(self.database, interaction)
        return choices((each.name, f"#{each.id}") for each in events if fold(typed) in fold(each.name))

    @join.autocomplete("names")
    async def _newcomers(self, interaction: discord.Interaction, typed: str) -> Choices:
        *_, last = re.split(r"[,，、]", typed)
        before = typed.removesuffix(last) + " " * (last != typed)
        # Taking a suggestion for the last name is a choice, so what has been typed is offered first.
        found = await self.suggest(interaction, last.strip(), lambda known: not known.linked_to, before)
        return (choices([(typed, typed)] if typed.strip() else []) + found)[:MOST_ENTRIES]

    @leave.autocomplete("player")
    @penalty.autocomplete("player")
    async def _entrants(self, interaction: discord.Interaction, typed: str) -> Choices:
        events, roster = (await which.visible(self.database, interaction))[:1], await self.roster(interaction)
        entered = {roster.holder(each.user_id).id for event in events for each in event.entrants}
        return await self.suggest(interaction, typed, lambda known: known.id in entered)

    # Buttons

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.TOURNAMENT: self._tap}

    async def _tap(self, interaction: discord.Interaction, event_id: int, *action: str) -> None:
        self.cool_down(interaction)
        async with self.database.reading() as sql:
            event = await tournaments.load(sql, event_id)
        if action[0] in ("next", "end"):
            require_moderator(interaction)
            await interaction.response.defer()
        match action:
            case ["join"]:
                await self._enter(interaction, event, [sitter_of(interaction.user)])
            case ["leave"]:
                await self._drop_out(interaction, event, interaction.user.mention)
            case ["next", despite, draw, minutes]:
                limit = int(minutes) if minutes else None
                await self._next(interaction, event, draw, limit, again=False, despite=int(despite))
            case ["end"]:
                await self._end(interaction, event, is_sure=True)
            case ["export"]:
                await self._export(interaction, event)
            case ["standings", page]:  # for them alone, as the posted standings are everyone's
                await defer_tap(interaction, in_place=is_private_tap(interaction))
                state = await self._rounds.progress(event)
                await update(interaction, views.standings_page(state, int(page), self.lang(interaction)))
            case [how, seating_id]:
                await self._keep_score(interaction, await self._rounds.progress(event), how, int(seating_id))

    async def _keep_score(
        self, interaction: discord.Interaction, state: Progress, how: str, seating_id: int
    ) -> None:
        event = state.event
        if not (table := event.table(seating_id)):
            raise Refusal(tournaments.REDRAWN)
        if seating_id in state.results:
            raise Refusal(tournaments.HAS_RESULT)
        sitters = [state.who(entrant).sitter for entrant in table.players if entrant is not None]
        if interaction.user.id not in [sitter.id for sitter in sitters] and not moderates(interaction):
            raise Refusal(Text("only this table's players, or a moderator, can enter its scores"))
        if event.ended_at:
            raise Refusal(Text("{name} has ended", name=event.name))
        if how == "scores":
            await ask(interaction, views.scores_form(state, table, self.lang(interaction)))
            return
        pad = Pad(event.guild_id, interaction.user.id, event.setup.rules, event.setup.house, sitters)
        pad.seating, pad.ranked = (event.id, seating_id), event.setup.ranked
        await self.begin(interaction, with_scores(pad, selected(interaction)) if how == "entered" else pad)


def _require_place(interaction: discord.Interaction, is_online: bool, allowed: list[int]) -> None:
    require_posting(interaction)
    if is_online:
        if not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(Text("an online tournament needs a text channel, where each table gets a thread"))
        require_channel(interaction.channel, allowed)
        require_bot_permissions(interaction, "create_public_threads", "send_messages_in_threads")
