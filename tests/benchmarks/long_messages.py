"""The CPU time to answer the longest messages: one thing repeated, and seeded jumbles of words."""

import platform
from contextlib import suppress
from random import Random
from statistics import median
from time import process_time

from cogs.views.localizer import Localizer
from cogs.views.verdict import answer
from engine.notation import MOST_CHARACTERS
from engine.notation.vocabulary import VOCABULARY
from engine.rules import RULE_SETS, rule_set, score
from engine.text import Refusal
from engine.written.payments import table_asked_for

LIMIT = 0.2  # seconds
JUMBLES = 60  # for each rule set
SCRAPS = [
    *"()[]+:=|<@~-,.1東a龘",
    "1m",
    "1 ",
    "1,",
    "a-",
    "a=",
    "5m ",
    "riichy ",
    "①",
    "ko ",
    "but ",
    "oops ",
    "pinfu ",
    "the ",
    "no ",
    "ron 5m ",
    "if 中 ",
]


def messages(rules, chance):
    hand, roles = rules.example, {}
    for spelling, meaning in VOCABULARY.items():
        roles.setdefault(meaning.role, []).append(spelling)
    fills = [scrap * MOST_CHARACTERS for scrap in SCRAPS]
    fills += [f"{chance.choice(spellings)} " * MOST_CHARACTERS for spellings in roles.values()]
    fills.append(" ".join("".join(chance.choices("rdtschiaeou", k=7)) for _ in range(200)))
    for _ in range(JUMBLES):
        some = [each for spellings in chance.sample(list(roles.values()), 3) for each in spellings]
        fills.append(chance.choice(["", " ", ", "]).join(chance.choices(some, k=MOST_CHARACTERS)))
    for fill in fills:
        yield fill[:MOST_CHARACTERS]
        yield f"{fill[: MOST_CHARACTERS - len(hand) - 2]}; {hand}"


def seconds(rules, text):
    start = process_time()
    try:
        answer(score(rules, text), 0, Localizer())
    except Refusal:
        with suppress(Refusal):
            table_asked_for(rules, text)
    return process_time() - start


def main():
    print(platform.platform(), "Python", platform.python_version())
    times = []
    for rules in map(rule_set, RULE_SETS):
        first = seconds(rules, rules.example)  # builds the rule set's list of names
        spent = [(seconds(rules, text), text) for text in messages(rules, Random(rules.id))]
        most, text = max(spent)
        times += [each for each, _ in spent]
        print(f"  {rules.id:20}first {1000 * first:4.0f} ms, slowest {1000 * most:4.0f} ms  {text[:40]!r}")
    times.sort()
    print(f"{len(times)} messages: median {1000 * median(times):.0f} ms, slowest {1000 * times[-1]:.0f} ms")
    print("met" if times[-1] <= LIMIT else "NOT MET")


if __name__ == "__main__":
    main()
