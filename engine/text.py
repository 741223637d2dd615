"""Words for people, kept untranslated until their reader is known."""

from collections.abc import Callable

Translate = Callable[[str], str]
Symbols = Callable[[int], str | None]
CONTEXT_END = "\x04"  # between a context and its message, as in gettext's own files


class Text:
    """A gettext message and its parameters. A parameter may be a Text, or a list of them."""

    __slots__ = ("message", "parameters")

    def __init__(self, message: str, /, **parameters: object) -> None:
        self.message = message
        self.parameters = parameters

    def render(self, translate: Translate, quote: Translate = str, symbols: Symbols | None = None) -> str:
        """`quote` is applied to plain strings among the parameters, which may be a user's words."""
        if not self.parameters:
            return translate(self.message)
        shown = {name: _show(value, translate, quote, symbols) for name, value in self.parameters.items()}
        return translate(self.message).format_map(shown)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Named(Text):
    """The name of a numbered thing, such as a tile. It gives way to a symbol for that, if there is one."""

    __slots__ = ("_rendered", "number")

    def __init__(self, number: int, name: Text) -> None:
        super().__init__(name.message, **name.parameters)
        self.number = number
        self._rendered: dict[Translate, str] = {}  # every picture's alt text names dozens

    def render(self, translate: Translate, quote: Translate = str, symbols: Symbols | None = None) -> str:
        if symbols and (symbol := symbols(self.number)):
            return symbol
        if translate not in self._rendered:
            self._rendered[translate] = super().render(translate)
        return self._rendered[translate]


class Term(Text):
    """A word that is typed as it stands in English, and has a name in other languages."""

    __slots__ = ("context",)

    def __init__(self, context: str, word: str) -> None:
        super().__init__(word)
        self.context = context

    def render(self, translate: Translate, quote: Translate = str, symbols: Symbols | None = None) -> str:
        return translate(self.context + CONTEXT_END + self.message).rpartition(CONTEXT_END)[2]


_COMMA = Text(", ")


def _show(value: object, translate: Translate, quote: Translate, symbols: Symbols | None) -> str:
    if isinstance(value, Text):
        return value.render(translate, quote, symbols)
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, (list, tuple)):
        are_symbols = symbols and all(isinstance(each, Named) and symbols(each.number) for each in value)
        between = " " if are_symbols else translate(_COMMA.message)
        return between.join([_show(each, translate, quote, symbols) for each in value])
    return str(value)


class Refusal(Exception):
    """Something that was asked for cannot be done, and nothing has changed."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason
