"""The help page."""

from cogs.views.localizer import Localizer, Markup
from cogs.views.score import win_picture
from cogs.views.screen import Screen, lines, screen
from engine.rule_set import RuleSet
from engine.scoring import Score
from engine.written.verdict import score_text


def help_page(rules: RuleSet, lang: Localizer) -> Screen:
    example = score_text(rules, rules.example)
    assert isinstance(example.outcome, Score)
    return screen(
        lines(
            lang.say("## Your first game"),
            lang.say("1. Type `/table open` in a channel. To practise alone, type it in a DM with me."),
            lang.say("2. Friends tap **Join**, and you tap **Start**. Computers fill the empty seats."),
            lang.say(
                "3. Your tiles come by DM, with a button for each move. No DM? Tap **My hand** on the board."
            ),
            lang.say("## How to play"),
            lang.say("On your turn you draw a tile and discard one."),
            lang.say("A **set** is three alike, or a run such as 4-5-6 in one suit."),
            lang.say("A **pair** is two alike. **Honours** are the winds and dragons, which make no runs."),
            lang.say(rules.goal),
            lang.say("This hand wins with {value}:", value=example.outcome.headline),
        ),
        win_picture(example.win, example.outcome, lang, rules.wild_tile(example.win)),
        lines(
            lang.say("When a discard is of use to you, I offer:"),
            lang.say("- **Chi** (`/chi`): it finishes a run, and came from the player before you"),
            lang.say("- **Pon** (`/pon`) or **Kan** (`/kan`): it makes three or four alike"),
            lang.say("- **Win** (`/hu`), or **Pass** (`/pass`)"),
            lang.say("Not sure what to do? Tap **Hint** at a practice table. `/rules` shows what scores."),
            lang.say("## Typing"),
            lang.say(
                "Tiles are `1m`-`9m` Characters, `1p`-`9p` Dots, `1s`-`9s` Bamboo and `1z`-`7z` honours."
            ),
            lang.say(
                "`/discard 5m` discards, `/hand` shows your tiles again, and `/leaderboard` has the points."
            ),
            lang.say("`/score {hand}` scores any hand.", hand=Markup(rules.example)),
            lang.say("`/table leave`, `pause` and `end` are there when life calls."),
        ),
    )
