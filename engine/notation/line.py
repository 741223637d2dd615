"""A message as a chain of tokens. The grammar's steps merge them, and change their roles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from engine.notation.vocabulary import EVERYDAY, Role, fold
from engine.tiles import Meld, Tiles

_SEEN_THROUGH = (Role.FILLER, Role.VERB)


@dataclass(eq=False, slots=True)
class Token:
    role: Role
    value: str
    start: int
    end: int
    source: str = field(repr=False)
    tiles: Tiles = ()
    meld: Meld | None = None
    pattern: str = ""  # where the word is a pattern's name too
    previous: "Token" = field(init=False, repr=False)
    next: "Token" = field(init=False, repr=False)

    @property
    def text(self) -> str:
        """As it was written, for quoting."""
        return self.source[self.start : self.end]

    @property
    def before(self) -> "Token":
        """The nearest that is no filler."""
        token = self.previous
        while token.role in _SEEN_THROUGH:
            token = token.previous
        return token

    @property
    def after(self) -> "Token":
        token = self.next
        while token.role in _SEEN_THROUGH:
            token = token.next
        return token

    @property
    def labelled(self) -> "Token":
        """What comes after it, past any colon."""
        after = self.after
        return after.after if after.is_break(":-") else after

    @property
    def is_everyday(self) -> bool:
        return fold(self.text) in EVERYDAY

    @property
    def is_lone(self) -> bool:
        return self.role is Role.TILE and len(self.tiles) == 1

    @property
    def is_named(self) -> bool:
        """Of a tile: written as a word, which could mean something else."""
        return self.role is Role.TILE and self.value == "named"

    @property
    def is_stop(self) -> bool:
        return self.role in (Role.BREAK, Role.EDGE)

    def is_break(self, kinds: str) -> bool:
        return self.role is Role.BREAK and self.value in kinds

    def is_link(self, breaks: str = ",") -> bool:
        """It joins two things of a list."""
        return self.role is Role.AND or self.is_break(breaks)

    def touches(self, other: "Token") -> bool:
        """No space lies between them."""
        return " " not in self.source[min(self.end, other.end) : max(self.start, other.start)]

    def leans_to(self, one: "Token", other: "Token") -> bool:
        """It touches the one, and not the other."""
        return self.touches(one) and not self.touches(other)

    def become(self, role: Role, value: str = "") -> None:
        self.role, self.value = role, value

    def absorb(self, other: "Token") -> None:
        """Takes the place of `other` too, and of all that lies between."""
        if any(token is other for token in self.onwards(until=other.start)):
            self.next, self.end = other.next, max(self.end, other.end)
        else:
            self.previous, self.start = other.previous, other.start
        self.previous.next = self.next.previous = self

    def onwards(self, until: int | None = None) -> Iterator["Token"]:
        """Those after it. A step may merge tokens as it goes."""
        token = self.next
        while token.role is not Role.EDGE and (until is None or token.start <= until):
            yield token
            token = token.next

    def backwards(self) -> Iterator["Token"]:
        token = self.previous
        while token.role is not Role.EDGE:
            yield token
            token = token.previous

    def side(
        self, fits: Callable[["Token"], bool], rivals: tuple[Role, ...], first: bool = False
    ) -> "Token | None":
        """The neighbour that it belongs with. `first` says that this is usually the one before.

        Between two that fit, spacing decides; and then whether a later rival would be left with nothing.
        """
        before, after = self.before, self.labelled
        if not (fits(before) and fits(after)):
            return before if fits(before) else after if fits(after) else None
        if self.after is not after or self.touches(after) != self.touches(before):
            return before if self.after is after and self.touches(before) else after
        last = after
        while fits(last) and last.after.role in rivals:
            last = last.after.labelled
        return before if first or not fits(last) else after


class Line:
    def __init__(self, source: str, tokens: list[Token]) -> None:
        self.source = source
        self.head, tail = (Token(Role.EDGE, "", at, at, source) for at in (0, len(source)))
        chain = [self.head, *tokens, tail]
        for previous, token, following in zip([self.head, *chain], chain, [*chain[1:], tail], strict=False):
            token.previous, token.next = previous, following

    def __iter__(self) -> Iterator[Token]:
        return self.head.onwards()

    def each(self, *roles: Role) -> Iterator[Token]:
        return (token for token in self if token.role in roles)
