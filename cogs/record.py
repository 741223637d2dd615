"""`/record`: games played with real tiles."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import aiosqlite
import discord
from discord import app_commands
from discord.app_commands import locale_str

from cogs.base import RULES_CHOICES, Cog, read_points, selected
from cogs.hosting.replies import ask, defer_for, reply, update
from cogs.hosting.services import Services
from cogs.hosting.traffic import Urgency
from cogs.permissions import moderates, parent_of
from cogs.store import ledger, scorepads
from cogs.store.scorepads import Pad, Sitter
from cogs.tree import SERVERS
from cogs.views import scorepad as views
from cogs.views.screen import Form, Menu, Screen, Tap, screen
from cogs.views.voice import Voice
from engine.play.rule_set import RuleSet
from engine.records.scorepad import Note, tally
from engine.rules import rule_set
from engine.text import Refusal, Text
from engine.tiles import SEATS

LONGEST_NAME = 32
MOST_NOTES = 200

_NAME_AND_SCORE = re.compile(r"(.*?)[\s:=,、]*?([+\-−–]?\s?[0-9][0-9,.]*)")
PLAYER = locale_str("An @member, or a guest's name")
PLAYER_AND_SCORE = locale_str("An @member or a guest's name, then their final score")
RULES_HELP = locale_str("Which mahjong was played")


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
            if sum(finals) != (wanted := sum(played.first_position().scores)):
                raise Refusal(
                    Text(
                        "those add up to {total}, and must add up to {wanted}",
                        total=sum(finals),
                        wanted=wanted,
                    )
                )
            await self._begin(interaction, played, names, list(finals))

    async def _begin(
        self, interaction: discord.Interaction, rules: RuleSet, names: Sequence[str], finals: list[int] | None
    ) -> None:
        assert interaction.guild_id
        self.cool_down(interaction, len(names))  # each may cost a request
        sitters = await defer_for(
            interaction, _sitters(interaction, names, self.host.services), private=False
        )
        pad = Pad(interaction.guild_id, interaction.user.id, rules.id, rules.house, sitters, finals=finals)
        pad.finished_by = interaction.user.id if finals else None
        pad.locale = interaction.locale.value
        async with self.database.transaction() as sql:
            pad_id = await scorepads.add(sql, pad)
        await reply(interaction, _show(pad, pad_id, await self.public_voice(interaction)), private=False)

    async def on_tap(
        self, interaction: discord.Interaction, tap: Tap, number: int, details: list[str]
    ) -> None:
        if tap is not Tap.PAD:
            return
        if interaction.type is discord.InteractionType.modal_submit or details[1] == "confirm":
            await interaction.response.defer()  # these score or book, and never lead to a form
        user_id, language = interaction.user.id, (await self.settings_here(interaction)).language
        async with self.database.transaction() as sql:
            pad = await scorepads.load(sql, number)
            voice = Voice(language or pad.locale or interaction.locale.value, self.host.services.emojis)
            if user_id not in (pad.keeper_id, *(sitter.id for sitter in pad.sitters)) and not moderates(
                interaction
            ):
                raise Refusal(Text("only this game's players, or a moderator, can use its scorepad"))
            if int(details[0]) != pad.version and interaction.type is discord.InteractionType.modal_submit:
                raise Refusal(
                    Text("the scorepad changed meanwhile; look at it, and enter that again if need be")
                )
            if int(details[0]) != pad.version:
                answer: Screen | Form = _show(pad, number, voice)
            elif details[1] == "confirm":
                answer = await _confirm(sql, interaction, pad, number, voice)
            elif details[1] == "discard":
                await scorepads.remove(sql, number)
                answer = screen(voice.say("This game was thrown away, and not recorded."))
            else:
                before = (len(pad.notes), pad.finished_by)
                question = _enter(pad, number, user_id, details[1:], selected(interaction), voice)
                pad.version += before != (len(pad.notes), pad.finished_by)
                answer = question if isinstance(question, Form) else _show(pad, number, voice, question)
                await scorepads.save(sql, number, pad)
        await (ask(interaction, answer) if isinstance(answer, Form) else update(interaction, answer))


def _show(pad: Pad, pad_id: int, voice: Voice, step: Menu | None = None) -> Screen:
    """Raises Refusal if the latest note cannot be so."""
    rules = rule_set(pad.rules, pad.house)
    return views.scorepad(
        pad, rules, tally(rules, pad.notes), partial(Tap.PAD.at, pad_id, pad.version), voice, step
    )


def _enter(
    pad: Pad, pad_id: int, user_id: int, action: list[str], values: list[str], voice: Voice
) -> Menu | Form | None:
    """Changes the pad, or returns the next question."""
    at, rules = partial(Tap.PAD.at, pad_id, pad.version), rule_set(pad.rules, pad.house)
    if len(pad.notes) >= MOST_NOTES and action[0] == "what":
        raise Refusal(
            Text("a scorepad holds {most} entries; finish this one and start another", most=MOST_NOTES)
        )
    match [*action, *(values[0].split() if action[0] in ("what", "how") else ())]:
        case ["what", "win" | "shared" as sort, player]:
            return views.how_menu(pad, int(player), at("how", sort, player), voice)
        case ["how", *how]:
            return views.value_form(at("value", *how), voice)
        case ["value", sort, player, way, other]:
            giver, liable = (int(other) if way == each else None for each in ("giver", "liable"))
            pad.notes.append(Note("win", int(player), giver, liable, values[0], shared=sort == "shared"))
        case ["what", "draw", _] if rules.pays_for_ready:
            return views.ready_menu(pad, at("ready"), voice)
        case ["what", "draw", _] | ["ready"]:
            pad.notes.append(Note("draw", numbers=tuple(int(v[-1]) for v in values if v.startswith("ready"))))
        case ["what", "false-win", player] if rules.false_win_reasons:
            return views.reason_menu(dict(rules.false_win_reasons), at("false-win", player), voice)
        case ["what", "false-win", player] | ["false-win", player]:
            pad.notes.append(Note("false-win", int(player), text=values[0]))
        case ["what", "deposit", player]:
            pad.notes.append(Note("deposit", int(player)))
        case ["what", "payment", _]:
            return views.payment_form(pad, at("payment"), voice)
        case ["payment"]:
            pad.notes.append(Note("payment", numbers=tuple(map(read_points, values))))
        case ["undo"]:
            pad.notes.pop()
        case ["finish" | "reopen" as step]:
            pad.finished_by = user_id if step == "finish" else None
    return None


async def _confirm(
    sql: aiosqlite.Connection, interaction: discord.Interaction, pad: Pad, pad_id: int, voice: Voice
) -> Screen:
    others = [sitter.id for sitter in pad.sitters if sitter.id != pad.finished_by]
    if interaction.user.id not in others and not moderates(interaction):
        raise Refusal(Text("it takes another of the players, or a moderator, to confirm"))
    rules = rule_set(pad.rules, pad.house)
    users = [sitter.id or await ledger.guest_id(sql, pad.guild_id, sitter.name) for sitter in pad.sitters]
    await ledger.name_members(
        sql, pad.guild_id, [(sitter.id, sitter.name, "") for sitter in pad.sitters if sitter.id]
    )
    counted, start = tally(rules, pad.notes), rules.first_position().scores
    end = replace(counted.position, scores=tuple(pad.finals or counted.scores), deposits=counted.deposits)
    results = [ledger.hand_result(hand, number, users) for number, hand in enumerate(counted.hands, 1)]
    rest = [rules.conclude(end).points[player] - counted.scores[player] + start[player] for player in SEATS]
    if pad.finals or any(rest):
        results.append(ledger.plain_result("game" if pad.finals else "final", len(results), users, rest))
    game_id = await ledger.book(
        sql,
        ledger.Game(
            pad.guild_id,
            rules.id,
            None,
            True,
            rules.house,
            interaction.channel_id,
            parent_of(interaction.channel),
            interaction.message.id if interaction.message else None,
        ),
        results,
        finished=True,
    )
    await scorepads.remove(sql, pad_id)
    return views.recorded(pad, rules, counted, game_id, voice)


def _name_and_score(text: str) -> tuple[str, int]:
    found = _NAME_AND_SCORE.fullmatch(unicodedata.normalize("NFKC", text[:100]).strip())
    if not found or not found[1]:
        raise Refusal(Text('"{text}" needs a player and then their score, such as: Ann -32', text=text[:100]))
    return found[1], read_points(found[2])


async def _sitters(
    interaction: discord.Interaction, names: Sequence[str], services: Services
) -> list[Sitter]:
    # One by one: discord.py waits out a route's whole limit when requests together nearly reach it.
    sitters = [await _sitter(interaction, name, services) for name in names]
    if len({sitter.id or sitter.name.casefold() for sitter in sitters}) < 4:
        raise Refusal(Text("a game needs four different players"))
    return sitters


async def _sitter(interaction: discord.Interaction, text: str, services: Services) -> Sitter:
    name = " ".join(text.replace("\u200b", "").split())
    if (mention := re.fullmatch(r"<@!?([0-9]{1,20})>", name)) and interaction.guild:
        try:
            async with services.traffic.turn(lambda: Urgency.COMMAND):
                member = await interaction.guild.fetch_member(int(mention[1]))
        except discord.NotFound:
            raise Refusal(Text("one of those is not in this server; give their name, as a guest")) from None
        if member.bot:
            raise Refusal(Text("a bot cannot play with real tiles"))
        return Sitter(member.id, member.display_name)
    if name.startswith(("@", "<@")):
        raise Refusal(
            Text(
                'for "{name}", pick the member from the list, or leave out the @ for a guest', name=name[:100]
            )
        )
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(Text("a guest's name has 1 to {most} characters", most=LONGEST_NAME))
    return Sitter(None, name)
