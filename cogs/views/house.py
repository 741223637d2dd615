"""The menus for choosing house rules, so that nobody needs to know an option's name."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from unicodedata import normalize

from cogs.locales.house_words import read_house
from cogs.views.localizer import Localizer
from cogs.views.screen import MOST_ENTRIES, Button, Entry, Menu, Part, Screen, lines, pager, screen
from engine.options import Option
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

IdMaker = Callable[..., str]  # an action and its details, as a custom id for the rules being edited


def differences(rules: RuleSet, but: Container[str] = ()) -> list[Text]:
    return [rules.options()[name].setting(value) for name, value in rules.house.items() if name not in but]


def editor(
    title: Text, rules: RuleSet, page: int, at: IdMaker, lang: Localizer, extras: Sequence[Part]
) -> Screen:
    options = list(rules.options().values())
    entries = [
        Entry(
            lang.plain(
                "{label}: {name}", label=option.title, name=option.value_name(rules.values[option.name])
            ),
            option.name,
            description=lang.plain(option.meaning),
        )
        for option in options[page * MOST_ENTRIES :][:MOST_ENTRIES]
    ]
    return screen(
        lines(
            f"### {lang.say(title)}",
            lang.say("Differs from the default: {house}", house=differences(rules) or Text("nothing")),
        ),
        Menu(lang.plain("Choose a rule to change"), at("option"), tuple(entries)),
        pager(page, len(options), lambda to: at("page", to), lang),
        *extras,
    )


def value_picker(rules: RuleSet, option: Option[object], at: IdMaker, lang: Localizer) -> Screen:
    current, default = rules.values[option.name], rules.defaults[option.name]
    entries = [
        Entry(
            lang.plain("{name}", name=option.value_name(value)),
            value,
            description=lang.plain("The default") if value == default else "",
            chosen=value == current,
        )
        for value in option.values
    ]
    is_short = len(entries) <= MOST_ENTRIES
    can_type = not is_short or option.is_open
    back = Button(lang.plain("Back"), at("page", page_of(rules, option.name)))
    return screen(
        lines(
            f"### {lang.say(option.title)}",
            lang.say(option.meaning),
            lang.say("Now: **{value}**", value=option.value_name(current)),
        ),
        Menu(lang.plain("Choose its value"), at("value", option.name), tuple(entries)) if is_short else None,
        (Button(lang.plain("Type a value"), at("type", option.name)), back) if can_type else (back,),
    )


def page_of(rules: RuleSet, name: str) -> int:
    return list(rules.options()).index(name) // MOST_ENTRIES


def suggestions(rules: RuleSet, typed: str, lang: Localizer) -> list[tuple[str, str]]:
    """Ways to finish the last word of `typed`: each as it is listed, and as it is sent."""
    before, _, last = normalize("NFKC", typed).lower().rpartition(" ")
    before, (name, equals, value) = before + " " * bool(before), last.partition("=")
    said, found = {}, []
    with suppress(Refusal):
        said = read_house(before, rules)
    for option in rules.options().values():
        names, meaning = (option.name, lang.plain(option.title)), lang.plain(option.meaning)
        settings = {each: before + lang.plain(option.setting(each)) for each in option.values}
        if equals and name in names:
            fitting = [
                text
                for each, text in settings.items()
                if each.startswith(value) or f"={value}" in text[len(before) :]
            ]
            return [(text, text) for text in fitting]
        is_named = any(name in each for each in names)
        if not equals and option.name not in said and (is_named or name in meaning.lower()):
            others = (text for each, text in settings.items() if each != rules.values[option.name])
            text = next(others, f"{before}{names[1]}=")
            found.append((not is_named, f"{text} · {meaning}", text))
    return [(label, text) for _, label, text in sorted(found, key=lambda each: each[0])]
