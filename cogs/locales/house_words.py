"""House rules as people say them in Chinese and Japanese: 三番起糊 十番頂 半辣上 全銃.

The names are those of every catalogue at once, and the others in `house_words.toml`.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from unicodedata import normalize

from cogs.locales import FOLDER, LANGUAGES, translator
from engine.notation import MOST_CHARACTERS
from engine.options import Option
from engine.scoring import Scorer
from engine.text import Term

_WORDS = tomllib.loads((FOLDER / "house_words.toml").read_text(encoding="utf-8"))
_DIGITS = {
    each: number
    for number, alike in enumerate(["零〇", "一", "二两兩", "三", "四", "五", "六", "七", "八", "九"])
    for each in alike
}
_POWERS = {"十": 10, "百": 100, "千": 1000}
_NUMBER = f"(?P<number>[0-9]+(?:[-.][0-9]+)*|[{''.join([*_DIGITS, *_POWERS])}]+)"
_IS = r"\s*[=:]?\s*"
_OTHER = re.compile(r"[a-z][-a-z0-9]*|.", re.DOTALL)

Phrase = tuple[re.Pattern[str], str, str]  # with its option's name, and its value unless that is a number


def in_notation(text: str, rules: Scorer) -> str:
    """Each phrase that is known becomes `name=value`. Whatever else there is stays, to be read or refused."""
    text, pieces, at = normalize("NFKC", text).lower(), [], 0
    if text.isascii() or len(text) > MOST_CHARACTERS:
        return text
    while at < len(text):
        found = [
            (match, name, value)
            for pattern, name, value in _phrases(type(rules))
            if (match := pattern.match(text, at)) and not match[0].isascii()
        ]
        if found:
            match, name, value = max(found, key=lambda each: each[0].end())
            pieces.append(f" {name}={value or _in_digits(match['number'])} ")
        else:
            match = _OTHER.match(text, at)
            assert match
            pieces.append(match[0])
        at = match.end()
    return "".join(pieces)


@cache
def _phrases(rules: type[Scorer]) -> list[Phrase]:
    options = rules.options().values()
    # A value needs no name before it, if it can belong to only one rule.
    owners: dict[str, set[tuple[str, str]]] = {}
    for option in options:
        for value in option.values.keys() - _WORDS["any-rule"].keys():
            for word in _value_words(option, value):
                owners.setdefault(word, set()).add((option.name, value))
    alone = [(re.escape(word), *min(each)) for word, each in owners.items() if len(each) == 1 < len(word)]
    named = [(pattern, option.name, value) for option in options for pattern, value in _forms(option)]
    return [(re.compile(pattern), name, value) for pattern, name, value in (*named, *alone)]


def _forms(option: Option[object]) -> Iterator[tuple[str, str]]:
    name = _either(_spellings(option.title) | set(_WORDS["rules"].get(option.name, "").split()))
    for value in option.values:
        if words := _value_words(option, value):
            yield name + _IS + _either(words), value
        if before := _WORDS["before-a-rule"].get(value):
            yield _either(before.split()) + name, value
    if any(value[0].isdigit() for value in option.values):
        unit = _either(_WORDS["units"].split()) + "?"
        yield name + _IS + _NUMBER + unit, ""
        yield _NUMBER + unit + name, ""
    if "on" in option.values:
        yield name + r"(?!\s*[=:])", "on"
    yield name + r"\s*[=:]\s*(?P<number>[0-9]+(?:,[0-9]+)+|[^\s,;、]+)", ""  # for the rule itself to judge


def _value_words(option: Option[object], value: str) -> set[str]:
    others = _WORDS["any-rule"].get(value) or _WORDS["values"].get(f"{option.name}={value}", "")
    return (_spellings(term) if isinstance(term := option.value_name(value), Term) else set()) | set(
        others.split()
    )


def _spellings(term: Term) -> set[str]:
    return {normalize("NFKC", term.render(translator(locale))).lower() for locale in LANGUAGES}


def _either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def _in_digits(number: str) -> str:
    if not all(each in _DIGITS or each in _POWERS for each in number):
        return number
    total = digits = 0
    for each in number:
        if each in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[each], 0
        else:
            digits = 10 * digits + _DIGITS[each]
    # A last digit straight after a hundred or a thousand is of the next power: 三百五 is 350.
    return str(total + digits * (_POWERS.get(number[-2:-1], 10) // 10))
