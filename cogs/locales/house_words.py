"""House rules as people say them in Chinese and Japanese: 三番起糊 十番頂 半辣上 全銃.

The names are those of every catalogue at once, and the others in `house_words.toml`. Such text may have no
spaces, so a reading must account for all of it, and be the only one with so few phrases.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple
from unicodedata import normalize

from cogs.locales import FOLDER, LANGUAGES, translator
from engine.notation import MOST_CHARACTERS, read_settings
from engine.options import Option
from engine.rule_set import RuleSet
from engine.text import Refusal, Term, Text

_WORDS = tomllib.loads((FOLDER / "house_words.toml").read_text(encoding="utf-8"))
_DIGITS = {
    each: n for n, alike in enumerate(["零〇", "一", "二两兩", *"三四五六七八九"]) for each in f"{alike}{n}"
}
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000, "萬": 10_000}
_NUMERALS = "".join([*_DIGITS, *_POWERS])
_NUMBER = f"(?P<typed>[0-9]{{1,3}},000|[0-9]+(?:[-.][0-9]+)+|[{_NUMERALS}]+)(?![0-9])"
_STAKE = (
    "((?<![0-9])[0-9]++(?![a-z万萬筒餅饼索條条])|[一二两兩三四五六七八九]?[十百千][一二三四五六七八九十百]*+)"
)
_BREAKS = r"\s,;、。・/"
_END = f"(?![^{_BREAKS}])"

Settings = frozenset[tuple[str, str]]


class Phrase(NamedTuple):
    pattern: re.Pattern[str]
    settings: str  # in notation, where `{}` is whatever value was typed
    cost: int  # a set phrase is the likeliest, and a value that is no value the least


def read_house(text: str, rules: RuleSet) -> dict[str, str]:
    text = normalize("NFKC", text).lower()
    text = text if len(text) > MOST_CHARACTERS else with_stakes_spelt(text, rules)
    if text.isascii() or len(text) > MOST_CHARACTERS:
        return read_settings(text)
    best: dict[int, tuple[int, set[Settings]]] = {0: (0, {frozenset()})}  # the readings of each beginning
    for at in range(len(text)):
        for phrase in _phrases(type(rules)) if at in best else ():
            if match := phrase.pattern.match(text, at):
                cost, typed = best[at][0] + phrase.cost, _in_digits(match.groupdict().get("typed") or "")
                words = phrase.settings.format(typed, name=match.groupdict().get("name")).split()
                said = {(name, value) for word in words for name, _, value in [word.partition("=")]}
                least, readings = best.get(match.end(), (cost, set()))
                if cost <= least:
                    longer = {each | said for each in list(best[at][1])[:2]}
                    best[match.end()] = cost, longer | (readings if cost == least else set())
    if len(text) not in best:
        raise Refusal(_not_understood(text, max(best), rules))
    reading, *others = best[len(text)][1]
    if others:
        raise Refusal(Text("that can be read in two ways; give each rule its own value, with commas between"))
    for name, value in reading:
        if dict(reading)[name] != value:
            title = rules.options()[name].title if name in rules.options() else name
            raise Refusal(Text("{name} is given twice, with different values", name=title))
    return dict(sorted(reading))


def with_stakes_spelt(text: str, rules: RuleSet) -> str:
    """100底20台 and 100/20, put in notation wherever they stand."""
    for settings, forms in _WORDS["stakes"].items():
        if all(word.partition("=")[0] in rules.options() for word in settings.split()):
            for form in forms:
                spell = partial(_filled, f" {settings} ")
                text = re.sub(form.replace(" ", " ?").replace("#", _STAKE), spell, text, flags=re.IGNORECASE)
    return text


def _filled(settings: str, numbers: re.Match[str]) -> str:
    return settings.format(*map(_in_digits, numbers.groups()))


def _not_understood(text: str, at: int, rules: RuleSet) -> Text:
    clause = next(each[0] for each in re.finditer(f"[^{_BREAKS}]+", text) if each.end() > at)
    option = next(iter(rules.options().values()))
    return Text(
        '"{text}" is not a house rule that I know. Write one like {example}, or use the lobby\'s menu.',
        text=clause[:100],
        example=option.setting(option.default),
    )


@cache
def _phrases(rules: type[RuleSet]) -> list[Phrase]:
    options = rules.options()
    # A value needs no name before it, if it can belong to only one rule.
    owners: dict[str, set[str]] = {}
    for option in options.values():
        for value in option.values.keys() - _WORDS["after-a-rule"].keys():
            for word in _value_words(option, value):
                owners.setdefault(word, set()).add(f"{option.name}={value}")
    found = [(re.escape(word), min(each), 2) for word, each in owners.items() if len(each) == 1 < len(word)]
    found += [
        (_either(words.split()), settings, 1)
        for settings, words in _WORDS["phrases"].items()
        if all(word.partition("=")[0] in options for word in settings.split())
    ]
    found += [form for option in options.values() for form in _forms(option)]
    found += [
        (rf"[{_BREAKS}]+|{_either(_WORDS['fillers'].split())}", "", 0),
        (r"(?P<name>[a-z][-a-z0-9]*)\s*=\s*(?P<typed>[0-9]+(?:,[0-9]+)+|[-a-z0-9.]+)", "{name}={}", 3),
    ]
    return [Phrase(re.compile(pattern), settings, cost) for pattern, settings, cost in found]


def _forms(option: Option[object]) -> Iterator[tuple[str, str, int]]:
    name = _either(_spellings(option.title) | set(_WORDS["rules"].get(option.name, "").split()))
    for value in option.values:
        said = f"{option.name}={value}"
        if words := _value_words(option, value):
            # Unless it ends there, the 無 of 一炮多響無花 is for the rule that follows.
            yield rf"{name}(?:\s*[=:は]\s*{_either(words)}|\s*{_either(words)}{_END})", said, 2
        if after := _WORDS["always-after-a-rule"].get(value):
            yield rf"{name}\s*は?{_either(after.split())}", said, 2
        if before := _WORDS["before-a-rule"].get(value):
            yield _either(before.split()) + name, said, 2
    unit, typed = _either(_WORDS["units"].split()) + "?", f"{option.name}={{}}"
    if any(value[0].isdigit() for value in option.values):
        yield rf"{name}\s*[=:は]?\s*{_NUMBER}{unit}", typed, 2
        yield _NUMBER + unit + name, typed, 2
    if "on" in option.values:
        yield name, f"{option.name}=on", 2
    else:
        yield name + _END, f"{option.name}=?", 9  # so that the rule itself says what it takes
    yield rf"{name}\s*[=:]\s*(?P<typed>[0-9]+(?:[,、][0-9]+)+|[^{_BREAKS}]+){_END}", typed, 9


def _value_words(option: Option[object], value: str) -> set[str]:
    term = option.value_name(value)
    named = _spellings(term) if isinstance(term, Term) else set()
    return named | set(_WORDS["after-a-rule"].get(value, "").split())


def _spellings(term: Term) -> set[str]:
    return {normalize("NFKC", term.render(translator(locale))).lower() for locale in LANGUAGES}


def _either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def _in_digits(number: str) -> str:
    number = re.sub(r"^([0-9]{1,3}),000$", r"\g<1>000", number).replace("、", ",")
    if number.isascii() or len(number) > 12 or not set(number) <= set(_NUMERALS):
        return number
    total = digits = 0
    for each in number:
        if each in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[each], 0
        else:
            digits = 10 * digits + _DIGITS[each]
    # A last digit straight after a hundred or a thousand is of the next power: 三百五 is 350.
    return str(total + digits * (_POWERS.get(number[-2:-1], 10) // 10))
