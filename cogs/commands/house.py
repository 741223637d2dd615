"""The house-rule menus, for a lobby or a saved set. Each choice is stored at once, so they keep no state."""

from functools import partial

import discord

from cogs.commands.base import Cog, Handler, selected
from cogs.commands.permissions import is_moderator, require_moderator, require_owner
from cogs.delivery.replies import ask, reply, update
from cogs.locales.house_words import read_house
from cogs.store import settings as store
from cogs.store.settings import Book, Settings
from cogs.table import membership
from cogs.views.house import IdMaker, editor, page_of, value_picker
from cogs.views.lobby import fingerprint
from cogs.views.localizer import Localizer
from cogs.views.screen import MOST_ENTRIES, Field, Form, Screen, Tap
from cogs.views.settings import book_controls, confirm_deletion, lobby_controls, settings_page
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

MOST_BOOKS = MOST_ENTRIES - 1
LONGEST_NAME = 40
LONGEST_VALUE = 100


def add_book(settings: Settings, rules: str, name: str, house: dict[str, str]) -> Book:
    if not (name := " ".join(name.split())) or "=" in name:
        raise Refusal(Text("a name needs some letters, and cannot hold an equals sign"))
    if settings.named(name):
        raise Refusal(Text("there are already house rules called {name}", name=name))
    if len(settings.books) >= MOST_BOOKS:
        raise Refusal(
            Text("at most {most} sets of house rules can be saved; delete one first", most=MOST_BOOKS)
        )
    settings.books_made += 1
    settings.books.append(Book(settings.books_made, rules, name, dict(house)))
    return settings.books[-1]


def book_editor(settings: Settings, book: Book, owner_id: int, page: int, lang: Localizer) -> Screen:
    at = partial(Tap.BOOK.at, owner_id, book.id)
    extras = book_controls(settings, book, owner_id, at, lang)
    return editor(Text("{name}", name=book.name), book.rule_set, page, at, lang, extras)


class House(Cog):
    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.HOUSE: self._in_lobby, Tap.BOOK: self._in_book, Tap.ADOPT: self._adopt}

    async def _adopt(self, interaction: discord.Interaction, table_id: int, seen: str) -> None:
        """A lobby's rules become the server's own. Any that it had stay among its saved sets."""
        require_moderator(interaction)
        live, lang = self.table_by_id(table_id), await self.public_lang(interaction)
        rules, guild_id = live.table.rules, interaction.guild_id or 0
        if fingerprint(rules) != int(seen):
            raise Refusal(Text("the table's rules have just changed; look at them again"))
        async with store.edit(self.database, guild_id) as saved:
            ours = lang.plain("Our {rules}", rules=rules.name)
            name = f"{ours} {saved.books_made + 1}" if saved.named(ours) else ours
            same = [book for book in saved.books if (book.rules, book.house) == (rules.id, rules.house)]
            saved.own[rules.id] = (same[0] if same else add_book(saved, rules.id, name, rules.house)).id
        self.host.apply_settings(guild_id, saved)
        said = Text("This table's house rules are now the server's own for {rules}.", rules=rules.name)
        await self.announce(interaction, said)

    async def _in_lobby(
        self, interaction: discord.Interaction, table_id: int, action: str, detail: str = "0"
    ) -> None:
        live, at = self.table_by_id(table_id), partial(Tap.HOUSE.at, table_id)
        if await self._asked_for_value(interaction, live.table.rules, at, action, detail):
            return
        saved, lang = await self.settings_here(interaction), self.lang(interaction)
        if action in ("value", "load"):
            if afresh := action == "load":
                house = book.house if (book := saved.book(int(selected(interaction)[0]))) else {}
            else:
                house = _chosen(interaction, live.table.rules, detail)
            asker = interaction.user.id, is_moderator(interaction, live.state)
            await live.change(lambda table: membership.set_house(table, *asker, house, afresh), interaction)
        rules = live.table.rules
        page = page_of(rules, detail) if action == "value" else int(detail)
        extras = lobby_controls(saved, rules.id, at, lang)
        shown = editor(Text("This table's house rules"), rules, page, at, lang, extras)
        await (reply if action == "open" else update)(interaction, shown)

    async def _in_book(
        self, interaction: discord.Interaction, owner_id: int, book_id: str, action: str, detail: str = "0"
    ) -> None:
        require_owner(interaction, owner_id)
        at, lang = partial(Tap.BOOK.at, owner_id, book_id), self.lang(interaction)
        book = (await store.load(self.database, owner_id)).existing_book(int(book_id))
        rules = book.rule_set
        if await self._asked_for_value(interaction, rules, at, action, detail):
            return
        if action == "copy":
            field = Field(lang.plain("Name"), LONGEST_NAME)
            await ask(interaction, Form(lang.plain("Copy as…"), at("copied"), (field,)))
            return
        if action == "delete":
            await update(interaction, confirm_deletion(book, at, lang))
            return
        async with store.edit(self.database, owner_id) as saved:
            book = saved.existing_book(int(book_id))
            if action == "value":
                book.house = book.rule_set.with_house(_chosen(interaction, rules, detail)).house
                # A rule set's only book becomes the default with its first change, and not on being opened.
                if [each for each in saved.books if each.rules == book.rules] == [book]:
                    saved.own[book.rules] = book.id
            elif action == "own":
                saved.own[book.rules] = book.id
            elif action == "copied":
                book = add_book(saved, book.rules, selected(interaction)[0], book.house)
            elif action == "deleted":
                saved.books.remove(book)
        self.host.apply_settings(owner_id, saved)
        if action == "deleted":
            await update(interaction, settings_page(saved, owner_id, owner_id == interaction.guild_id, lang))
        else:
            page = page_of(rules, detail) if action == "value" else int(detail)
            await update(interaction, book_editor(saved, book, owner_id, page, lang))

    async def _asked_for_value(
        self, interaction: discord.Interaction, rules: RuleSet, at: IdMaker, action: str, name: str
    ) -> bool:
        lang = self.lang(interaction)
        if action == "option":
            option = rules.options()[selected(interaction)[0]]
            await update(interaction, value_picker(rules, option, at, lang))
        elif action == "type":
            option = rules.options()[name]
            now = lang.plain("{name}", name=option.value_name(rules.values[name]))
            field = Field(lang.plain(option.allowed), LONGEST_VALUE, now)
            await ask(interaction, Form(lang.plain(option.title), at("value", name), (field,)))
        return action in ("option", "type")


def _chosen(interaction: discord.Interaction, rules: RuleSet, name: str) -> dict[str, str]:
    value = "".join(selected(interaction)[0].lower().split())
    return {name: value if value.isascii() else read_house(f"{name}={value}", rules)[name]}
