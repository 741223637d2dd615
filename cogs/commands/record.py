"""`/record`: games played with real tiles."""

import asyncio
import re
import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from functools import partial

import aiosqlite
import discord
from discord import app_commands
from discord.app_commands import locale_str

from cogs.commands.base import FILE_WEIGHT, RULES_CHOICES, Cog, TapHandler, read_points, selected
from cogs.commands.permissions import moderates, parent_of
from cogs.commands.tree import SERVERS
from cogs.delivery.replies import ask, defer_for, reply, update
from cogs.store import corrections, ledger, scorepads
from cogs.store.scorepads import Pad, Sitter
from cogs.views import scorepad as views
from cogs.views.localizer import Localizer
from cogs.views.names import pictured_as
from cogs.views.screen import Form, Menu, Screen, Tap
from engine.records.scorepad import Note, Tally, new_hand, tally_finals, tally_until_refused
from engine.rule_set import RuleSet
from engine.rules import rule_set
from engine.text import Refusal, Text

LONGEST_NAME = 32
MOST_NOTES = 200

_NAME_AND_SCORE = re.compile(r"(.*?)[\s:=,、]*?([+\-−–]?\s?[0-9][0-9,.]*)")
PLAYER = locale_str("An @member, or a guest's name")
PLAYER_AND_SCORE = locale_str("An @member or a guest's name, then their final score")
RULES_HELP = locale_str("Which mahjong was played")
ONLY_PLAYERS_DISPUTE = Text("only this game's players can dispute it")


class Record(Cog):
    record = app_commands.Group(
        name="record",
        description=locale_str("Record a game played with real tiles"),
        allowed_contexts=SERVERS,
    )

    @record.command(description=locale_str("Keep score hand by hand; East deals first"))
    @app_commands.describe(east=PLAYER, south=PLAYER, west=PLAYER, north=PLAYER, rules=RULES_HELP)
    @app_commands.choices(rules=RULES_CHOICES)
    async def pad(
        self,
        interaction: discord.Interaction,
        east: str,
        south: str,
        west: str,
        north: str,
        rules: str | None = None,
    ) -> None:
        async with self.refusals(interaction):
            await self._begin(
                interaction, await self.rules_here(interaction, rules), [east, south, west, north], None
            )

    @record.command(description=locale_str("Enter a game's final scores; East dealt first"))
    @app_commands.describe(
        **dict.fromkeys(("east", "south", "west", "north"), PLAYER_AND_SCORE), rules=RULES_HELP
    )
    @app_commands.choices(rules=RULES_CHOICES)
    async def scores(
        self,
        interaction: discord.Interaction,
        east: str,
        south: str,
        west: str,
        north: str,
        rules: str | None = None,
    ) -> None:
        async with self.refusals(interaction):
            played = await self.rules_here(interaction, rules)
            names, finals = zip(*map(_name_and_score, (east, south, west, north)), strict=True)
            await self._begin(interaction, played, names, list(finals))

    async def _begin(
        self, interaction: discord.Interaction, rules: RuleSet, names: Sequence[str], finals: list[int] | None
    ) -> None:
        assert interaction.guild_id
        self.cool_down(interaction, len(names))  # each may cost a request
        pad = Pad(interaction.guild_id, interaction.user.id, rules.id, rules.house, [], finals=finals)
        pad.finished_by = interaction.user.id if finals else None
        pad.locale, pad.touched_at = interaction.locale.value, ledger.unix_time()

        async def check() -> Tally:
            if (counted := await _count(pad)).refusal:
                raise Refusal(counted.refusal)
            pad.sitters = await _sitters(interaction, names)
            return counted

        counted = await defer_for(interaction, check(), private=False)
        await scorepads.sweep(self.database)
        async with self.database.transaction() as sql:
            pad_id = await scorepads.add(sql, pad)
        lang = await self.public_lang(interaction)
        await reply(interaction, _show(pad, pad_id, counted, lang), private=False)
        if finals:
            await _summon(interaction, pad, lang)

    def tap_handlers(self) -> dict[Tap, TapHandler]:
        return {Tap.PAD: self._use_pad, Tap.DISPUTE: self._dispute_booked}

    async def _dispute_booked(self, interaction: discord.Interaction, game_id: int) -> None:
        self.cool_down(interaction, FILE_WEIGHT)
        if not await corrections.played_in(self.database, game_id, interaction.user.id):
            raise Refusal(ONLY_PLAYERS_DISPUTE)
        notice = views.dispute_notice(
            interaction.user.display_name, game_id, await self.public_lang(interaction)
        )
        await reply(interaction, notice, private=False)

    async def _use_pad(
        self, interaction: discord.Interaction, pad_id: int, version: str, *details: str
    ) -> None:
        """Works on a copy, with no lock held, and stores it only if nobody else has been quicker."""
        user_id, values, action = interaction.user.id, selected(interaction), list(details)
        if not (action[0] == "how" or values == ["payment 0"]):  # a form must be the first answer
            await interaction.response.defer()
        stored = await scorepads.look_up(self.database, pad_id)
        language = (await self.settings_here(interaction)).language
        lang = Localizer(language or stored.locale or interaction.locale.value, self.host.services.emojis)
        if user_id not in (stored.keeper_id, *stored.members) and not moderates(interaction):
            raise Refusal(Text("only this game's players, or a moderator, can use its scorepad"))
        if action == ["dispute"]:  # it holds however the pad has changed, or changing it would dodge one
            await self._dispute(interaction, pad_id)
        elif int(version) == stored.version and await self._act(interaction, stored, pad_id, action, lang):
            return
        elif interaction.type is discord.InteractionType.modal_submit:
            raise Refusal(Text("the scorepad changed meanwhile; look at it, and enter that again if need be"))
        if not interaction.response.is_done():
            await interaction.response.defer()
        pad = await scorepads.look_up(self.database, pad_id)
        await update(interaction, _show(pad, pad_id, await _count(pad), lang))

    async def _act(
        self, interaction: discord.Interaction, stored: Pad, pad_id: int, action: list[str], lang: Localizer
    ) -> bool:
        """False, with nothing done, if the pad is no longer as `stored`."""
        if action == ["finish"]:
            self.cool_down(interaction, len(stored.members))  # each is notified
        pad = deepcopy(stored)
        question = _enter(pad, pad_id, interaction.user.id, action, selected(interaction), lang)
        if isinstance(question, Form):
            await ask(interaction, question)
            return True
        counted = await _count(pad)
        if counted.refusal and (len(pad.notes) > len(stored.notes) or action[0] in ("finish", "confirm")):
            raise Refusal(counted.refusal)
        if pad != stored:
            pad.version, pad.touched_at = pad.version + 1, ledger.unix_time()
        answer = _show(pad, pad_id, counted, lang, question)
        if pad != stored or action[0] in ("confirm", "discard"):
            async with self.database.transaction() as sql:
                if await scorepads.load(sql, pad_id) != stored:
                    return False
                if action == ["confirm"]:
                    answer = await _confirm(sql, interaction, pad, pad_id, counted, lang)
                elif action == ["discard"]:
                    answer = await _throw_away(sql, interaction, pad, pad_id, counted, lang)
                else:
                    await scorepads.save(sql, pad_id, pad)
        await update(interaction, answer)
        if action == ["finish"]:
            await _summon(interaction, pad, lang)
        return True

    async def _dispute(self, interaction: discord.Interaction, pad_id: int) -> None:
        async with self.database.transaction() as sql:
            pad = await scorepads.load(sql, pad_id)
            if interaction.user.id not in pad.members:
                raise Refusal(ONLY_PLAYERS_DISPUTE)
            if interaction.user.id not in pad.disputed_by:
                pad.disputed_by.append(interaction.user.id)
                pad.version, pad.touched_at = pad.version + 1, ledger.unix_time()
                await scorepads.save(sql, pad_id, pad)


async def _count(pad: Pad) -> Tally:
    rules = rule_set(pad.rules, pad.house)
    if pad.finals:
        return await asyncio.to_thread(tally_finals, rules, pad.finals)
    return await asyncio.to_thread(tally_until_refused, rules, pad.notes)


def _show(pad: Pad, pad_id: int, counted: Tally, lang: Localizer, step: Menu | None = None) -> Screen:
    at = partial(Tap.PAD.at, pad_id, pad.version)
    return views.scorepad(pad, rule_set(pad.rules, pad.house), counted, at, lang, step)


async def _summon(interaction: discord.Interaction, pad: Pad, lang: Localizer) -> None:
    if others := tuple(user_id for user_id in pad.members if user_id != interaction.user.id):
        await reply(interaction, views.summons(others, lang), private=False)


def _enter(
    pad: Pad, pad_id: int, user_id: int, action: list[str], values: list[str], lang: Localizer
) -> Menu | Form | None:
    """Changes the pad, or returns the next question."""
    at, rules = partial(Tap.PAD.at, pad_id, pad.version), rule_set(pad.rules, pad.house)
    if len(pad.notes) >= MOST_NOTES and action[0] == "what":
        raise Refusal(
            Text("a scorepad holds {most} entries; finish this one and start another", most=MOST_NOTES)
        )
    match [*action, *(values[0].split() if action[0] in ("what", "how") else ())]:
        case ["what", "win" | "shared" as sort, player]:
            return views.how_menu(pad, int(player), at("how", sort, player), lang)
        case ["how", *how]:
            return views.value_form(at("value", *how), lang)
        case ["value", sort, player, way, other]:
            giver, liable = (int(other) if way == each else None for each in ("giver", "liable"))
            pad.notes.append(Note("win", int(player), giver, liable, values[0], shared=sort == "shared"))
        case ["what", "draw", _] if rules.pays_for_ready:
            return views.ready_menu(pad, at("ready"), lang)
        case ["what", "draw", _]:
            pad.notes.append(Note("draw"))
        case ["what", "bonus", _]:
            return views.earner_menu(pad, at("earners"), lang)
        case ["earners"] if values:
            return views.ready_menu(pad, at("ready", *_players(values)), lang)
        case ["ready", *earners]:
            pad.notes.append(Note("draw", numbers=_players(values), earners=tuple(map(int, earners))))
        case ["what", "abort", _]:
            aborts = new_hand(rules, rules.first_position()).aborts
            return views.reason_menu(Text("What aborted it?"), aborts, at("abort"), lang)
        case ["abort"]:
            pad.notes.append(Note("abort", text=values[0]))
        case ["what", "end", _]:
            pad.notes.append(Note("end"))
        case ["what", "false-win", player] if reasons := rules.false_win_reasons:
            return views.reason_menu(Text("What was wrong with it?"), reasons, at("false-win", player), lang)
        case ["what", "false-win", player] | ["false-win", player]:
            pad.notes.append(Note("false-win", int(player), text=values[0]))
        case ["what", "deposit", player]:
            pad.notes.append(Note("deposit", int(player)))
        case ["what", "payment", _]:
            return views.payment_form(pad, at("payment"), lang)
        case ["payment"]:
            pad.notes.append(Note("payment", numbers=tuple(map(read_points, values))))
        case ["undo"]:
            pad.notes, pad.finished_by = pad.notes[:-1], None
        case ["finish" | "reopen" as step]:
            pad.finished_by = user_id if step == "finish" else None
    return None


def _players(values: Sequence[str]) -> tuple[int, ...]:
    return tuple(int(value[-1]) for value in values if not value.startswith("nobody"))


async def _confirm(
    sql: aiosqlite.Connection,
    interaction: discord.Interaction,
    pad: Pad,
    pad_id: int,
    counted: Tally,
    lang: Localizer,
) -> Screen:
    user_id = interaction.user.id
    if pad.disputed_by and (user_id in pad.members or not moderates(interaction)):
        raise Refusal(Text("these scores are disputed, so it takes a moderator who did not play"))
    if (user_id not in pad.members or user_id == pad.finished_by) and not moderates(interaction):
        raise Refusal(Text("it takes another of the players, or a moderator, to confirm"))
    rules = rule_set(pad.rules, pad.house)
    if pad.takes_from_guests(counted.conclusion(rules).points) and not moderates(interaction):
        raise Refusal(Text("Guests lose points here, so a moderator confirms these scores."))
    users = [sitter.id or await ledger.guest_id(sql, pad.guild_id, sitter.name) for sitter in pad.sitters]
    await ledger.name_members(
        sql, pad.guild_id, [(each.id, each.name, each.pictured_as) for each in pad.sitters if each.id]
    )
    game = ledger.Game(
        pad.guild_id,
        rules.id,
        None,
        True,
        rules.house,
        interaction.channel_id,
        parent_of(interaction.channel),
        interaction.message.id if interaction.message else None,
    )
    game_id = await ledger.book(sql, game, _results(rules, counted, users), finished=True)
    await scorepads.remove(sql, pad_id)
    return views.recorded(pad, rules, counted, game_id, lang)


async def _throw_away(
    sql: aiosqlite.Connection,
    interaction: discord.Interaction,
    pad: Pad,
    pad_id: int,
    counted: Tally,
    lang: Localizer,
) -> Screen:
    """Or a loser could wipe a game, and a winner its dispute."""
    if (pad.disputed_by or interaction.user.id != pad.keeper_id) and not moderates(interaction):
        raise Refusal(Text("only a moderator can throw this away, or whoever began it if nobody disputes it"))
    await scorepads.remove(sql, pad_id)
    return views.thrown_away(
        pad, rule_set(pad.rules, pad.house), counted, interaction.user.display_name, lang
    )


def _results(rules: RuleSet, counted: Tally, users: ledger.Users) -> list[ledger.Result]:
    """Each hand's, and then whatever brings the sums to what the match is worth."""
    results, rest = [], list(counted.conclusion(rules).points)
    for number, hand in enumerate(counted.hands, 1):
        result = ledger.hand_result(hand, number, users)
        rows = list(result.rows)
        if hand.fined is not None:
            rows[hand.fined] = rows[hand.fined]._replace(outcome=corrections.FINED)
        for row in rows:
            rest[row.player] -= row.points
        results.append(result._replace(rows=tuple(rows)))
    if any(rest) or not results:
        results.append(ledger.plain_result("final" if results else "game", len(results), users, rest))
    return results


def _name_and_score(text: str) -> tuple[str, int]:
    found = _NAME_AND_SCORE.fullmatch(unicodedata.normalize("NFKC", text[:100]).strip())
    if not found or not found[1]:
        raise Refusal(Text('"{text}" needs a player and then their score, such as: Ann -32', text=text[:100]))
    return found[1], read_points(found[2])


async def _sitters(interaction: discord.Interaction, names: Sequence[str]) -> list[Sitter]:
    # One by one: discord.py waits out a route's whole limit when requests together nearly reach it.
    sitters = [await _sitter(interaction, name) for name in names]
    if len({sitter.id or sitter.name.casefold() for sitter in sitters}) < len(sitters):
        raise Refusal(Text("a game needs a different player in each seat"))
    return sitters


async def _sitter(interaction: discord.Interaction, text: str) -> Sitter:
    name = " ".join(text.replace("\u200b", "").split())
    if (mention := re.fullmatch(r"<@!?([0-9]{1,20})>", name)) and interaction.guild:
        try:
            member = await interaction.guild.fetch_member(int(mention[1]))
        except discord.NotFound:
            raise Refusal(Text("one of those is not in this server; give their name, as a guest")) from None
        if member.bot:
            raise Refusal(Text("a bot cannot play with real tiles"))
        if not _can_see(member, interaction.channel):
            raise Refusal(
                Text(
                    "{name} cannot see this channel; record the game where they can", name=member.display_name
                )
            )
        return Sitter(member.id, member.display_name, pictured_as(member.display_name, member.name))
    if name.startswith(("@", "<@")):
        raise Refusal(
            Text(
                'for "{name}", pick the member from the list, or leave out the @ for a guest', name=name[:100]
            )
        )
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(Text("a guest's name has 1 to {most} characters", most=LONGEST_NAME))
    return Sitter(None, name)


def _can_see(member: discord.Member, channel: object) -> bool:
    """A mention reaches only those who can."""
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if not (isinstance(place, discord.abc.GuildChannel) and place.guild.roles):
        return True  # there is nothing to judge by
    return place.permissions_for(member).view_channel
