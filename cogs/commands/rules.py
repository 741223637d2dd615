"""`/rules`."""

from difflib import get_close_matches

import discord
from discord import app_commands

from cogs.commands.base import RULES_CHOICES, Choices, Cog, Handler, choices, command, selected
from cogs.commands.tree import PORTABLE
from cogs.delivery.replies import reply, update
from cogs.views.glossary import GLOSSARY, Word, glossary_page
from cogs.views.localizer import Localizer
from cogs.views.rules import pattern_list, pattern_name, pattern_page, summary
from cogs.views.screen import Screen, Tap
from engine.notation.tokens import comparable
from engine.rule_set import RuleSet
from engine.rules import RULE_SETS
from engine.scoring import Pattern
from engine.text import Refusal, Text
from engine.written.stated import pattern_names


class Rules(Cog):
    @command("Learn a rule set, or look up one of its patterns or words", extras=PORTABLE)
    @app_commands.describe(
        rules="Which mahjong",
        pattern="A pattern or a word, in English or its own language",
    )
    @app_commands.choices(rules=RULES_CHOICES)
    async def rules(
        self, interaction: discord.Interaction, rules: str | None = None, pattern: str = ""
    ) -> None:
        played, lang = await self.rules_here(interaction, rules), self.lang(interaction)
        if pattern.strip():
            await reply(interaction, _look_up(played, pattern, 0, lang))
        else:
            await reply(interaction, summary(played, lang))

    @rules.autocomplete("pattern")
    async def _patterns(self, interaction: discord.Interaction, typed: str) -> Choices:
        played = await self.rules_here(interaction, interaction.namespace.rules)
        lang = self.lang(interaction)
        fitting = {id(each) for name, each in _spellings(played, lang).items() if comparable(typed) in name}
        patterns = [(pattern_name(p, lang), p.key) for p in played.declared_patterns if id(p) in fitting]
        return choices([*patterns, *((lang.plain(w.name),) * 2 for w in GLOSSARY if id(w) in fitting)])

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.RULES: self._turn_page}

    async def _turn_page(self, interaction: discord.Interaction, number: int, rules: str, page: str) -> None:
        played, lang = await self.rules_here(interaction, rules), self.lang(interaction)
        if page == "pattern":
            shown = _look_up(played, selected(interaction)[0], number, lang)
        else:
            shown = pattern_list(played, number, lang) if page == "list" else summary(played, lang)
        await update(interaction, shown)


def _spellings(rules: RuleSet, lang: Localizer) -> dict[str, Pattern | Word]:
    """Every name that `/score` knows, and the reader's own. A pattern comes before a word of that name."""
    by_key = {pattern.key: pattern for pattern in rules.declared_patterns}
    names = list(pattern_names(type(rules), tuple(RULE_SETS.values())).items())
    names += [
        (name, p.key) for p in by_key.values() for name in (lang.plain(p.name), pattern_name(p, lang), p.key)
    ]
    words = {
        comparable(n): w for w in GLOSSARY for n in (str(w.name), lang.plain(w.name), *w.spellings.split(","))
    }
    return {**words, **{comparable(name): by_key[key] for name, key in names}}


def _look_up(rules: RuleSet, typed: str, page: int, lang: Localizer) -> Screen:
    spellings, typed = _spellings(rules, lang), typed[:100]
    if isinstance(found := spellings.get(comparable(typed)), Pattern):
        return pattern_page(rules, found, page, lang)
    if found:
        return glossary_page(found, lang)
    said = Text(
        '{rules} has no pattern or word "{name}"; `/rules` lists the patterns', rules=rules.name, name=typed
    )
    for near in get_close_matches(comparable(typed), spellings, n=1, cutoff=0.7):
        meant = spellings[near].name
        said = Text('{rules} has no pattern "{name}"; did you mean {near}?', **said.parameters, near=meant)
    raise Refusal(said)
