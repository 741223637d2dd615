"""Brings the catalogues up to date with the source: `python -m tests.support.messages`."""

import ast
from functools import cache
from pathlib import Path
from random import Random

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from cogs.client import COGS, MahjongBot
from cogs.hosting.services import Options
from cogs.locales import COMMAND_NAME, FOLDER, LANGUAGES
from engine.rules import RULE_SETS
from engine.text import Term

ROOT = Path(__file__).parents[2]
MARKERS = {"Text", "say", "plain", "means", "flag"}
TRANSLATED = [locale for locale in LANGUAGES if locale != "en-US"]


def _is_marker(function):
    return function.split(".")[-1] in MARKERS and function != "written.say"  # which takes notation


def messages_in(path):
    """Babel's own extractor misses a message that is nested deep in another's parameters."""
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(call, ast.Call) and call.args and _is_marker(ast.unparse(call.func)):
            first = call.args[0]
            for message in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(message, ast.Constant):
                    yield message.lineno, message.value


def cogs():
    bot = MahjongBot(Path("never opened"), Random(), Options())
    return [cog(bot.host) for cog in COGS]


def commands_and_groups():
    return [command for cog in cogs() for command in cog.walk_app_commands()]


def command_descriptions():
    yield from (cog.context_menu.name for cog in cogs() if hasattr(cog, "context_menu"))
    for command in commands_and_groups():
        yield command.description
        yield from (parameter.description for parameter in getattr(command, "parameters", ()))


def command_names():
    for command in commands_and_groups():
        yield command.name
        if isinstance(command, app_commands.Command):
            yield from (parameter.display_name for parameter in command.parameters)


def house_terms():
    for rules in RULE_SETS.values():
        yield from (word.title for word in rules.words)
        yield from (label for label in rules.labels.values() if isinstance(label, Term))
        for option in rules.options().values():
            named = [option.title, *map(option.value_name, option.values)]
            yield from (each for each in named if isinstance(each, Term))


@cache
def template():
    """Everything that a player can read. The terminal is in English."""
    found = Catalog()
    for path in sorted([*ROOT.glob("cogs/**/*.py"), *ROOT.glob("engine/**/*.py")]):
        if path.parent.name != "console":
            for line, message in sorted(messages_in(path)):
                found.add(message, locations=[(path.relative_to(ROOT).as_posix(), line)])
    for description in command_descriptions():
        found.add(description)
    for name in command_names():
        found.add(name, context=COMMAND_NAME)
    for term in house_terms():
        found.add(term.message, context=term.context)
    return found


def read(locale):
    with (FOLDER / f"{locale}.po").open("rb") as file:
        return read_po(file)


def write(locale, catalogue):
    with (FOLDER / f"{locale}.po").open("wb") as file:
        write_po(file, catalogue, width=None, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    for locale in TRANSLATED:
        catalogue = read(locale)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        write(locale, catalogue)
