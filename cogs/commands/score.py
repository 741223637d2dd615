"""`/score`, its controls, and the other ways to ask for a hand's score."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.base import RULES_CHOICES, Cog, Handler, command, defer_tap, is_private_tap, selected
from cogs.commands.tree import PORTABLE
from cogs.delivery.render import texts_of
from cogs.delivery.replies import ask, defer_for, reply, update
from cogs.hosting.host import Host
from cogs.locales import translator
from cogs.locales.house_talk import with_house_spelt
from cogs.locales.house_words import read_house
from cogs.store import tables
from cogs.views.payments import payment_table
from cogs.views.picker import pages, picker
from cogs.views.screen import Screen, Tap
from cogs.views.verdict import answer, bonus_tiles, comparison, flags, form, hand_in, question, typed_words
from engine.notation import Written, read_settings, read_tiles
from engine.rule_set import RuleSet
from engine.rules import RULE_SETS, rule_set, score
from engine.scoring.words import BY_DISCARD, FLOWER_COUNT, FROM, NO_FLOWERS, NON_DEALER, ROBBED_KAN, SELF_DRAW
from engine.text import Refusal, Text
from engine.written.advice import carried_over, spelt_out, with_winning_tile, with_words
from engine.written.payments import table, table_asked_for
from engine.written.picking import STANDING, Pick, Picked
from engine.written.reading import read_text
from engine.written.verdict import Question, Verdict, score_written


class Score(Cog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.context_menu = app_commands.ContextMenu(
            name="Score this hand", callback=self._score_message, extras=PORTABLE
        )

    async def cog_load(self) -> None:
        client = self.host.services.client
        assert isinstance(client, commands.AutoShardedBot)
        client.tree.add_command(self.context_menu)

    @command("Score a hand, however you write it", extras=PORTABLE)
    @app_commands.describe(
        hand="Tiles, such as 123m78m55z (777z) (666z) +9m; a value; or table. Leave it out to tap tiles",
        rules="Which mahjong to score it by",
    )
    @app_commands.choices(rules=RULES_CHOICES)
    async def score(self, interaction: discord.Interaction, hand: str = "", rules: str | None = None) -> None:
        self.cool_down(interaction)
        played = await self.rules_here(interaction, rules)
        if hand.strip():
            await self._answer_text(interaction, played, hand, private=False)
        else:
            first, lang = min(pages(played)), self.lang(interaction)
            await reply(interaction, picker(Picked(played), first, STANDING, interaction.user.id, lang))

    async def _score_message(self, interaction: discord.Interaction, message: discord.Message) -> None:
        async with self.refusals(interaction):
            self.cool_down(interaction)
            rules = await self.rules_here(interaction, None)
            await self._answer_text(interaction, rules, message.content, private=True)

    async def _answer_text(
        self, interaction: discord.Interaction, rules: RuleSet, text: str, private: bool
    ) -> None:
        try:
            await self._answer(interaction, _scored(interaction, rules, text), private)
        except Question as asked:
            lang = self.lang(interaction)
            await reply(interaction, question(asked, rules, text, interaction.user.id, lang))
        except Refusal:
            rows = await asyncio.to_thread(lambda: table_asked_for(rules, with_house_spelt(text, rules)))
            if not rows:
                raise
            lang = self.lang(interaction) if private else await self.public_lang(interaction)
            await reply(interaction, payment_table(rules, rows, lang), private)

    async def _answer(
        self, interaction: discord.Interaction, scoring: Awaitable[Verdict], private: bool
    ) -> None:
        verdict = await defer_for(interaction, scoring, private)
        await reply(interaction, await self._page(interaction, verdict, private), private)

    async def _page(
        self, interaction: discord.Interaction, verdict: Verdict, private: bool, expanded: bool = False
    ) -> Screen:
        lang = self.lang(interaction) if private else await self.public_lang(interaction)
        return await asyncio.to_thread(answer, verdict, interaction.user.id, lang, expanded)

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.EXPLAIN: self._explain, Tap.SCORE: self._control, Tap.TILES: self._pick}

    async def _pick(
        self,
        interaction: discord.Interaction,
        page: int,
        name: str,
        armed: str,
        marks: str,
        action: str,
        value: str,
    ) -> None:
        picked, sort = Picked.read(await self.rules_here(interaction, name), marks), int(armed)
        match action:
            case "tile":
                picked, sort = picked.plus(Pick(int(value), sort)), STANDING
            case "undo":
                picked, sort = picked.undone(), STANDING
            case "sort":
                sort = STANDING if sort == int(value) else int(value)
            case _:
                page = int(value)
        if picked.room <= 1:  # only scoring is heavy
            self.cool_down(interaction)
        page = page if page in pages(picked.rules) else min(pages(picked.rules))
        await interaction.response.defer()
        asker, lang = interaction.user.id, self.lang(interaction)
        await update(interaction, await asyncio.to_thread(picker, picked, page, sort, asker, lang))

    async def _settle(
        self, interaction: discord.Interaction, rules: RuleSet, text: str, choice: int | None
    ) -> None:
        """Answers a question. Another rule set may have one of its own."""
        await interaction.response.defer()
        lang = self.lang(interaction)
        try:
            verdict = await _scored(interaction, rules, text)
        except Question as asked:
            if choice is None or choice >= len(asked.choices):
                await update(interaction, question(asked, rules, text, interaction.user.id, lang))
                return
            verdict = asked.choices[choice].verdict
        await update(interaction, await asyncio.to_thread(answer, verdict, interaction.user.id, lang))

    async def _explain(self, interaction: discord.Interaction, table_id: int, hand: str, index: str) -> None:
        self.cool_down(interaction)
        await self._answer(interaction, self._past_win(interaction, table_id, int(hand), int(index)), True)

    async def _past_win(
        self, interaction: discord.Interaction, table_id: int, hand_number: int, index: int
    ) -> Verdict:
        state = await tables.load_state(self.database, table_id)
        wins = await tables.load_wins(self.database, table_id, hand_number)
        if not state or index >= len(wins):
            raise Refusal(Text("that hand is no longer kept"))
        # Every rule on which the table differs from the server is spelt out, so that the controls keep to it.
        played = rule_set(state.setup.rules, state.setup.house)
        here = await self.rules_here(interaction, played.id)
        verdict = await asyncio.to_thread(score, played, wins[index])
        verdict.written.words |= {
            name: value for name, value in played.values.items() if here.values[name] != value
        }
        return verdict

    async def _control(
        self, interaction: discord.Interaction, asker: int, name: str, control: str, state: str
    ) -> None:
        assert interaction.message
        self.cool_down(interaction)
        rules, lang = await self.rules_here(interaction, name), self.lang(interaction)
        hand, values = hand_in(texts_of(interaction.message)), selected(interaction)
        if control in ("read", "choose"):
            await self._settle(interaction, rules, hand, int(state) if control == "choose" else None)
            return
        if control == "form":  # a form cannot follow a defer
            await ask(interaction, form(rules, read_text(rules, hand), asker, lang))
            return
        # Someone else's change is theirs alone to see.
        in_place = interaction.user.id == asker and control not in ("compare", "table")
        await defer_tap(interaction, in_place)
        verdict = await asyncio.to_thread(score, rules, hand)
        if control == "table":
            rows = await asyncio.to_thread(table, verdict.rules)
            await reply(interaction, payment_table(rules, rows, lang))
        elif control == "compare":
            every = list(map((await self.settings_here(interaction)).rule_set, RULE_SETS))
            await reply(interaction, comparison(await asyncio.to_thread(_under_each, verdict, every), lang))
        else:
            rules = await self.rules_here(interaction, values[0]) if control == "rules" else rules
            verdict = await asyncio.to_thread(score_written, rules, _changed(verdict, rules, control, values))
            private = is_private_tap(interaction) or not in_place
            expanded = state == "1" or control == "expand"
            await update(interaction, await self._page(interaction, verdict, private, expanded))


async def _scored(interaction: discord.Interaction, rules: RuleSet, text: str) -> Verdict:
    translate = translator(interaction.locale.value)
    return await asyncio.to_thread(lambda: score(rules, with_house_spelt(text, rules), translate))


def _changed(verdict: Verdict, rules: RuleSet, control: str, values: list[str]) -> Written:
    written = spelt_out(verdict)
    match control:
        case "how":
            how = BY_DISCARD if verdict.win.self_draw else SELF_DRAW.name
            return with_words(written, BY_DISCARD, SELF_DRAW.name, FROM.name, ROBBED_KAN.name, **{how: ""})
        case "seat":
            clashes = [FROM.name] * (FROM.read(values[0]) == verdict.win.source)
            return with_words(written, NON_DEALER, *clashes, seat=values[0].lower())
        case "round" | "from":
            return with_words(written, **{control: values[0].lower()})
        case "winning":
            return with_winning_tile(verdict, read_tiles(values[0])[0])
        case "flowers":
            others = [tile for tile in written.standing if tile not in bonus_tiles(rules)]
            written = replace(written, standing=[*read_tiles(" ".join(values)), *others])
            return with_words(written, NO_FLOWERS, FLOWER_COUNT, **({} if values else {NO_FLOWERS: ""}))
        case "flags":
            return with_words(written, *(word.name for word in flags(rules)), **dict.fromkeys(values, ""))
        case "typed":
            names = [word.name for word in typed_words(rules)]
            filled = [(name, "".join(value.split())) for name, value in zip(names, values, strict=False)]
            given = read_settings(" ".join(f"{name}={value}" for name, value in filled if value))
            return with_words(written, *names, *rules.options(), **given, **read_house(values[-1], rules))
        case "rules":
            return carried_over(verdict, rules)
    return written


def _under_each(verdict: Verdict, every: list[RuleSet]) -> dict[str, Verdict]:
    verdicts = {}
    for rules in every:
        with suppress(Refusal):
            is_same = type(rules) is type(verdict.rules)
            verdicts[rules.id] = verdict if is_same else score_written(rules, carried_over(verdict, rules))
    return verdicts
