"""`/record`: games played with real tiles."""

import asyncio
import re
import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal

import aiosqlite
import discord
from discord import app_commands

from cogs.commands.base import FILE_WEIGHT, RULES_CHOICES, Choices, Handler, command, read_points, selected
from cogs.commands.naming import NamingCog
from cogs.commands.permissions import moderates, parent_of
from cogs.commands.tree import SERVERS
from cogs.delivery.replies import ask, defer_for, reply, update
from cogs.sheets.cells import fold, read_number, shown
from cogs.sheets.dates import typed_date
from cogs.sheets.points import as_results, final_scale, result_unit
from cogs.store import corrections, ledger, people, scorepads, tournaments
from cogs.store.scorepads import Pad
from cogs.views.localizer import Localizer
from cogs.views.scorepad import GUESTS_LOSE, Scorepad, summons
from cogs.views.screen import Form, Menu, Screen, Tap
from engine.play.deal import Conclusion
from engine.records.scorepad import Note, Tally, new_hand, tally_finals, tally_until_refused
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

MOST_NOTES = 200

_NAME_AND_SCORE = re.compile(r"(.*?)[\s:=,、]*?([+\-−–]?\s?[0-9][0-9,.]*)")
PLAYER = "An @member, or a guest's name"
PLAYER_AND_SCORE = "An @member or a guest's name, then their final score"
FOURTH = "The same for the fourth player, unless the game is for three"
SEATED_TWICE = Text("a game needs a different player in each seat")
RULES_HELP = "Which mahjong was played"
ONLY_PLAYERS_DISPUTE = Text("only this game's players can dispute it")


class _Results(Tally):
    """Its scores are what the game is worth."""

    def conclusion(self, rules: RuleSet) -> Conclusion:
        return Conclusion(self.scores, rules.conclude(self.after).places, self.scores)


class PadCog(NamingCog):
    async def begin(self, interaction: discord.Interaction, pad: Pad, names: Sequence[str] = ()) -> None:
        """Posts a new pad, for its sitters or for those of these names."""
        user_id = interaction.user.id
        pad.finished_by = user_id if pad.finals else None
        pad.locale, pad.touched_at = interaction.locale.value, ledger.unix_time()

        async def check() -> Tally:
            if (counted := await _count(pad)).refusal:
                raise Refusal(counted.refusal)
            roster = await self.roster(interaction)
            # One by one: discord.py waits out a route's whole limit when requests together nearly reach it.
            for player, name in enumerate(names):
                sitter, namesake = await self.sitter(interaction, name, roster)
                pad.sitters.append(sitter)
                pad.namesakes |= {player: namesake} if namesake else {}
            _require_different(pad)
            return counted

        counted = await defer_for(interaction, check(), private=False)
        await scorepads.sweep(self.database)
        lang, booked = await self.public_lang(interaction), None
        async with self.database.transaction(pad.guild_id) as sql:
            pad_id, stored = await _store(sql, pad)
            view = Scorepad(stored, pad_id, lang)
            if stored is pad and pad.seating and pad.finals and moderates(interaction):
                booked = await _confirm(sql, interaction, view, counted)  # they could anyway
        await reply(interaction, booked or view.page(await _count(stored)), private=False)
        if stored is not pad and pad.finals:
            raise Refusal(
                Text("this table already has that scorepad; finish it, or undo it and throw it away")
            )
        if pad.finals and not (booked or pad.namesakes):
            await _summon(interaction, pad, lang)


class Record(PadCog):
    record = app_commands.Group(
        name="record",
        description="Record a game played with real tiles",
        allowed_contexts=SERVERS,
    )

    @command("Keep score hand by hand; East deals first", record)
    @app_commands.describe(east=PLAYER, south=PLAYER, west=PLAYER, north=FOURTH, rules=RULES_HELP)
    @app_commands.choices(rules=RULES_CHOICES)
    async def pad(
        self,
        interaction: discord.Interaction,
        east: str,
        south: str,
        west: str,
        north: str = "",
        rules: str | None = None,
    ) -> None:
        names = [east, south, west, *[north] * bool(north)]
        await self.begin(interaction, await self._blank(interaction, rules, len(names)), names)

    @command("Enter a game's final scores; East dealt first", record)
    @app_commands.describe(
        **dict.fromkeys(("east", "south", "west"), PLAYER_AND_SCORE),
        north=FOURTH,
        rules=RULES_HELP,
        date="When it was played, if not today; such as 2026-03-14",
    )
    @app_commands.choices(rules=RULES_CHOICES)
    async def scores(
        self,
        interaction: discord.Interaction,
        east: str,
        south: str,
        west: str,
        north: str = "",
        rules: str | None = None,
        date: str = "",
    ) -> None:
        entries = [east, south, west, *[north] * bool(north)]
        names, finals = zip(*map(_name_and_score, entries), strict=True)
        pad = with_scores(await self._blank(interaction, rules, len(names)), finals)
        if date and (played_at := typed_date(date)) // ledger.DAY != ledger.unix_time() // ledger.DAY:
            pad.played_at = played_at
        await self.begin(interaction, pad, names)

    async def _blank(self, interaction: discord.Interaction, rules: str | None, players: int) -> Pad:
        assert interaction.guild_id
        self.cool_down(interaction, players)  # each may cost a request
        played = (await self.settings_here(interaction)).rule_set(rules, players)
        return Pad(interaction.guild_id, interaction.user.id, played.id, played.house, [])

    @pad.autocomplete("east")
    @pad.autocomplete("south")
    @pad.autocomplete("west")
    @pad.autocomplete("north")
    @scores.autocomplete("east")
    @scores.autocomplete("south")
    @scores.autocomplete("west")
    @scores.autocomplete("north")
    async def _players(self, interaction: discord.Interaction, typed: str) -> Choices:
        has_score = interaction.command and interaction.command.name == "scores"
        score = has_score and re.search(r"\s+[+\-−–]?[0-9][0-9,.]*$", typed[:100])
        name, after = (typed[: score.start()], f" {score[0].strip()}") if score else (typed, "")
        return await self.suggest(interaction, name[:100], lambda known: not known.linked_to, after=after)

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.PAD: self._use_pad, Tap.DISPUTE: self._dispute_booked}

    async def _dispute_booked(self, interaction: discord.Interaction, game_id: int) -> None:
        self.cool_down(interaction, FILE_WEIGHT)
        if not await corrections.played_in(self.database, game_id, interaction.user.id):
            raise Refusal(ONLY_PLAYERS_DISPUTE)
        said = Text(
            "**{name} disputes game {number}.** A moderator can void or amend it in `/history`.",
            name=interaction.user.display_name,
            number=game_id,
        )
        await self.announce(interaction, said)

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
        await update(interaction, Scorepad(pad, pad_id, lang).page(await _count(pad)))

    async def _act(
        self, interaction: discord.Interaction, stored: Pad, pad_id: int, action: list[str], lang: Localizer
    ) -> bool:
        """False, with nothing done, if the pad is no longer as `stored`."""
        if action == ["finish"]:
            self.cool_down(interaction, len(stored.members))  # each is notified
        view = Scorepad(pad := deepcopy(stored), pad_id, lang)
        if action[0] == "namesake":
            namesake = pad.namesakes.pop(player := min(pad.namesakes))
            if action[1] == "member":
                pad.sitters[player] = await self.member(interaction, namesake.id or 0)
                _require_different(pad)
        question = _enter(view, interaction.user.id, action, selected(interaction))
        if isinstance(question, Form):
            await ask(interaction, question)
            return True
        counted = await _count(pad)
        if counted.refusal and (len(pad.notes) > len(stored.notes) or action[0] in ("finish", "confirm")):
            raise Refusal(counted.refusal)
        if pad != stored:
            pad.touch()
        answer = view.page(counted, question)
        if pad != stored or action[0] in ("confirm", "discard"):
            async with self.database.transaction(pad.guild_id if action == ["confirm"] else None) as sql:
                if await scorepads.load(sql, pad_id) != stored:
                    return False
                if action == ["confirm"]:
                    answer = await _confirm(sql, interaction, view, counted)
                elif action == ["discard"]:
                    _require_keeper(interaction, pad)
                    await scorepads.remove(sql, pad_id)
                    answer = view.thrown_away(counted, interaction.user.display_name)
                else:
                    await scorepads.save(sql, pad_id, pad)
        await update(interaction, answer)
        if action == ["finish"] or (action[0] == "namesake" and pad.finals and not pad.namesakes):
            await _summon(interaction, pad, lang)
        return True

    async def _dispute(self, interaction: discord.Interaction, pad_id: int) -> None:
        async with self.database.transaction() as sql:
            pad = await scorepads.load(sql, pad_id)
            if interaction.user.id not in pad.members:
                raise Refusal(ONLY_PLAYERS_DISPUTE)
            if interaction.user.id not in pad.disputed_by:
                pad.disputed_by.append(interaction.user.id)
                pad.touch()
                await scorepads.save(sql, pad_id, pad)


async def _count(pad: Pad) -> Tally:
    rules = pad.rule_set
    if pad.finals and pad.are_results:
        end = replace(rules.first_position(), scores=tuple(pad.finals))
        return _Results(end, end)
    if pad.finals:
        return await asyncio.to_thread(tally_finals, rules, pad.finals)
    return await asyncio.to_thread(tally_until_refused, rules, pad.notes)


def with_scores(pad: Pad, texts: Sequence[str]) -> Pad:
    """Final scores; or, where those start above 0, results that add up to 0."""
    rules, values = pad.rule_set, [number for number in map(read_number, texts) if number is not None]
    are_numbers = len(values) == len(texts)
    if are_numbers and rules.start_score and not sum(values):
        results = as_results(rules, values, result_unit(rules, max(values)))
        pad.are_results = bool(rules.deposit)
        pad.finals = results if pad.are_results else [rules.start_score + each for each in results]
    elif are_numbers and (scale := final_scale(rules, values, Decimal())):
        pad.finals = [read_points(shown(value * scale)) for value in values]
    elif are_numbers and rules.deposit and min(values) < 0 and max(values) < rules.deposit:
        raise Refusal(Text("those add up to {total}, and must add up to 0", total=shown(sum(values))))
    else:
        pad.finals = list(map(read_points, texts))
    return pad


async def _store(sql: aiosqlite.Connection, pad: Pad) -> tuple[int, Pad]:
    """A tournament's table has one pad at a time, so this may give the one that it has."""
    if pad.seating and (old_id := (await tournaments.open_pads(sql, pad.seating[0])).get(pad.seating[1])):
        old = await scorepads.load(sql, old_id)
        if old.notes or old.finals or not pad.finals:
            return old_id, old
        await scorepads.remove(sql, old_id)
    return await scorepads.add(sql, pad), pad


def _require_different(pad: Pad) -> None:
    if len({sitter.id or fold(sitter.name) for sitter in pad.sitters}) < len(pad.sitters):
        raise Refusal(SEATED_TWICE)


async def _summon(interaction: discord.Interaction, pad: Pad, lang: Localizer) -> None:
    if others := [user_id for user_id in pad.members if user_id != interaction.user.id]:
        await reply(interaction, summons(others, lang), private=False)


def _enter(view: Scorepad, user_id: int, action: list[str], values: list[str]) -> Menu | Form | None:
    """Changes the pad, or returns the next question."""
    pad, rules = view.pad, view.rules
    if len(pad.notes) >= MOST_NOTES and action[0] == "what":
        raise Refusal(
            Text("a scorepad holds {most} entries; finish this one and start another", most=MOST_NOTES)
        )
    match [*action, *(values[0].split() if action[0] in ("what", "how") else ())]:
        case ["what", "win" | "shared" as sort, player]:
            return view.how_menu(int(player), "how", sort, player)
        case ["how", *how]:
            return view.value_form("value", *how)
        case ["value", sort, player, way, other, *third]:
            giver, liable = (int(other) if way == each else None for each in ("giver", "liable"))
            liable = int(third[0]) if third else liable
            pad.notes.append(Note("win", int(player), giver, liable, values[0], shared=sort == "shared"))
        case ["what", "draw", _] if rules.pays_for_ready:
            return view.ready_menu("ready")
        case ["what", "draw", _]:
            pad.notes.append(Note("draw"))
        case ["what", "bonus", _]:
            return view.earner_menu("earners")
        case ["earners"] if values:
            return view.ready_menu("ready", *_players(values))
        case ["ready", *earners]:
            pad.notes.append(Note("draw", numbers=_players(values), earners=tuple(map(int, earners))))
        case ["what", "abort", _]:
            aborts = new_hand(rules, rules.first_position()).aborts
            return view.menu(Text("What aborted it?"), aborts, "abort")
        case ["what", "ended", reason]:
            pad.notes.append(Note("abort", text=reason))
        case ["abort"]:
            pad.notes.append(Note("abort", text=values[0]))
        case ["what", "end", _]:
            pad.notes.append(Note("end"))
        case ["what", "false-win", player] if reasons := rules.false_win_reasons:
            return view.menu(Text("What was wrong with it?"), reasons, "false-win", player)
        case ["what", "false-win", player] | ["false-win", player]:
            pad.notes.append(Note("false-win", int(player), text=values[0]))
        case ["what", "deposit", player]:
            pad.notes.append(Note("deposit", int(player)))
        case ["what", "payment", _]:
            return view.payment_form("payment")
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
    sql: aiosqlite.Connection, interaction: discord.Interaction, view: Scorepad, counted: Tally
) -> Screen:
    pad, rules, user_id = view.pad, view.rules, interaction.user.id
    if pad.disputed_by and (user_id in pad.members or not moderates(interaction)):
        raise Refusal(Text("these scores are disputed, so it takes a moderator who did not play"))
    if (user_id not in pad.members or user_id == pad.finished_by) and not moderates(interaction):
        raise Refusal(Text("it takes another of the players, or a moderator, to confirm"))
    if pad.takes_from_guests(counted.conclusion(rules).points) and not moderates(interaction):
        raise Refusal(GUESTS_LOSE)
    season = ledger.season_of(await ledger.seasons_of(sql, pad.guild_id), pad.played_at)
    if season and season.ended_at and not moderates(interaction):
        raise Refusal(
            Text(
                "that date is in {name}, which has ended, so it takes a moderator to confirm",
                name=season.name,
            )
        )
    users = await people.enrol(sql, pad.guild_id, pad.sitters)
    if len(set(users)) < len(users):  # a guest has since been linked to another of them
        raise Refusal(SEATED_TWICE)
    is_its_own = interaction.type is discord.InteractionType.component  # and not a form's, opened from a draw
    game = ledger.Game(
        pad.guild_id,
        rules.id,
        None,
        pad.ranked,
        rules.house,
        interaction.channel_id,
        parent_of(interaction.channel),
        interaction.message.id if interaction.message and is_its_own else None,
        pad.played_at,
    )
    game_id = await ledger.book(sql, game, _results(rules, counted, users), finished=True)
    await scorepads.remove(sql, view.id)
    if pad.seating:
        await tournaments.give_result(sql, *pad.seating, game_id)
    return view.recorded(counted, game_id)


def _require_keeper(interaction: discord.Interaction, pad: Pad) -> None:
    """To throw it away. Or a loser could wipe a game, and a winner its dispute."""
    if (pad.disputed_by or interaction.user.id != pad.keeper_id) and not moderates(interaction):
        raise Refusal(Text("only a moderator can throw this away, or whoever began it if nobody disputes it"))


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


def _name_and_score(text: str) -> tuple[str, str]:
    found = _NAME_AND_SCORE.fullmatch(unicodedata.normalize("NFKC", text[:100]).strip())
    if not found or not found[1]:
        raise Refusal(Text('"{text}" needs a player and then their score, such as: Ann -32', text=text[:100]))
    return found[1], found[2]
