"""`/score`'s answer, and the controls that change it."""

import re
from collections.abc import Iterable, Mapping

from discord import ButtonStyle

from cogs.views.alt import tile_names
from cogs.views.localizer import Localizer, Markup
from cogs.views.score import score_lines, win_picture
from cogs.views.screen import Button, Entry, Field, Form, Menu, Part, Screen, Tap, choice_menu, lines, screen
from cogs.views.settings import RULE_NAMES
from engine.notation import Word, Written
from engine.rule_set import RuleSet
from engine.scoring import Score
from engine.scoring.words import FROM, ROUND, SEAT, SELF_DRAW
from engine.text import Text
from engine.tiles import (
    BONUS_TILES,
    CODES,
    COMPASS,
    FLOWERS,
    SEAT_LETTERS,
    SEAT_NAMES,
    Seat,
    in_order,
    tile_name,
)
from engine.written.advice import assumptions, best_steps, spelt_out, taken_as_said, wait_values
from engine.written.verdict import Verdict

WORDS_WITH_MENUS = (SELF_DRAW, SEAT, ROUND, FROM)


def headline(verdict: Verdict) -> Text:
    if isinstance(verdict.outcome, Score):
        return verdict.outcome.headline
    if verdict.waits:
        return Text("One tile short")
    return Text("Not a win")


def other_answers(verdict: Verdict) -> list[Text]:
    others = [other for assumption in assumptions(verdict) for other in assumption.otherwise]
    return [Text("or {answer} {when}", answer=answer, when=when) for answer, when in others]


def assumed(verdict: Verdict) -> list[Text]:
    taken = taken_as_said(verdict)
    return [Text("Assumed: {things}.", things=taken)] if taken else []


def shortfall(verdict: Verdict) -> list[Text]:
    """Why a hand does not win, and the way to one."""
    if isinstance(verdict.outcome, Score):
        return []
    if verdict.waits:
        return [
            Text(
                "{tile}: on a discard, {discard}; self-drawn, {drawn}",
                tile=tile_name(wait.tile),
                discard=_worth(wait.on_discard),
                drawn=_worth(wait.self_drawn),
            )
            for wait in wait_values(verdict)
        ]
    said = [verdict.outcome]
    if verdict.distance >= 0:
        said.append(Text("useful tiles still needed: {count}", count=verdict.distance + 1))
    for step in best_steps(verdict):
        draws = Text("{tiles} ({copies} tiles)", tiles=tile_names(step.accepts), copies=step.copies)
        if step.discard is None:
            said.append(Text("it is helped by {draws}", draws=draws))
        else:
            said.append(
                Text("discard {tile}, and hope for {draws}", tile=tile_name(step.discard), draws=draws)
            )
    return said


def _worth(outcome: Score | Text) -> Text:
    return outcome.headline if isinstance(outcome, Score) else Text("no win ({why})", why=outcome)


def answer(verdict: Verdict, asker: int, lang: Localizer, expanded: bool = False) -> Screen:
    rules, win, outcome = verdict.rules, verdict.win, verdict.outcome
    assert isinstance(rules, RuleSet)
    score = outcome if isinstance(outcome, Score) else None
    house = [f"{name}={value}" for name, value in rules.house.items() if name not in verdict.written.words]
    # The controls read the hand back from this line, so they need nothing to be stored.
    read_as = Markup(f"`{spelt_out(verdict)}`")
    return screen(
        lines(
            f"## {lang.say(headline(verdict))}",
            *(f"**{lang.say(other)}**" for other in other_answers(verdict)),
        ),
        win_picture(win, score, lang, rules.wild_tile(win)) if verdict.has_tiles else None,
        score_lines(score, SEAT_NAMES.__getitem__, lang) if score else None,
        lines(*(f"- {lang.sentence(line)}" for line in shortfall(verdict))),
        lines(
            *(f"-# {lang.say(line)}" for line in assumed(verdict)),
            "-# " + lang.say("Saved house rules: {house}", house=house) if house else None,
            "-# " + lang.say("{rules} rules. Read as {hand}", rules=rules.name, hand=read_as),
        ),
        *_controls(verdict, rules, asker, lang, expanded),
    )


def hand_in(texts: Iterable[str]) -> str:
    """The line that an answer was made from."""
    return str(re.findall(r"`([^`]*)`", "\n".join(texts))[-1])


def _controls(verdict: Verdict, rules: RuleSet, asker: int, lang: Localizer, expanded: bool) -> list[Part]:
    win = verdict.win

    def at(control: str) -> str:
        return Tap.SCORE.at(asker, rules.id, control, int(expanded))

    def winds(word: Word[Seat | None], label: Text, current: Seat, seats: Iterable[Seat]) -> Menu:
        names = {SEAT_LETTERS[seat]: SEAT_NAMES[seat] for seat in seats}
        return choice_menu(at(word.name), label, names, SEAT_LETTERS[current], lang)

    how = lang.plain("If on a discard") if win.self_draw else lang.plain("If self-drawn")
    buttons = [Button(how, at("how"), ButtonStyle.primary)]
    buttons.append(
        Button(lang.plain("Type…"), at("form")) if expanded else Button(lang.plain("Change…"), at("expand"))
    )
    buttons += [Button(lang.plain("Compare"), at("compare"))] if verdict.has_tiles else []
    if not expanded:
        return [tuple(buttons)]
    menus = [
        choice_menu(at("rules"), Text("Rules"), RULE_NAMES, rules.id, lang),
        winds(SEAT, Text("Seat"), win.seat, rules.seats),
    ]
    if rules.has_round_wind:
        menus.append(winds(ROUND, Text("Round"), win.round, COMPASS))
    if win.source is not None:
        menus.append(winds(FROM, Text("Discarder"), win.source, sorted(rules.seats_after(win.seat))))
    if win.tile is not None:
        tiles = {CODES[tile]: tile_name(tile) for tile in in_order(win.standing)}
        menus.append(choice_menu(at("winning"), Text("Winning tile"), tiles, CODES[win.tile], lang))
    if verdict.has_tiles and FLOWERS[0] in rules.tile_set:
        flowers = [
            Entry(lang.plain(tile_name(f)), CODES[f], lang.emojis.get(f), chosen=f in win.flowers)
            for f in BONUS_TILES
            if f in rules.tile_set
        ]
        menus.append(Menu(lang.plain("Flowers: none"), at("flowers"), tuple(flowers), picks=None))
    facts = [
        Entry(lang.plain(w.name), w.name, description=lang.plain(w.meaning), chosen=bool(win[w]))
        for w in flags(rules)
    ]
    menus.append(Menu(lang.plain("Anything special about the win"), at("flags"), tuple(facts), picks=None))
    return [*menus, tuple(buttons)]


def flags(rules: RuleSet) -> list[Word[object]]:
    return [word for word in rules.words if not word.example and word not in WORDS_WITH_MENUS]


def typed_words(rules: RuleSet) -> list[Word[object]]:
    """Those that take a value, the rule set's own first. A form has room for four, and the house rules."""
    valued = [word for word in rules.words if word.example and word not in WORDS_WITH_MENUS]
    return (valued[1:] + valued[:1])[:4]


def form(rules: RuleSet, written: Written, asker: int, lang: Localizer) -> Form:
    said = written.words
    fields = [
        Field(
            lang.plain("{word}=… (such as {example})", word=word.name, example=word.example),
            40,
            said.get(word.name, ""),
            False,
        )
        for word in typed_words(rules)
    ]
    house = " ".join(f"{name}={value}" for name, value in said.items() if name in rules.options())
    fields.append(Field(lang.plain("House rules, such as flowers=off"), 500, house, required=False))
    return Form(lang.plain("About the hand"), Tap.SCORE.at(asker, rules.id, "typed", 1), tuple(fields))


def comparison(verdicts: Mapping[str, Verdict], lang: Localizer) -> Screen:
    rows = []
    for key, verdict in verdicts.items():
        outcome, worth = verdict.outcome, lang.say(headline(verdict))
        if isinstance(outcome, Score):
            worth = lang.say(
                "{value}, for {points} points",
                value=outcome.headline,
                points=outcome.payments[verdict.win.seat],
            )
        elif not verdict.waits:
            worth = lang.say("no win ({why})", why=outcome)
        rows.append(f"- **{lang.say(RULE_NAMES[key])}**: {worth}")
    note = lang.say(
        "-# Each game reads only the words that it knows. Those without these tiles are left out."
    )
    return screen(lines(lang.say("### Under every rule set"), *rows, note))
