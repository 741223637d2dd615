"""The help pages."""

from discord import ButtonStyle

from cogs.views.localizer import Localizer, Markup
from cogs.views.screen import Button, Screen, Tap, lines, rows, screen
from engine.rule_set import RuleSet


def help_page(rules: RuleSet, lang: Localizer) -> Screen:
    onward = [
        Button(lang.plain("Learn to play"), Tap.LEARN.at(0, rules.id), ButtonStyle.primary),
        Button(lang.plain("Practise"), Tap.PRACTISE.at(0, rules.id)),
        Button(lang.plain("Rules"), Tap.RULES.at(0, rules.id, "summary")),
        Button(lang.plain("Glossary"), Tap.HELP.at(0, "word")),
        Button(lang.plain("Commands"), Tap.HELP.at(0, "commands")),
    ]
    return screen(
        lines(
            "## " + lang.say("{rules} mahjong", rules=rules.name),
            lang.say(rules.goal),
            lang.say("1. Type `/table open` in a channel."),
            lang.say("2. Friends tap **Join**, and you tap **Start**. Computers fill the empty seats."),
            lang.say("3. Your tiles come by DM, with a button for each move."),
        ),
        *rows(onward),
    )


def commands_page(rules: RuleSet, lang: Localizer) -> Screen:
    return screen(
        lines(
            "### " + lang.say("Commands"),
            lang.say("- `/hand` shows your tiles again. No DM? Tap **My hand** on the board."),
            lang.say("- `/discard 5m`, `/chi`, `/pon`, `/kan`, `/hu` and `/pass` do what the buttons do."),
            lang.say("- `/table leave`, `pause` and `end` are there when life calls."),
            lang.say("- `/review` goes over your last game. `/quiz` has a puzzle every day."),
            lang.say("- `/score {hand}` scores any hand.", hand=Markup(rules.example)),
            lang.say(
                "- `/leaderboard`, `/stats` and `/history` have the points. `/record` takes real tiles."
            ),
            lang.say(
                "-# Tiles are typed `1m`-`9m` Characters, `1p`-`9p` Dots, "
                "`1s`-`9s` Bamboo, `1z`-`7z` honours."
            ),
        ),
        (Button(lang.plain("Help"), Tap.HELP.at(0, "start")),),
    )
