"""`/learn`: five short lessons, each with a picture and a question, and then a guided hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from cogs.views.alt import tile_names
from cogs.views.buttons import MOST_IN_ONE_TAP
from cogs.views.coaching import move_name
from cogs.views.house import differences
from cogs.views.localizer import Localizer, Markup
from cogs.views.news import news
from cogs.views.panel import Question, decision_parts, hand_picture
from cogs.views.scene import Scene
from cogs.views.score import score_lines, win_picture
from cogs.views.screen import Button, Menu, Picture, Row, Screen, Tap, lines, rows, screen
from engine.notation import read_tiles
from engine.play.actions import CHI, PASS, PON, WIN
from engine.play.events import Won
from engine.players.guided import LEARNER, GuidedHand, guided_hand
from engine.rule_set import RuleSet
from engine.scoring import Score, Win
from engine.shapes import STANDARD, distance
from engine.text import Text
from engine.tiles import BY_CODE, HONOURS, Meld, Tile, Tiles, count_kinds, in_order, suit_of, tile_name
from images.hand import HandPicture
from images.layout import Laid, lay, lay_meld


@dataclass(frozen=True)
class Answer:
    label: Tile | Text
    is_right: bool
    reply: Text


@dataclass(frozen=True)
class Lesson:
    title: Text
    teaching: Sequence[Text]
    picture: Picture
    question: Text
    answers: Sequence[Answer]


def _pictured(groups: Sequence[Tiles], lang: Localizer, marked: Tile | None = None) -> Picture:
    laid = [*map(lay, groups), *([] if marked is None else [(Laid(marked, marked=True),)])]
    alt = lang.plain("{tiles}", tiles=tile_names(each.tile for group in laid for each in group))
    return Picture(HandPicture(tuple(laid), grouped=True), alt, lang)


def _nearly_won(rules: RuleSet) -> list[Tiles]:
    """Its last run lacks a 3 or a 6 of bamboo. Every game has these two suits."""
    sets = ["123p", "444p", "999s", "555p"][: rules.hand_size // 3 - 1]
    return [read_tiles(group) for group in (*sets, "11s", "45s")]


def _the_tiles(rules: RuleSet, lang: Localizer) -> Lesson:
    suits = [tuple(kind for kind in sorted(rules.kinds) if suit_of(kind) == suit) for suit in range(4)]
    teaching = [
        Text(
            "The **suits** are Characters (萬), Dots and Bamboo, "
            "each from 1 to 9. The bird is the 1 of Bamboo."
        ),
        Text("There are four of every tile, and a number or a letter in its corner."),
    ]
    if any(0 < len(suit) < 9 for suit in suits[:3]):
        teaching.append(Text("This game has only the tiles that you see here."))
    if not rules.kinds.isdisjoint(HONOURS):
        teaching.append(
            Text("The last row is the **honours**: four **winds**, and the white, green and red **dragons**.")
        )
    if any(tile in rules.flower_kinds for tile in rules.tile_set):
        teaching.append(
            Text("If you draw a **flower** or other bonus tile, I set it aside and give you another tile.")
        )
    wanted = BY_CODE["5p"]
    answers = [
        Answer(tile, tile == wanted, Text("That is the {name}.", name=lang.plain(tile_name(tile))))
        for tile in read_tiles("5s2p5p9s")
    ]
    return Lesson(
        Text("The tiles"),
        teaching,
        _pictured(suits, lang),
        Text("Tap the 5 of Dots, the suit of circles."),
        answers,
    )


def _sets(rules: RuleSet, lang: Localizer) -> Lesson:
    groups = _nearly_won(rules)
    teaching = [
        Text(
            "A **set** is a **triplet** of three alike, or a **run** of three in a row in one suit. "
            "A **pair** is two alike."
        ),
        Text("You win with {count} sets and a pair. This hand is one tile short.", count=len(groups) - 1),
    ]
    right, wrong = (
        Text("It makes the run 4-5-6, and so the last set."),
        Text("The run needs a 3 or a 6, of Bamboo."),
    )
    answers = [
        Answer(tile, wins, right if wins else wrong)
        for tile in read_tiles("6p6s8s")
        for wins in [distance([STANDARD], count_kinds([*sum(groups, ()), tile])) < 0]
    ]
    return Lesson(
        Text("Sets and a pair"), teaching, _pictured(groups, lang), Text("Which tile finishes it?"), answers
    )


def _a_turn(rules: RuleSet, lang: Localizer) -> Lesson:
    *sets, pair, (four, drawn) = _nearly_won(rules)
    lone = BY_CODE["9p"]
    groups = [*sets, pair, (lone,), (four,)]
    teaching = [
        Text(
            "On your turn I draw you a tile, and frame it in gold. Then you **discard** one, by tapping it."
        ),
        Text("Keep tiles that are alike, or close in one suit. Throw away what fits nothing."),
    ]
    answers = [
        Answer(pair[0], False, Text("That would break up your pair.")),
        Answer(lone, True, Text("It fitted nothing. Now you are **ready**: one tile from a win.")),
        Answer(four, False, Text("Keep it: with the 5 that you drew, it is two thirds of a run.")),
    ]
    return Lesson(
        Text("A turn"), teaching, _pictured(groups, lang, drawn), Text("Which do you discard?"), answers
    )


def _calls(rules: RuleSet, lang: Localizer) -> Lesson:
    pon, chi, tile = rules.label(PON), rules.label(CHI), BY_CODE["7p"]
    teaching = [
        Text(
            "You can take another player's discard to finish a set, "
            "which then lies face up. I ask whenever you can."
        ),
        Text(
            "- **{move}**: it makes three alike. **Kan** makes four, and draws you an extra tile.", move=pon
        ),
        *(
            [Text("- **{move}**: it makes a run, and comes from the player before you.", move=chi)]
            * rules.has_chi
        ),
        Text("- **Pass** lets it go. Some ways to score need a hand with no calls, so that is often best."),
    ]
    answers = [
        *([Answer(chi, False, Text("That is for a run, and these three are alike."))] * rules.has_chi),
        Answer(pon, True, Text("You lay the three down, and then discard.")),
        Answer(PASS.verb.label, False, Text("You may always pass, but then you do not get the tile.")),
    ]
    question = Text(
        "You hold two of {tile}, and someone discards a third. How do you take it?", tile=tile_name(tile)
    )
    return Lesson(Text("Calls"), teaching, _pictured([(tile, tile)], lang, tile), question, answers)


def _worth(rules: RuleSet, lang: Localizer) -> Lesson:
    """The patterns are those that the learner is about to win with."""
    scored = {line.key for line in _win_of(guided_hand(type(rules))).score.lines}
    examples = [
        Text(
            "- **{name}** ({worth}): {meaning}",
            name=p.name,
            worth=rules.worth_in_words(p),
            meaning=p.condition.meaning,
        )
        for p in rules.patterns
        if p.key in scored
    ]
    teaching = [
        rules.goal,
        *([Text("House rules here: {house}", house=differences(rules))] if rules.house else []),
        Text(
            "That is counted from the **patterns** in the hand, each with its worth. `/rules` has them all."
        ),
        *examples[:3],
    ]
    _, called, *others = _nearly_won(rules)
    held, seat = in_order(sum(others, read_tiles("678p"))), rules.seats[1]
    win = Win(held, BY_CODE["6s"], (Meld(called, called=called[0]),), seat=seat, source=rules.seats[-1])
    outcome = rules.score(win)
    wins = isinstance(outcome, Score)
    if isinstance(outcome, Score):
        why = Text("It is a small win: {value}.", value=outcome.headline)
    else:
        why = Text("The shape is not enough here: {why}.", why=outcome)
    answers = [Answer(Text("It wins"), wins, why), Answer(Text("It does not"), not wins, why)]
    question = Text("This hand has the shape, on a discard, but nothing special. Does it win?")
    return Lesson(Text("What a hand is worth"), teaching, win_picture(win, None, lang), question, answers)


LESSONS: tuple[Callable[[RuleSet, Localizer], Lesson], ...] = (_the_tiles, _sets, _a_turn, _calls, _worth)
PAGES = len(LESSONS) + 1


def lesson_page(rules: RuleSet, number: int, answered: int | None, lang: Localizer) -> Screen:
    lesson = LESSONS[number](rules, lang)
    chosen = None if answered is None else lesson.answers[answered]

    def button(place: int, answer: Answer) -> Button:
        custom_id, label = Tap.LEARN.at(number, rules.id, place), answer.label
        if isinstance(label, Text):
            return Button(lang.plain(label), custom_id)
        return Button(lang.tile_label(label), custom_id, emoji=lang.emojis.get(label))

    controls = rows(button(place, answer) for place, answer in enumerate(lesson.answers))
    said = [f"**{lang.say(lesson.question)}**"]
    if chosen and chosen.is_right:
        said.append(lang.say("✅ Right. {why}", why=chosen.reply))
        controls = [(Button(lang.plain("Next"), Tap.LEARN.at(number + 1, rules.id), ButtonStyle.primary),)]
    elif chosen:
        said.append(lang.say("❌ {why} Try again.", why=chosen.reply))
    heading = _heading(number, lesson.title, lang)
    return screen(lines(heading, *map(lang.say, lesson.teaching)), lesson.picture, lines(*said), *controls)


def _heading(number: int, title: Text, lang: Localizer) -> str:
    return f"### {number + 1}/{PAGES} · {lang.say(title)}"


# The guided hand


def guided_page(hand: GuidedHand, step: int, slip: str, name: str, lang: Localizer) -> Screen:
    """The real panel, with the coach's move on it. `slip` is any other move that has just been tapped."""
    rules, referee = hand.rules, hand.after(step)
    state = TableState(0, None, 0, lang.locale, Setup(rules.id, {}, Length.HAND, Pace.RELAXED), 0, 0)
    state.phase, state.hand_number = Phase.PLAY, 1
    state.players = [Person(0, name, lang.locale) if seat == LEARNER else None for seat in rules.seats]
    scene = Scene(state, rules, referee.view(LEARNER), lang)
    if step == len(hand.steps):
        return _congratulations(scene, _win_of(hand))
    decision, advice = referee.decision(LEARNER), hand.steps[step]
    ways = sum(move.verb == advice.action.verb for move in decision.legal)
    opened = (
        advice.action.verb.key if advice.action.verb in rules.declarations and ways > MOST_IN_ONE_TAP else ""
    )
    move = Markup(move_name(advice.action, rules, lang))
    coach = lines(
        lang.say("That is allowed, but this time follow the coach:") if slip else None,
        lang.say("👉 **{move}** · {why}", move=move, why=advice.reason),
    )
    # With no board, so that the buttons are in view, the sets go under the hand.
    held = hand_picture(scene, LEARNER)
    assert isinstance(held.subject, HandPicture)
    sets = tuple(map(lay_meld, scene.view.seats[LEARNER].melds))
    picture = replace(held, subject=replace(held.subject, laid_down=sets))
    parts = decision_parts(scene, Question("", decision, {}, opened=opened), picture, coach)
    return screen(
        lines(
            _heading(len(LESSONS), Text("Play a hand"), lang),
            f"-# {' · '.join(news(scene, 3))}"
            if step
            else lang.say("-# At a table, everyone's discards show here too."),
        ),
        *(_guiding(part, hand, step, lang) if isinstance(part, tuple | Menu) else part for part in parts),
    )


def _guiding(part: Row | Menu, hand: GuidedHand, step: int, lang: Localizer) -> Row:
    """The panel's own buttons, of which only the coach's is bright, and leads on."""
    wanted, rules = hand.steps[step].action, hand.rules
    onward = Tap.LEARN.at(len(LESSONS), rules.id, step + 1)
    if isinstance(part, Menu):
        return (Button(lang.plain(rules.label(wanted.verb)), onward, ButtonStyle.primary),)
    bright = ButtonStyle.success if wanted == WIN else ButtonStyle.primary
    return tuple(
        replace(button, custom_id=onward, style=bright)
        if move == str(wanted)
        else replace(
            button,
            custom_id=Tap.LEARN.at(len(LESSONS), rules.id, step, move or "back"),
            style=ButtonStyle.secondary,
        )
        for button in part
        for move in [button.custom_id.rpartition(":")[2]]
    )


def _win_of(hand: GuidedHand) -> Won:
    return hand.after(len(hand.steps)).hand.happened(Won)[-1]


def _congratulations(scene: Scene, won: Won) -> Screen:
    lang, rules = scene.lang, scene.rules
    return screen(
        "## " + lang.say("You won: {value}", value=won.score.headline),
        win_picture(won.win, won.score, lang, scene.view.wild),
        score_lines(won.score, scene.name, lang),
        lang.say(
            "Now play a whole hand against computers. There is no clock, and **Hint** helps with every move."
        ),
        (
            Button(lang.plain("Practise"), Tap.PRACTISE.at(0, rules.id), ButtonStyle.primary),
            Button(lang.plain("Patterns"), Tap.RULES.at(0, rules.id, "list")),
        ),
    )
