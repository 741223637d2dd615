"""The quiz of the day: its question, which is the same for everyone, and one person's answer."""

from collections.abc import Mapping

from cogs.store.ledger import DAY
from cogs.store.quizzes import Quiz, Standing
from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from cogs.views.board import draw_board
from cogs.views.house import differences
from cogs.views.localizer import Localizer, Markup
from cogs.views.panel import hand_picture
from cogs.views.scene import Scene
from cogs.views.screen import Button, Screen, Tap, lines, rows, screen
from engine.records.events import view_after
from engine.rules import rule_set
from engine.text import Text
from engine.tiles import CODES, Tile, in_order, tile_name

BAR = 10  # blocks for all of the answers


def _scene(quiz: Quiz, lang: Localizer) -> Scene:
    puzzle, setup = quiz.puzzle, Setup(quiz.rules, quiz.house, Length.HAND, Pace.RELAXED)
    state = TableState(0, None, 0, lang.locale, setup, 0, 0, phase=Phase.PLAY, hand_number=1)
    you = puzzle.position.seating[puzzle.seat]
    state.players = [
        Person(0, lang.plain("You"), lang.locale) if player == you else None
        for player in sorted(puzzle.position.seating)
    ]
    view = view_after(puzzle.events, puzzle.position, puzzle.seat)
    return Scene(state, rule_set(quiz.rules, quiz.house), view, lang)


def next_day(day: int) -> Markup:
    return Markup(f"<t:{(day + 1) * DAY}:R>")


def question_page(quiz: Quiz, lang: Localizer) -> Screen:
    """It may be public, so nothing in it depends on which tile is best, not even the buttons' order."""
    scene = _scene(quiz, lang)
    mine, rules = scene.view.seats[quiz.puzzle.seat], scene.rules
    buttons = [
        Button(
            lang.tile_label(tile) + "★" * (tile == scene.view.wild),
            Tap.QUIZ.at(quiz.day, CODES[tile]),
            emoji=lang.emojis.get(tile),
        )
        for tile in sorted(in_order(quiz.puzzle.reasons), key=lambda tile: tile == mine.drawn)
    ]
    return screen(
        lines(
            "### " + lang.say("Quiz of the day · {rules}", rules=rules.name),
            "-# " + lang.say(rules.goal),
            "-# " + lang.say("House rules here: {house}", house=differences(rules)) if rules.house else None,
        ),
        draw_board(scene).picture,
        hand_picture(scene, quiz.puzzle.seat),
        lines(
            *map(lang.say, mine.secrets.values()),
            lang.say("**What would you discard?**"),
            lang.say("-# One answer each, in private. Closes {when}", when=next_day(quiz.day)),
        ),
        *rows(buttons),
    )


def answer_page(
    quiz: Quiz,
    chosen: Tile | None,
    tally: Mapping[Tile, int],
    standing: Standing,
    is_open: bool,
    lang: Localizer,
) -> Screen:
    """With nothing `chosen`, it shows a quiz that has closed to someone who missed it."""
    puzzle, total = quiz.puzzle, sum(tally.values())

    def verdict(tile: Tile) -> Text:
        move, why = tile_name(tile), puzzle.reasons[tile]
        if tile == puzzle.best:
            return Text("✅ **{move}** · {why}", move=move, why=why)
        return Text("❌ **{move}** · {why}", move=move, why=why)

    heading = Text("Right!") if chosen == puzzle.best else Text("Not this time")
    # Someone who was right is told what was wrong with the likeliest other choice.
    other = next(tile for tile in (chosen, *tally, *puzzle.reasons) if tile not in (None, puzzle.best))
    assert other is not None
    told = [other, puzzle.best] if chosen == other else [puzzle.best, other]
    shares = [
        f"{lang.say(tile_name(tile))} {'█' * max(round(BAR * count / total), 1)} {count}"
        + " ✅" * (tile == puzzle.best)
        for tile, count in tally.items()
    ]
    record = lang.say(
        "**Streak: {streak}** · longest {longest} · right {right} of {answered}", **standing._asdict()
    )
    return screen(
        "### " + lang.say(Text("That quiz has closed") if chosen is None else heading),
        hand_picture(_scene(quiz, lang), puzzle.seat),
        lines(*(lang.say(verdict(tile)) for tile in told)),
        lines(lang.say("**How this server chose**"), *shares) if shares else None,
        lines(
            None if chosen is None else record,
            lang.say("-# Next quiz {when}", when=next_day(quiz.day))
            if is_open
            else lang.say("-# `/quiz` has today's."),
        ),
    )
