"""A server's settings, and a person's preferences."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from discord import ButtonStyle

from cogs.locales import LANGUAGES
from cogs.store.settings import Book, Settings
from cogs.table.state import Preference
from cogs.views.house import IdMaker
from cogs.views.lobby import LENGTHS, PACES
from cogs.views.localizer import Localizer
from cogs.views.screen import Button, ChannelMenu, Entry, Menu, Part, Screen, Tap, choice_menu, screen
from engine.rules import RULE_SETS
from engine.text import Text

PREFERENCES = {
    Preference.SKIP_CALLS: Text("Never ask me about a chi or pon alone"),
    Preference.HIDE_WAITS: Text("Hide my waits"),
    Preference.CONFIRM_DISCARDS: Text("Confirm each discard that I tap"),
}
COUNTS = {"0": Text("games with computers count"), "1": Text("only hands with no computer")}
LANGUAGE_NAMES: dict[str, Text | str] = {"opener": Text("that of whoever opens the table"), **LANGUAGES}
RULE_NAMES = {key: rules.name for key, rules in RULE_SETS.items()}
# For choosing among them all, where the historical ones come last.
RULE_ENTRIES = {
    key: Text("Historical: {rules}", rules=rules.name) if rules.historical else rules.name
    for key, rules in RULE_SETS.items()
}


def settings_page(settings: Settings, owner_id: int, is_server: bool, lang: Localizer) -> Screen:
    at = partial(Tap.SETTING.at, owner_id)

    def setting(key: str, label: Text, names: Mapping[Any, Text | str], current: str) -> Menu:
        return choice_menu(at(key), label, names, current, lang)

    if is_server:
        heading = lang.say("## Server settings\nNew tables and `/score` start from these.")
        role = (settings.role_id,) if settings.role_id else ()
        more: list[Part] = [
            setting("pace", Text("Pace"), PACES, settings.pace),
            ChannelMenu(lang.plain("Channels for tables: any"), at("channels"), tuple(settings.channels)),
            ChannelMenu(lang.plain("Role to call for a game: none"), at("role"), role, of_roles=True),
            setting("counts", Text("Leaderboard"), COUNTS, str(int(settings.people_only))),
            setting("language", Text("Language"), LANGUAGE_NAMES, settings.language or "opener"),
        ]
    else:
        heading = lang.say("## Your preferences\nPractice tables and `/score` in DMs start from these.")
        comforts = [
            Entry(lang.plain(name), key, chosen=key in settings.comforts) for key, name in PREFERENCES.items()
        ]
        more = [Menu(lang.plain("At the table…"), at("comforts"), tuple(comforts), None)]
    books = [Entry(b.name, str(b.id), description=lang.plain(_describe(settings, b))) for b in settings.books]
    own_label = lang.plain("House rules for {rules}", rules=RULE_NAMES[settings.rules])
    return screen(
        heading,
        setting("rules", Text("Rules"), RULE_ENTRIES, settings.rules),
        setting("length", Text("Length"), LENGTHS, settings.length),
        *more,
        Menu(lang.plain("Saved house rules"), at("book"), tuple(books)) if books else None,
        (Button(own_label, at("own"), ButtonStyle.primary),),
    )


def book_controls(settings: Settings, book: Book, owner_id: int, at: IdMaker, lang: Localizer) -> list[Part]:
    is_own = settings.own.get(book.rules) == book.id
    return [
        "-# " + lang.say("{about}. Each change is saved at once.", about=_describe(settings, book)),
        (
            Button(lang.plain("Use by default"), at("own"), ButtonStyle.primary, disabled=is_own),
            Button(lang.plain("Copy as…"), at("copy")),
        ),
        (
            Button(lang.plain("Settings"), Tap.SETTING.at(owner_id, "show")),
            Button(lang.plain("Delete…"), at("delete"), ButtonStyle.danger),
        ),
    ]


def confirm_deletion(book: Book, at: IdMaker, lang: Localizer) -> Screen:
    return screen(
        lang.say("Delete **{name}**? Tables that are open keep their rules.", name=book.name),
        (
            Button(lang.plain("Keep it"), at("page", 0)),
            Button(lang.plain("Delete"), at("deleted"), ButtonStyle.danger),
        ),
    )


def lobby_controls(settings: Settings, rules: str, at: IdMaker, lang: Localizer) -> list[Part]:
    saved = [Entry(book.name, str(book.id)) for book in settings.books if book.rules == rules]
    entries = (Entry(lang.plain("The default rules"), "0"), *saved)
    return [Menu(lang.plain("Or start again from…"), at("load"), entries)]


def _describe(settings: Settings, book: Book) -> Text:
    if settings.own.get(book.rules) == book.id:
        return Text("{rules}, used by default", rules=RULE_NAMES[book.rules])
    return RULE_NAMES[book.rules]
