"""`/rules`."""

from difflib import get_close_matches

import discord
from discord import app_commands
from discord.app_commands import locale_str

from cogs.base import RULES_CHOICES, Choices, Cog, choices, selected
from cogs.hosting.replies import reply, update
from cogs.tree import PORTABLE
from cogs.views.rules import pattern_list, pattern_name, pattern_page, summary
from cogs.views.screen import Tap
from cogs.views.voice import Voice
from engine.notation.tokens import comparable
from engine.play.rule_set import RuleSet
from engine.rules import RULE_SETS
from engine.scoring import Pattern
from engine.scoring.stated import pattern_names
from engine.text import Refusal, Text


class Rules(Cog):
    @app_commands.command(
        description=locale_str("Learn a rule set, or see an example of one of its patterns"), extras=PORTABLE
    )
    @app_commands.describe(
        rules=locale_str("Which mahjong"), pattern=locale_str("A pattern, in English or its own language")
    )
    @app_commands.choices(rules=RULES_CHOICES)
    async def rules(
        self, interaction: discord.Interaction, rules: str | None = None, pattern: str = ""
    ) -> None:
        async with self.refusals(interaction):
            played, voice = await self.rules_here(interaction, rules), self.voice(interaction)
            if pattern.strip():
                await reply(interaction, pattern_page(played, _find(played, pattern, voice), 0, voice))
            else:
                await reply(interaction, summary(played, voice))

    @rules.autocomplete("pattern")
    async def _patterns(self, interaction: discord.Interaction, typed: str) -> Choices:
        played, voice = (
            await self.rules_here(interaction, interaction.namespace.rules),
            self.voice(interaction),
        )
        fitting = {p.key: p for name, p in _spellings(played, voice).items() if comparable(typed) in name}
        return choices((pattern_name(p, voice), p.key) for p in played.declared_patterns if p.key in fitting)

    async def on_tap(
        self, interaction: discord.Interaction, tap: Tap, number: int, details: list[str]
    ) -> None:
        if tap is not Tap.RULES:
            return
        played, voice = await self.rules_here(interaction, details[0]), self.voice(interaction)
        if details[1] == "pattern":
            shown = pattern_page(played, _find(played, selected(interaction)[0], voice), number, voice)
        else:
            shown = pattern_list(played, number, voice) if details[1] == "list" else summary(played, voice)
        await update(interaction, shown)


def _spellings(rules: RuleSet, voice: Voice) -> dict[str, Pattern]:
    """Every name that `/score` knows, and the reader's own."""
    by_key = {pattern.key: pattern for pattern in rules.declared_patterns}
    names = [(name, key) for name, key in pattern_names(type(rules), tuple(RULE_SETS.values())).items()]
    names += [
        (name, p.key)
        for p in by_key.values()
        for name in (voice.plain(p.name), pattern_name(p, voice), p.key)
    ]
    return {comparable(name): by_key[key] for name, key in names}


def _find(rules: RuleSet, typed: str, voice: Voice) -> Pattern:
    spellings, typed = _spellings(rules, voice), comparable(typed)[:100]
    if typed in spellings:
        return spellings[typed]
    near = get_close_matches(typed, spellings, n=1, cutoff=0)[0]
    raise Refusal(
        Text('{rules} has no pattern "{name}"; did you mean {near}?', rules=rules.name, name=typed, near=near)
    )
