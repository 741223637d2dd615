"""Writes the tables in docs/ from the declarations: `make docs`.

A page holds `<!-- patterns -->` ... `<!-- end -->`, and likewise `options`, `words` and `commands`.
"""

import re
from pathlib import Path

from discord.app_commands import Command

from cogs.locales import COMMAND_NAME, LANGUAGES, translator
from engine.rules import RULE_SETS, rule_set
from engine.rules.classical.rows import FU_WORDS
from engine.scoring.words import COMMON_WORDS
from tests.support.messages import TRANSLATED, commands_and_groups

DOCS = Path(__file__).parents[2] / "docs"


def table(headings, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [headings, ["---"] * len(headings), *rows])


def patterns(rules):
    played = {pattern.key for pattern in rules.patterns}
    rows = [
        (
            p.key,
            p.name,
            rules.worth_in_words(p),
            f"{p.condition.meaning}{'' if p.key in played else ' (only with a house rule)'}",
            p.replaces,
        )
        for p in rules.declared_patterns
    ]
    return table(["Pattern", "English", "Worth", "Condition", "Replaces"], rows)


def options(rules):
    rows = [(f"`{o.name}`", f"`{o.default}`", o.allowed, o.meaning) for o in rules.options().values()]
    return table(["Option", "Default", "Values", "Meaning"], rows)


def word_table(words):
    return table(["Word", "Meaning"], [(f"`{word.spelt(word.example)}`", word.meaning) for word in words])


def commands():
    def usage(command):
        given = [each.name if each.required else f"[{each.name}]" for each in command.parameters]
        return f"`/{' '.join([command.qualified_name, *given])}`"

    def named_in(locale, command):
        return "/" + " ".join(map(translator(locale, COMMAND_NAME), command.qualified_name.split()))

    rows = [
        (usage(command), command.description, *(named_in(locale, command) for locale in TRANSLATED))
        for command in commands_and_groups()
        if isinstance(command, Command)
    ]
    return table(["Command", "Does", *map(LANGUAGES.get, TRANSLATED)], rows)


def pages():
    """Each page's path, with the text that it should hold."""
    yield _filled(DOCS / "commands.md", {"commands": commands()})
    yield _filled(DOCS / "notation.md", {"words": word_table(COMMON_WORDS)})
    yield _filled(DOCS / "rules" / "fu-counting.md", {"words": word_table(FU_WORDS)})
    for rules in map(rule_set, RULE_SETS):
        own_words = word_table([word for word in rules.words if word not in COMMON_WORDS])
        tables = {"patterns": patterns(rules), "options": options(rules), "words": own_words}
        yield _filled(DOCS / "rules" / f"{rules.id}.md", tables)


def _filled(path, tables):
    def fill(block):
        return f"<!-- {block[1]} -->\n{tables[block[1]]}\n<!-- end -->"

    return path, re.sub(r"<!-- (\w+) -->.*?<!-- end -->", fill, path.read_text(encoding="utf-8"), flags=re.S)


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")
