"""The command box: reads a typed command, and completes one, from what the bot synced to Discord."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from discord import AppCommandOptionType as OptionType
from discord import AppCommandType
from simcord import MemberActor
from simcord.backend.errors import OptionError
from simcord.interactions import parse_option_input

from cogs.views.localizer import Localizer
from engine.text import Refusal, Text

Json = dict[str, Any]
File = tuple[str, bytes]  # its name, and what it holds

IN_DM = 1  # among a command's contexts
LONGEST_QUOTE = 60
_SUBCOMMANDS = (OptionType.subcommand.value, OptionType.subcommand_group.value)
_COMMA = re.compile(r"\s*(?:[，、]|,(?![0-9]{3}\b))\s*")  # and not the one in 25,000
_LABEL = re.compile(r"(?<!\S)([^\s:：]+)\s*[:：]")


@dataclass(frozen=True)
class Command:
    path: tuple[Json, ...]  # as synced: the command, then any group and subcommand

    @property
    def options(self) -> list[Json]:
        return self.path[-1].get("options") or []

    @property
    def works_in_dm(self) -> bool:
        return IN_DM in (self.path[0].get("contexts") or [IN_DM])

    def name(self, locale: str = "") -> str:
        return "/" + " ".join(localized(each, locale) for each in self.path)

    def option(self, word: str) -> Json | None:
        return next(
            (each for each in self.options if {_fold(word), f"{_fold(word)}s"} & _spellings(each)), None
        )


class Suggestion(NamedTuple):
    label: str
    detail: str
    text: str  # all that the box holds once this is picked


class _Choice(NamedTuple):
    label: str
    typed: str
    value: object
    spellings: set[str]


Autocomplete = Callable[[Command, Json, Json, str], Awaitable[list[Json]]]


def is_command(text: str) -> bool:
    return _fold(text).startswith("/")


def localized(described: Json, locale: str, field: str = "name") -> str:
    return str((described.get(f"{field}_localizations") or {}).get(locale, described[field]))


class CommandBox:
    def __init__(
        self,
        synced: Sequence[Json],
        members: Sequence[MemberActor],
        lang: Localizer,
        dm_of: str | None = None,
    ) -> None:
        """In a DM, `dm_of` names the channel where the server's commands work."""
        slashed = [root for root in synced if root["type"] == AppCommandType.chat_input.value]
        self._commands = [command for root in slashed for command in _leaves(root)]
        self._members, self._voice, self._locale, self._dm_of = members, lang, lang.locale, dm_of

    def read(self, text: str, file: File | None = None) -> tuple[Command, Json]:
        """The command and its options' values, or a Refusal that says what is wrong."""
        command, rest = self._find(text)
        if not command:
            raise Refusal(self._unknown(text))
        name = command.name(self._locale)
        if not self._works_here(command):
            raise Refusal(
                Text(
                    "{command} works only in a server; type it in {channel}",
                    command=name,
                    channel=self._dm_of,
                )
            )
        typed = self._by_option(command, rest)
        given = [option for option in command.options if typed.get(option["name"])]
        values = {option["name"]: self._value(command, option, typed[option["name"]]) for option in given}
        values |= {each["name"]: file for each in command.options if file and _takes_file(each)}
        if missing := [
            each for each in command.options if each.get("required") and each["name"] not in values
        ]:
            option, meaning = (localized(missing[0], self._locale, key) for key in ("name", "description"))
            raise Refusal(
                Text(
                    "{command} needs {option} ({meaning})",
                    command=name,
                    option=f"{option}:…",
                    meaning=meaning,
                )
            )
        return command, values

    async def complete(self, text: str, autocomplete: Autocomplete) -> tuple[str, list[Suggestion]]:
        """A line on what is being typed, and the ways to go on."""
        command, rest = self._find(text)
        if not command or not rest:
            return "", self._commands_like(text)
        if not self._works_here(command):
            return "", []
        labels = _labels(command, rest)
        named = [option for option, _ in labels]
        unused = [option for option in command.options if option not in named and not _takes_file(option)]
        begun = (rest[labels[-1][1].end() :] if labels else rest).lstrip()
        focus = named[-1] if labels else next(iter(unused), None)
        found = []
        if focus and (labels or begun or focus.get("required")):
            stem = text.removesuffix(begun)
            choices = self._choices(focus)
            mention = re.search(r"[@＠]\S*$", begun)
            if focus.get("autocomplete") and not mention:
                offered = await autocomplete(command, self._readable(command, rest, focus), focus, begun)
                found = [Suggestion(each["name"], "", f"{stem}{each['value']} ") for each in offered]
            elif choices:
                found = [
                    Suggestion(choice.label, "", f"{stem}{choice.typed} ")
                    for choice in choices
                    if any(_fold(begun) in spelling for spelling in choice.spellings)
                ]
            elif mention:
                found = [
                    Suggestion(f"@{member.name}", "", f"{text.removesuffix(mention[0])}@{member.name} ")
                    for member in self._members
                    if _fold(mention[0][1:]) in _fold(member.name)
                ]
            if begun[-1:].isspace():  # that value is typed out, so what it completes to is no news
                found = [each for each in found if _fold(each.text) != _fold(text)]
        word = re.split(r"\s", begun)[-1]
        if not labels or word != begun:
            is_filled = bool(begun.removesuffix(word)) and not labels
            found += [
                Suggestion(
                    f"{localized(option, self._locale)}:",
                    localized(option, self._locale, "description"),
                    f"{text.removesuffix(word)}{localized(option, self._locale)}:",
                )
                for option in unused[is_filled:]
                if any(spelling.startswith(_fold(word)) for spelling in _spellings(option))
            ]
        about = focus if focus and (labels or focus.get("required")) else command.path[-1]
        return localized(about, self._locale, "description"), found

    def _works_here(self, command: Command) -> bool:
        return command.works_in_dm or not self._dm_of

    def _find(self, text: str) -> tuple[Command | None, str]:
        """The command that the text begins with, in any language, and the text after its name."""
        after_slash = text.lstrip()[1:]
        # Chinese and Japanese are typed with no spaces, so a name may run straight into the tiles.
        words = list(re.finditer(r"[^\s\d(\[]+|\S+", after_slash))
        for command in self._commands:
            depth = len(command.path)
            if len(words) >= depth and all(
                _fold(word[0]) in _spellings(each) for word, each in zip(words, command.path, strict=False)
            ):
                return command, after_slash[words[depth - 1].end() :]
        return None, ""

    def _commands_like(self, text: str) -> list[Suggestion]:
        begun = "/" + _fold(text.lstrip()[1:])
        like = [
            command
            for command in self._commands
            if any(
                begun in name.replace(" ", " /") or name.startswith(begun) for name in self._names(command)
            )
        ]
        return [
            Suggestion(name, localized(command.path[-1], self._locale, "description"), f"{name} ")
            for command in filter(self._works_here, like)
            for name in [command.name(self._locale)]
        ]

    def _names(self, command: Command) -> set[str]:
        return {command.name(), command.name(self._locale)}

    def _unknown(self, text: str) -> Text:
        word = next(iter(text.lstrip()[1:].split()), "")
        typed = f"/{word[:LONGEST_QUOTE]}"
        if group := [each for each in self._commands if _fold(word) in _spellings(each.path[0])]:
            names = [localized(each.path[1], self._locale) for each in group]
            return Text("{command} goes on with one of: {names}", command=typed, names=names)
        known = [name for command in self._commands for name in self._names(command)]
        if near := get_close_matches(_fold(typed), known, 1, 0.7):
            return Text("there is no command {command}; did you mean {name}?", command=typed, name=near[0])
        return Text("there is no command {command}; type / to see them all", command=typed)

    def _by_option(self, command: Command, rest: str) -> dict[str, str]:
        """Words with no option's name before them go to the first options that were not named."""
        labels, typed = _labels(command, rest), {}
        ends = [*(label.start() for _, label in labels), len(rest)]
        loose = rest[: ends[0]].split()
        for (option, label), end in zip(labels, ends[1:], strict=True):
            if option["name"] in typed:
                raise Refusal(Text("{option} is given twice", option=localized(option, self._locale)))
            words = rest[label.end() : end].split()
            # A choice ends where its name does, as in `/score rules:riichi 123m…`.
            length = next(
                (n for n in range(len(words), 0, -1) if self._choice(option, " ".join(words[:n]))), len(words)
            )
            typed[option["name"]] = " ".join(words[:length])
            loose += words[length:]
        unnamed = [
            option for option in command.options if option["name"] not in typed and not _takes_file(option)
        ]
        takers = [option for option in unnamed if option.get("required")] or unnamed[:1]
        more = unnamed[: len(takers) + 1]  # a fourth player may be left out, and so is not required
        pieces = len(listed) if len(listed := _COMMA.split(" ".join(loose))) > 1 else len(loose)
        if (
            len(takers) > 1
            and pieces % len(takers)
            and not pieces % len(more)
            and more[-1].get("autocomplete")
        ):
            takers = more
        if loose and not (takers and takers[0].get("required")):
            self._refuse_unknown_option(command, " ".join(loose), any(map(_is_free_text, takers)))
        if loose and not takers:
            name, extra = command.name(self._locale), " ".join(loose)[:LONGEST_QUOTE]
            raise Refusal(Text('{command} has no place for "{text}"', command=name, text=extra))
        if 1 < len(takers) == len(listed):
            return typed | {option["name"]: each for option, each in zip(takers, listed, strict=True)}
        share = len(loose) if not takers or len(loose) % len(takers) else len(loose) // len(takers)
        return typed | {
            option["name"]: " ".join(loose[n * share : (n + 1) * share]) for n, option in enumerate(takers)
        }

    def _refuse_unknown_option(self, command: Command, text: str, is_free_text: bool) -> None:
        """Free text may have labels of its own, as in `Melds: 123m`, so only a near miss is refused there."""
        names = [name for option in command.options for name in _spellings(option)]
        for label in _LABEL.finditer(text) if names else ():
            if is_free_text and not get_close_matches(_fold(label[1]), names, 1, 0.75):
                continue
            raise Refusal(
                Text(
                    '{command} has no option "{option}"; it has: {names}',
                    command=command.name(self._locale),
                    option=label[1][:LONGEST_QUOTE],
                    names=[localized(option, self._locale) for option in command.options],
                )
            )

    def _readable(self, command: Command, rest: str, focus: Json) -> Json:
        """The other options of a half-typed command, which the bot's suggestions may depend on."""
        values = {}
        for option in command.options:
            with suppress(Refusal):
                if option is not focus and (typed := self._by_option(command, rest).get(option["name"])):
                    values[option["name"]] = self._value(command, option, typed)
        return values

    def _value(self, command: Command, option: Json, typed: str) -> object:
        name, quoted = localized(option, self._locale), typed[:LONGEST_QUOTE]
        if choice := self._choice(option, typed):
            return choice.value
        if choices := self._choices(option):
            names = [choice.typed for choice in choices]
            raise Refusal(
                Text(
                    '{option} cannot be "{text}"; choose from: {names}', option=name, text=quoted, names=names
                )
            )
        if len(typed) > option.get("max_length", len(typed)):
            raise Refusal(
                Text("{option} takes at most {most} characters", option=name, most=option["max_length"])
            )
        for member in self._members:
            typed = re.sub(rf"(?i)[@＠]{re.escape(member.name)}(?![a-z])", member.mention, typed)
        try:
            return parse_option_input(command.name(), option, typed)
        except OptionError:
            raise Refusal(Text('{option} cannot be "{text}"', option=name, text=quoted)) from None

    def _choice(self, option: Json, typed: str) -> _Choice | None:
        return next((choice for choice in self._choices(option) if _fold(typed) in choice.spellings), None)

    def _choices(self, option: Json) -> list[_Choice]:
        if option["type"] == OptionType.boolean.value:
            return [
                _Choice(label, words[0], value, {*words, _fold(label)})
                for value, label, words in (
                    (True, self._voice.plain("Yes"), ("true", "yes", "on")),
                    (False, self._voice.plain("No"), ("false", "no", "off")),
                )
            ]
        if option["type"] == OptionType.user.value:
            return [
                _Choice(f"@{each.name}", f"@{each.name}", each, {_fold(each.name), _fold(f"@{each.name}")})
                for each in self._members
            ]
        return [
            _Choice(localized(each, self._locale), typed, each["value"], _spellings(each) | {_fold(typed)})
            for each in option.get("choices") or ()
            for typed in [str(each["value"])]
        ]


def _takes_file(option: Json) -> bool:
    return bool(option["type"] == OptionType.attachment.value)


def _is_free_text(option: Json) -> bool:
    return option["type"] == OptionType.string.value and not (
        option.get("choices") or option.get("autocomplete")
    )


def _leaves(*path: Json) -> Iterator[Command]:
    if not (below := [each for each in path[-1].get("options") or () if each["type"] in _SUBCOMMANDS]):
        yield Command(path)
    for each in below:
        yield from _leaves(*path, each)


def _labels(command: Command, rest: str) -> list[tuple[Json, re.Match[str]]]:
    """Each `name:` that is one of the command's options. Any other colon is part of a value."""
    return [(option, label) for label in _LABEL.finditer(rest) if (option := command.option(label[1]))]


def _spellings(named: Json) -> set[str]:
    return set(map(_fold, [named["name"], *(named.get("name_localizations") or {}).values()]))


def _fold(text: str) -> str:
    """Case, full-width forms and extra spaces make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
