"""A win that is given by its value or its patterns, as in `3 han 40 fu` or `混一色 對對糊`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from engine.notation.tokens import comparable
from engine.rule_set import RuleSet
from engine.scoring import Stated
from engine.text import Refusal, Text

STATED_WORDS = ("value", "fu", "worth")
MOST = 9999


def looks_like_points(said: int | str) -> Text:
    return Text(
        "{value} looks like points paid; give the hand's value, such as 3 han 30 fu or 5 faan", value=said
    )


@cache
def pattern_names(rules: type[RuleSet], others: tuple[type[RuleSet], ...]) -> dict[str, str]:
    """Each name for a pattern, with its key. Where two rule sets share a condition, each lends its names."""
    keys = {pattern.condition: pattern.key for pattern in rules.declared_patterns}
    names: dict[str, str] = {}
    meant: dict[str, str] = {}  # of names that read alike, its own come first, and then the commonest game's
    for each in (rules, *others):
        for pattern in each.declared_patterns:
            if key := pattern.key if each is rules else keys.get(pattern.condition):
                nicknames = filter(None, each.nicknames.get(pattern.key, "").split(","))
                for name in (pattern.key, str(pattern.name), *nicknames):
                    names[name] = meant.setdefault(comparable(name), key)
    return names


def read_stated(rules: RuleSet, keys: Sequence[str], claims: Mapping[str, str]) -> Stated:
    played = {pattern.key: pattern for pattern in rules.patterns}
    for key in keys:
        if key not in played:
            raise Refusal(Text("{pattern} is not played under these house rules", pattern=key))
    numbers, claims = {}, dict(claims)
    if named := claims.pop("worth", ""):
        if named not in rules.named_values:
            raise Refusal(Text("these rules have no {name}; give the value as a number", name=named))
        claims.setdefault("value", str(rules.named_values[named]))
    for name, text in claims.items():
        if name not in STATED_WORDS:
            raise Refusal(Text("with no tiles written, count the flowers into the value"))
        if not (text.isascii() and text.isdigit() and int(text) <= MOST):
            raise Refusal(Text("{name} must be a whole number up to {most}", name=name, most=MOST))
        numbers[name] = int(text)
    if numbers.get("value", 0) > rules.most_value:
        raise Refusal(looks_like_points(numbers["value"]))
    if not keys and "value" not in numbers:
        raise Refusal(Text("fu alone are not enough; add the value, as in 3 han 40 fu"))
    return Stated(
        [(played[key], times) for key, times in Counter(keys).items()],
        numbers.get("value"),
        numbers.get("fu"),
        named,
    )
