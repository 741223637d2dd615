"""`/rules`: a rule set on one screen, its patterns, and an example of each."""

from cogs.views.house import differences
from cogs.views.localizer import Localizer, Markup
from cogs.views.score import score_lines, verdict_picture
from cogs.views.screen import MOST_ENTRIES, Button, Entry, Menu, Screen, Tap, lines, pager, screen
from engine.rule_set import RuleSet
from engine.scoring import Pattern, Score
from engine.text import Text
from engine.tiles import SEAT_NAMES
from engine.written.verdict import score_text


def summary(rules: RuleSet, lang: Localizer) -> Screen:
    return screen(
        lines(
            "## " + lang.say(rules.name),
            lang.say(rules.goal),
            *(f"- {lang.say(point)}" for point in rules.summary),
            lang.say("House rules here: {house}", house=differences(rules)) if rules.house else None,
            f"-# {lang.say(rules.caveat)}" if rules.caveat else None,
        ),
        (
            Button(lang.plain("Patterns"), Tap.RULES.at(0, rules.id, "list")),
            Button(lang.plain("Glossary"), Tap.HELP.at(0, "word")),
        ),
    )


def pattern_list(rules: RuleSet, page: int, lang: Localizer) -> Screen:
    shown = rules.patterns[page * MOST_ENTRIES :][:MOST_ENTRIES]
    entries = [
        Entry(pattern_name(p, lang), p.key, description=lang.plain(p.condition.meaning)) for p in shown
    ]
    return screen(
        lines(
            "### " + lang.say("{rules} patterns", rules=rules.name),
            *(f"- {pattern_name(p, lang)} · **{lang.say(rules.worth_in_words(p))}**" for p in shown),
        ),
        Menu(lang.plain("See an example"), Tap.RULES.at(page, rules.id, "pattern"), tuple(entries)),
        (
            Button(lang.plain("Summary"), Tap.RULES.at(0, rules.id, "summary")),
            *pager(page, len(rules.patterns), lambda to: Tap.RULES.at(to, rules.id, "list"), lang),
        ),
    )


def pattern_page(rules: RuleSet, pattern: Pattern, page: int, lang: Localizer) -> Screen:
    here = next((each for each in rules.patterns if each.key == pattern.key), None)
    worth = here and Text("Worth here: **{worth}**", worth=rules.worth_in_words(here))
    # The example is scored by the default rules, under which it is known to show the pattern.
    written = rules.examples[pattern.key]
    example = score_text(type(rules)(), written)
    assert isinstance(example.outcome, Score) and isinstance(example.rules, RuleSet)
    house = example.rules.house
    hand = " ".join(word for word in written.split() if word.partition("=")[0] not in house)
    caption = lang.say(
        "With {house}, `{hand}` is **{value}**:"
        if house
        else "By the default rules, `{hand}` is **{value}**:",
        house=differences(example.rules),
        hand=Markup(hand),
        value=example.outcome.headline,
    )
    about = pattern.condition.meaning, worth or Text("Not played here.")
    return screen(
        lines(f"### {pattern_name(pattern, lang)}", *map(lang.say, about)),
        verdict_picture(example, lang),
        lines(caption, score_lines(example.outcome, SEAT_NAMES.__getitem__, lang)),
        (Button(lang.plain("All patterns"), Tap.RULES.at(page, rules.id, "list")),),
    )


def pattern_name(pattern: Pattern, lang: Localizer) -> str:
    return lang.pattern(pattern.name, pattern.key)
