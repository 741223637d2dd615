"""Ways to show a list: as a menu, or by its first few."""

from collections.abc import Mapping, Sequence

from cogs.views.localizer import Localizer
from cogs.views.screen import Entry, Menu
from engine.text import Text


def menu(
    question: Text, custom_id: str, answers: Mapping[str, Text], lang: Localizer, picks: int | None = 1
) -> Menu | None:
    entries = tuple(Entry(lang.plain(label), value) for value, label in answers.items())
    return Menu(lang.plain(question), custom_id, entries, picks) if entries else None


def some_of(names: Sequence[str | Text], most: int) -> list[str | Text]:
    return [*names[:most], *[Text("and {count} more", count=len(names) - most)] * (len(names) > most)]
