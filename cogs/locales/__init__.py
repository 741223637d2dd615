"""gettext catalogues, each named for its Discord locale, as in `zh-TW.po`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import discord
from babel.messages.pofile import read_po
from discord import app_commands

from engine.text import CONTEXT_END, Text

FOLDER = Path(__file__).parent
LANGUAGES = {"en-US": "English", "zh-CN": "简体中文", "zh-TW": "繁體中文", "ja": "日本語"}
COMMAND_NAME = "command name"  # the context of a name, which Discord holds to stricter rules than a message


@cache
def _catalogue(locale: str) -> dict[str, str]:
    if not (path := FOLDER / f"{locale}.po").exists():
        return {}
    with path.open("rb") as file:
        return {_key(m.context, str(m.id)): str(m.string) for m in read_po(file) if m.id and m.string}


def _key(context: str | None, message: str) -> str:
    return context + CONTEXT_END + message if context else message


@cache
def translator(locale: str, context: str | None = None) -> Callable[[str], str]:
    """A message with no translation stays in English."""
    known, prefix = _catalogue(locale), _key(context, "")
    return lambda message: known.get(prefix + message, message)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_name = context.location.name in ("command_name", "group_name", "parameter_name")
        is_name &= not isinstance(context.data, app_commands.ContextMenu)  # whose name is a phrase
        text = string.extras.get("text") or Text(string.message)  # one with parameters comes whole
        translated = text.render(translator(locale.value, COMMAND_NAME if is_name else None))
        return translated if translated != string.message else None
