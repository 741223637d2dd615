"""House rules that are said beside a hand: 100底20台, ツモ損なし."""

import re
from contextlib import suppress

from cogs.locales.house_words import read_house, with_stakes_spelt
from engine.notation.tokens import clean
from engine.rule_set import RuleSet
from engine.text import Refusal
from engine.written.reading import read_text

_CLAUSE = re.compile(r"[^\s,;、。!?()]+(?: (?:なし|無し|ナシ|あり|有り|アリ))?")


def with_house_spelt(text: str, rules: RuleSet) -> str:
    """Puts them in notation. 門清 and 赤1 name rules too, but are left to speak of the hand."""
    text = with_stakes_spelt(clean(text), rules)
    if text.isascii():
        return text
    text = _CLAUSE.sub(lambda clause: _spelt(clause[0], rules), text)
    with suppress(Refusal):  # with no space to part it from the hand, a rule is found among what is skipped
        for talk in read_text(rules, text).skipped:
            text = text.replace(talk, _spelt(talk, rules), 1)
    return text


def _spelt(clause: str, rules: RuleSet) -> str:
    with suppress(Refusal):
        if not clause.isascii() and read_text(rules, clause).unknown:
            house = read_house(clause, rules)
            if house and "?" not in house.values():
                return f" {' '.join(f'{name}={value}' for name, value in house.items())} "
    return clause
