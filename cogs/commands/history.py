"""`/history`: past games, their replays and records, and moderators' corrections."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from cogs.commands.base import FILE_WEIGHT, Cog, Handler, command, read_points, selected
from cogs.commands.naming import sitter_of
from cogs.commands.permissions import moderates, reader_of, require_moderator
from cogs.commands.tree import servers_only
from cogs.delivery.errors import NETWORK_ERRORS
from cogs.delivery.render import render
from cogs.delivery.replies import ask, defer, pings_of, reply, send_files, update
from cogs.sheets.points import for_players, too_much
from cogs.store import corrections, history, people, tables
from cogs.store.history import PastGame
from cogs.table.state import Ending, Phase
from cogs.table.table import rounds_in
from cogs.views.history import (
    GAMES_SHOWN,
    correction_form,
    correction_notice,
    game_list,
    game_page,
    replay_page,
)
from cogs.views.scene import Scene
from cogs.views.screen import Screen, Tap
from engine import records
from engine.records.events import stops, view_after
from engine.records.own import record_match
from engine.records.scorepad import most_points
from engine.rules import rule_set
from engine.text import Refusal, Text


class History(Cog):
    @command("Past games: results, replays and records")
    @app_commands.describe(player="Only this player's games")
    @servers_only
    async def history(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        self.cool_down(interaction)
        await defer(interaction)
        await update(interaction, await self._list(interaction, player.id if player else 0, 0))

    async def _list(self, interaction: discord.Interaction, user_id: int, page: int) -> Screen:
        games = await history.recent(
            self.database, reader_of(interaction), user_id or None, page * GAMES_SHOWN, GAMES_SHOWN + 1
        )
        return game_list(games, user_id, page, self.lang(interaction))

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.RECORD: self._send_record, Tap.GAMES: self._turn_page, Tap.GAME: self._in_game}

    async def _turn_page(self, interaction: discord.Interaction, page: int, user_id: str) -> None:
        await interaction.response.defer()
        await update(interaction, await self._list(interaction, int(user_id), page))

    async def _game(self, interaction: discord.Interaction, game_id: int) -> PastGame:
        if game := await history.game(self.database, reader_of(interaction), game_id):
            return game
        raise Refusal(Text("this server has no such game"))

    async def _in_game(
        self, interaction: discord.Interaction, game_id: int, action: str, *details: str
    ) -> None:
        self.cool_down(interaction)
        values, numbers, lang = selected(interaction), list(map(int, details)), self.lang(interaction)
        game = await self._game(interaction, game_id or int(values[0]))
        match action:
            case "show":
                await update(interaction, game_page(game, numbers[0], moderates(interaction), lang))
            case "replay":
                await update(interaction, await self._replay(interaction, game, int(values[0]), 0, 0))
            case "step":
                seat = int(values[0]) if values else numbers[2]
                await update(interaction, await self._replay(interaction, game, numbers[0], numbers[1], seat))
            case "correct":
                require_moderator(interaction)
                result = next((result for result in game.results if result.id == int(values[0])), None)
                await ask(interaction, correction_form(game, result, lang))
            case "corrected":
                await self._correct(interaction, game, numbers[0] or None)
                game = await self._game(interaction, game.id)
                await update(interaction, game_page(game, 0, True, lang))
                await self._announce(interaction, game)

    async def _correct(self, interaction: discord.Interaction, game: PastGame, result_id: int | None) -> None:
        reason, *typed = selected(interaction)
        require_moderator(interaction)
        if not reason.strip():
            raise Refusal(Text("a correction needs its reason"))
        if result_id is None and not game.finished:
            raise Refusal(Text("that game is still being played; `/table end` it first"))
        points = [read_points(text) for text in typed] if any(map(str.strip, typed)) else None
        booked = [abs(share.points) for result in game.results for share in result.shares]
        most = max(await asyncio.to_thread(most_points, game.rules), *booked)
        if points and max(map(abs, points)) > most:
            raise Refusal(too_much(most))
        async with self.database.transaction(interaction.guild_id) as sql:
            await people.enrol(sql, interaction.guild_id or 0, [sitter_of(interaction.user)])
            await corrections.correct(sql, game.id, result_id, points, interaction.user.id, reason)

    async def _announce(self, interaction: discord.Interaction, game: PastGame) -> None:
        """Says so where the game was played, and writes over the results that are now wrong."""
        services, notice = self.host.services, correction_notice(game, await self.public_lang(interaction))
        if not game.channel_id:
            await reply(interaction, notice, private=False)
            return
        channel, (view, *_) = services.client.get_partial_messageable(game.channel_id), await render(notice)
        for message_id in await self._outdated_messages(game):
            with suppress(*NETWORK_ERRORS):  # it may have been deleted
                await channel.get_partial_message(message_id).edit(view=view, attachments=[])
        try:
            await channel.send(view=view, allowed_mentions=pings_of(notice))
        except NETWORK_ERRORS:
            raise Refusal(
                Text("that is done, but I could not announce it where the game was played")
            ) from None

    async def _outdated_messages(self, game: PastGame) -> set[int]:
        """The corrected hand's result, and the last one, which has the final scores."""
        if not game.table_id:
            return {game.message_id} if game.message_id else set()
        corrected = game.corrections[-1].result_id
        numbers = {result.number for result in game.results if result.id == corrected}
        state = await tables.load_state(self.database, game.table_id)
        if state and game.finished:
            numbers.add(state.hand_number)
        elif state:
            numbers.discard(state.hand_number)  # the table is still writing to that one
        addresses = await tables.load_addresses(self.database, game.table_id)
        return {at.message_id for number in numbers if (at := addresses.get(f"result {number}"))}

    async def _replay(
        self, interaction: discord.Interaction, game: PastGame, number: int, step: int, seat: int
    ) -> Screen:
        state = await tables.load_state(self.database, game.table_id or 0)
        record = (await tables.load_finished_hands(self.database, game.table_id or 0)).get(number)
        if not (game.finished and state and record):
            raise Refusal(Text("only a finished match can be replayed"))
        events, lang = await tables.load_events(self.database, state.id, number), self.lang(interaction)
        players, steps = (await history.players_by_hand(self.database, state.id))[number], stops(events)
        phase = Phase.RESULT if steps[step] == len(events) else Phase.PLAY
        then = replace(state, players=players, hand_number=number, phase=phase)
        view = view_after(events[: steps[step]], record.position, seat)
        rules = for_players(rule_set(game.rules), len(record.position.seating))  # old house rules may be gone
        return replay_page(Scene(then, rules, view, lang), game.id, step, len(steps) - 1)

    async def _send_record(self, interaction: discord.Interaction, table_id: int) -> None:
        self.cool_down(interaction, FILE_WEIGHT)
        state = await tables.load_state(self.database, table_id)
        hands = list((await tables.load_finished_hands(self.database, table_id)).values())
        is_theirs = state and interaction.guild_id in (None, state.guild_id)
        if not (state and is_theirs and state.phase is Phase.CLOSED and hands):
            raise Refusal(Text("this table finished no hand, so it has no record"))
        await defer(interaction)
        rules = rule_set(state.setup.rules, state.setup.house)
        rounds = rounds_in(state.setup.length, rules) if state.ending is Ending.FINISHED else None
        files = await asyncio.to_thread(records.files, record_match(rules, rounds, hands, state.position))
        await send_files(
            interaction, {f"{rules.id}-{table_id}{ending}": data for ending, data in files.items()}
        )
