"""House rules. Each is declared once, as a class attribute, and read back as a typed value."""

from collections.abc import Mapping
from copy import copy
from difflib import get_close_matches
from functools import cache
from typing import Generic, Self, TypeVar, overload

from engine.text import Refusal, Term, Text

T = TypeVar("T")


class Option(Generic[T]):
    """A house rule with a few named values, of which the first is the default."""

    is_open = False  # it takes more values than it names, so they can be typed

    def __init__(self, meaning: Text, values: Mapping[str, T], default: str | None = None) -> None:
        self.meaning = meaning
        self.values = values
        self.default = default or next(iter(values))

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute
        self.name = attribute.replace("_", "-")

    @overload
    def __get__(self, rules: None, owner: type) -> Self: ...
    @overload
    def __get__(self, rules: object, owner: type) -> T: ...
    def __get__(self, rules: object, owner: type) -> Self | T:
        return self if rules is None else self.read(self.default)

    def by_default(self, default: str) -> Self:
        """The same option, for a related rule set that usually plays it another way."""
        option = copy(self)
        option.default = default
        return option

    @property
    def title(self) -> Term:
        return Term("house rule", self.name)

    def value_name(self, value: str) -> Term | str:
        """Numbers are the same in every language."""
        if value not in self.values or not any(map(str.isalpha, value)):
            return value
        return Term("house value" if value in ("on", "off", "none") else self.name, value)

    def setting(self, value: str) -> Text:
        """As it can be typed."""
        return Text("{rule}={value}", rule=self.title, value=self.value_name(value))

    @property
    def allowed(self) -> Text:
        return Text("{values}", values=list(map(self.value_name, self.values)))

    def spelt(self, text: str) -> str:
        """Rule books write yes and no for on and off."""
        usual = {"yes": "on", "no": "off"}.get(text, text)
        return usual if usual in self.values else text

    def read(self, text: str) -> T:
        if text not in self.values:
            raise Refusal(
                Text(
                    '{name} cannot be "{text}"; it takes {allowed}',
                    name=self.title,
                    text=text,
                    allowed=self.allowed,
                )
            )
        return self.values[text]


class Switch(Option[bool]):
    def __init__(self, meaning: Text, default: bool) -> None:
        super().__init__(meaning, {"on": True, "off": False}, "on" if default else "off")


class Choice(Option[str]):
    def __init__(self, meaning: Text, *values: str) -> None:
        super().__init__(meaning, {value: value for value in values})


class Number(Option[int]):
    def __init__(self, meaning: Text, default: int, among: range | tuple[int, ...]) -> None:
        super().__init__(meaning, {str(number): number for number in among}, str(default))
        self.among = among

    @property
    def allowed(self) -> Text:
        if isinstance(self.among, range):
            return Text("{least} to {most}", least=self.among[0], most=self.among[-1])
        return super().allowed


class Amount(Option[int]):
    """Any whole number from `least` up. The values that are named are only the usual ones."""

    is_open = True
    MOST = 999_999  # so that no sum of scores outgrows a database's integers

    def __init__(self, meaning: Text, least: int, *usual: int | None) -> None:
        """The first of `usual` is the default. None allows `none`, which is read as 0."""
        super().__init__(meaning, {str(number).lower(): number or 0 for number in usual})
        self.least = least

    @property
    def allowed(self) -> Text:
        numbers = Text("{least} to {most}", least=self.least, most=self.MOST)
        return Text("none, or {numbers}", numbers=numbers) if "none" in self.values else numbers

    def read(self, text: str) -> int:
        if text.isdecimal() and len(text) <= len(str(self.MOST)) and int(text) >= self.least:
            return int(text)
        return super().read(text)


class Preset(Option[Mapping[str, str]]):
    """An option whose values are whole sets of other defaults."""


@cache
def declared_options(
    owner: type, first: tuple[str, ...], fixed: tuple[str, ...]
) -> dict[str, Option[object]]:
    """A class's options, inherited ones included: those named `first`, and then as they are declared."""
    members = {name: member for base in reversed(owner.__mro__) for name, member in vars(base).items()}
    declared = {
        each.name: each for each in members.values() if isinstance(each, Option) and each.name not in fixed
    }
    return {name: declared[name] for name in first} | declared


def unknown_word(word: str, known: list[str]) -> Text:
    if word in ("rounds", "hands"):
        return Text("{word} is not a house rule here: a table's length sets it", word=word)
    if near := get_close_matches(word, known, n=1):
        return Text('"{word}" means nothing here; did you mean {near}?', word=word, near=near[0])
    return Text('"{word}" means nothing here', word=word)
