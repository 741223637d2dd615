"""`/rules`."""

from difflib import get_close_matches

import discord
from discord import app_commands
from discord.app_commands import locale_str

from cogs.commands.base import RULES_CHOICES, Choices, Cog, TapHandler, choices, selected
from cogs.commands.tree import PORTABLE
from cogs.delivery.replies import reply, update
from cogs.views.localizer import Localizer
from cogs.views.rules import pattern_list, pattern_name, pattern_page, summary
from cogs.views.screen import Tap
from engine.notation.tokens import comparable
from engine.rule_set import RuleSet
from engine.rules import RULE_SETS
from engine.scoring import Pattern
from engine.text import Refusal, Text
from engine.written.stated import pattern_names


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
            played, lang = await self.rules_here(interaction, rules), self.lang(interaction)
            if pattern.strip():
                await reply(interaction, pattern_page(played, _find(played, pattern, lang), 0, lang))
            else:
                await reply(interaction, summary(played, lang))

    @rules.autocomplete("pattern")
    async def _patterns(self, interaction: discord.Interaction, typed: str) -> Choices:
        played, lang = (
            await self.rules_here(interaction, interaction.namespace.rules),
            self.lang(interaction),
        )
        fitting = {p.key: p for name, p in _spellings(played, lang).items() if comparable(typed) in name}
        return choices((pattern_name(p, lang), p.key) for p in played.declared_patterns if p.key in fitting)

    def tap_handlers(self) -> dict[Tap, TapHandler]:
        return {Tap.RULES: self._turn_page}

    async def _turn_page(self, interaction: discord.Interaction, number: int, rules: str, page: str) -> None:
        played, lang = await self.rules_here(interaction, rules), self.lang(interaction)
        if page == "pattern":
            shown = pattern_page(played, _find(played, selected(interaction)[0], lang), number, lang)
        else:
            shown = pattern_list(played, number, lang) if page == "list" else summary(played, lang)
        await update(interaction, shown)


def _spellings(rules: RuleSet, lang: Localizer) -> dict[str, Pattern]:
    """Every name that `/score` knows, and the reader's own."""
    by_key = {pattern.key: pattern for pattern in rules.declared_patterns}
    names = [(name, key) for name, key in pattern_names(type(rules), tuple(RULE_SETS.values())).items()]
    names += [
        (name, p.key) for p in by_key.values() for name in (lang.plain(p.name), pattern_name(p, lang), p.key)
    ]
    return {comparable(name): by_key[key] for name, key in names}


def _find(rules: RuleSet, typed: str, lang: Localizer) -> Pattern:
    spellings, typed = _spellings(rules, lang), comparable(typed)[:100]
    if typed in spellings:
        return spellings[typed]
    near = get_close_matches(typed, spellings, n=1, cutoff=0)[0]
    raise Refusal(
        Text('{rules} has no pattern "{name}"; did you mean {near}?', rules=rules.name, name=typed, near=near)
    )
