"""`/score`'s answer, and the controls that change it."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from discord import ButtonStyle

from cogs.views.alt import meld_names, tile_names
from cogs.views.house import differences
from cogs.views.localizer import Localizer, Markup
from cogs.views.score import score_lines, verdict_picture
from cogs.views.screen import (
    Button,
    Entry,
    Field,
    Form,
    Menu,
    Part,
    Screen,
    Tap,
    choice_menu,
    lines,
    rows,
    screen,
)
from cogs.views.settings import RULE_ENTRIES, RULE_NAMES
from engine.notation import Word, Written
from engine.notation.tokens import clean
from engine.rule_set import RuleSet
from engine.scoring import Score
from engine.scoring.words import BY_DISCARD, FROM, ROUND, SEAT, SELF_DRAW
from engine.text import Text
from engine.tiles import (
    BONUS_TILES,
    CODES,
    SEAT_LETTERS,
    SEAT_NAMES,
    Seat,
    Tile,
    in_order,
    tile_name,
    write_tiles,
)
from engine.written.advice import NextStep, assumptions, best_steps, spelt_out, taken_as_said, wait_values
from engine.written.verdict import Choice, Question, Verdict, unconfirmed

WORDS_WITH_MENUS = (SELF_DRAW, SEAT, ROUND, FROM)
MOST_QUOTED = 200  # characters of talk
MOST_ADVICE = 2800  # characters, of which a tile's emoji takes about 30


def headline(verdict: Verdict) -> Text:
    if isinstance(verdict.outcome, Score):
        return verdict.outcome.headline
    if verdict.waits:
        return Text("One tile short")
    if verdict.distance == 0 and verdict.win.tile is not None:
        return Text("Ready after a discard")
    if verdict.distance == 1:
        return Text("1 tile from ready")
    if verdict.distance > 1:
        return Text("{count} tiles from ready", count=verdict.distance)
    return Text("Not a win")


def other_answers(verdict: Verdict) -> list[Text]:
    others = [other for assumption in assumptions(verdict) for other in assumption.otherwise]
    return [Text("or {answer} {when}", answer=answer, when=when) for answer, when in others]


def assumed(verdict: Verdict) -> list[Text]:
    taken = taken_as_said(verdict)
    return [Text("Assumed: {things}.", things=taken)] if taken else []


def skipped(written: Written) -> list[Text]:
    talk = " … ".join(written.skipped)
    return (
        [Text("Skipped: {talk}", talk=talk[:MOST_QUOTED] + "…" * (len(talk) > MOST_QUOTED))] if talk else []
    )


def disagreements(verdict: Verdict) -> list[Text]:
    names = [pattern.name for pattern in unconfirmed(verdict)] if verdict.distance < 0 else []
    return [Text("Named, but not scored by these tiles: {patterns}.", patterns=names)] if names else []


def shortfall(verdict: Verdict, lang: Localizer) -> list[Text]:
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
    if verdict.distance < 0:
        return [verdict.outcome]
    steps = best_steps(verdict)
    said = [_step(step, tile_names(step.accepts)) for step in steps]
    if sum(len(lang.say(line)) for line in said) > MOST_ADVICE:
        said = [_step(step, write_tiles(step.accepts)) for step in steps]
    return said or [verdict.outcome]


def _step(step: NextStep, accepts: object) -> Text:
    draws = Text("{tiles} ({copies} left)", tiles=accepts, copies=step.copies)
    if step.discard is None:
        return Text("it is helped by {draws}", draws=draws)
    return Text("discard {tile} for {draws}", tile=tile_name(step.discard), draws=draws)


def _worth(outcome: Score | Text) -> Text:
    return outcome.headline if isinstance(outcome, Score) else Text("no win ({why})", why=outcome)


def answer(verdict: Verdict, asker: int, lang: Localizer, expanded: bool = False) -> Screen:
    rules, outcome = verdict.rules, verdict.outcome
    assert isinstance(rules, RuleSet)
    house = differences(rules, but=verdict.written.words)
    # The controls read the hand back from this line, so they need nothing to be stored.
    read_as = Markup(f"`{spelt_out(verdict)}`")
    return screen(
        lines(
            f"## {lang.say(headline(verdict))}",
            *(f"**{lang.say(other)}**" for other in other_answers(verdict)),
        ),
        verdict_picture(verdict, lang) if verdict.has_tiles else None,
        score_lines(outcome, SEAT_NAMES.__getitem__, lang) if isinstance(outcome, Score) else None,
        lines(*(f"- {lang.sentence(line)}" for line in shortfall(verdict, lang))),
        lines(*map(lang.say, disagreements(verdict))),
        lines(
            *(f"-# {lang.say(line)}" for line in (*assumed(verdict), *skipped(verdict.written))),
            "-# " + lang.say("Saved house rules: {house}", house=house) if house else None,
            "-# " + lang.say("{rules} rules. Read as {hand}", rules=rules.name, hand=read_as),
        ),
        *_controls(verdict, rules, asker, lang, expanded),
    )


def question(asked: Question, rules: RuleSet, text: str, asker: int, lang: Localizer) -> Screen:
    """Its buttons read the text again, from the line that quotes it."""
    at, buttons = partial(Tap.SCORE.at, asker), []
    for game in asked.games:
        label = lang.plain("Score as {rules}", rules=game.name)
        buttons.append(Button(label, at(game.id, "read", 0), ButtonStyle.primary))
    for number, choice in enumerate(asked.choices):
        buttons.append(
            Button(lang.plain(_choice_label(choice, asked.choices)), at(rules.id, "choose", number))
        )
    return screen(
        lang.sentence(asked.reason),
        "-# " + lang.say("The message was {hand}", hand=Markup(f"`{clean(text)}`")),
        *rows(buttons),
    )


def _choice_label(choice: Choice, choices: Iterable[Choice]) -> Text:
    added, verdict, _ = choice
    rules, win = verdict.rules, verdict.win
    words = {word.name: word for word in rules.words}
    parts: list[object] = [*map(tile_name, added.standing), *(meld_names([meld]) for meld in added.melds)]
    parts += [] if added.winning is None else [Text("won on {tile}", tile=tile_name(added.winning))]
    named = set(added.patterns) - added.also_words
    parts += [pattern.name for pattern in rules.declared_patterns if pattern.key in named]
    seats = {
        SEAT.name: Text("seat {seat}", seat=SEAT_NAMES[win.seat]),
        ROUND.name: Text("{wind} round", wind=SEAT_NAMES[win.round]),
        FROM.name: Text("from {seat}", seat=SEAT_NAMES[win.source or 0]),
        BY_DISCARD: Text("won on a discard"),
    }
    for name, value in added.words.items():
        if name in seats:
            parts.append(seats[name])
        elif (word := words.get(name)) and value:
            parts.append(Text("{rule}={value}", rule=word.title, value=word.show(word.read(value))))
        elif word:
            parts.append(word.title)
    worth, score = headline(verdict), verdict.outcome
    alike = [o.outcome for _, o, _ in choices if headline(o) == worth and isinstance(o.outcome, Score)]
    if isinstance(score, Score) and any(other.payments != score.payments for other in alike):
        worth = Text("{value} (collecting {points})", value=worth, points=f"{score.payments[win.seat]:,}")
    if not str(added):
        return Text("Without it: {value}", value=worth)
    return Text("{label}: {name}", label=parts or Text("With it"), name=worth)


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
    buttons = [Button(how, at("how"), ButtonStyle.primary)] if verdict.distance < 0 else []
    buttons.append(
        Button(lang.plain("Type…" if expanded else "Change…"), at("form" if expanded else "expand"))
    )
    other, control = (Text("Compare"), "compare") if verdict.has_tiles else (Text("Payments"), "table")
    buttons.append(Button(lang.plain(other), at(control)))
    if not expanded:
        return [tuple(buttons)]
    menus = [
        choice_menu(at("rules"), Text("Rules"), RULE_ENTRIES, rules.id, lang),
        winds(SEAT, Text("Seat"), win.seat, rules.seats),
    ]
    if rules.has_round_wind:
        menus.append(winds(ROUND, Text("Round"), win.round, rules.seats))
    if win.source is not None:
        menus.append(winds(FROM, Text("Discarder"), win.source, sorted(rules.seats_after(win.seat))))
    if win.tile is not None:
        tiles = {CODES[tile]: tile_name(tile) for tile in in_order(win.standing)}
        menus.append(choice_menu(at("winning"), Text("Winning tile"), tiles, CODES[win.tile], lang))
    if verdict.has_tiles and bonus_tiles(rules):
        flowers = [
            Entry(lang.plain(tile_name(f)), CODES[f], lang.emojis.get(f), chosen=f in win.flowers)
            for f in bonus_tiles(rules)
        ]
        menus.append(Menu(lang.plain("Flowers: none"), at("flowers"), tuple(flowers), picks=None))
    facts = [
        Entry(lang.plain(w.title), w.name, description=lang.plain(w.meaning), chosen=bool(win[w]))
        for w in flags(rules)
    ]
    menus.append(Menu(lang.plain("Anything special about the win"), at("flags"), tuple(facts), picks=None))
    return [*menus, tuple(buttons)]


def bonus_tiles(rules: RuleSet) -> list[Tile]:
    return [tile for tile in BONUS_TILES if tile in rules.tile_set]


def flags(rules: RuleSet) -> list[Word[object]]:
    return [word for word in rules.words if not word.example and word not in WORDS_WITH_MENUS]


def typed_words(rules: RuleSet) -> list[Word[object]]:
    """Those that take a value, the rule set's own first. A form has room for four, and the house rules."""
    names = [word.name for word in rules.words]
    valued = [word for word in rules.words if word.example and word not in WORDS_WITH_MENUS]
    # `dora-count` is only another way to give `dora`.
    valued = [word for word in valued if word.name.rpartition("-")[0] not in names]
    return (valued[1:] + valued[:1])[:4]


def form(rules: RuleSet, written: Written, asker: int, lang: Localizer) -> Form:
    said, options, fields = written.words, rules.options(), []
    for word in typed_words(rules):
        label = lang.plain("{word}=… (such as {example})", word=word.title, example=word.example)
        fields.append(Field(label, 40, said.get(word.name, ""), required=False))
    house = " ".join(lang.plain(options[name].setting(said[name])) for name in said if name in options)
    fields.append(Field(lang.plain("House rules, such as flowers=off"), 500, house, required=False))
    return Form(lang.plain("About the hand"), Tap.SCORE.at(asker, rules.id, "typed", 1), tuple(fields))


def comparison(verdicts: Mapping[str, Verdict], lang: Localizer) -> Screen:
    rows = []
    for key, verdict in verdicts.items():
        outcome, worth = verdict.outcome, headline(verdict)
        if isinstance(outcome, Score):
            worth = Text(
                "{value}, for {points} points", value=worth, points=outcome.payments[verdict.win.seat]
            )
        elif not verdict.waits:
            worth = _worth(outcome)
        rows.append(f"- **{lang.say(RULE_NAMES[key])}**: {lang.say(worth)}")
    note = lang.say(
        "-# Each game reads only the words that it knows. Those without these tiles are left out."
    )
    return screen(lines(lang.say("### Under every rule set"), *rows, note))
