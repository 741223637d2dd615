"""A table before its first deal, and the short messages about getting to one's seat."""

from zlib import crc32

from discord import ButtonStyle

from cogs.table.state import RANKED_LEVEL, Length, Motion, Pace, Phase, TableState, Unranked
from cogs.views.house import differences
from cogs.views.localizer import Localizer, Markup, escape
from cogs.views.reserved import reserved_seats
from cogs.views.screen import Button, Screen, Tap, choice_menu, lines, screen
from engine.rule_set import RuleSet
from engine.rules import with_seats
from engine.text import Text

LENGTHS = {
    Length.HAND: Text("One hand"),
    Length.ROUND: Text("One round"),
    Length.MATCH: Text("A full match"),
    Length.HOUR: Text("One hour"),
}
LEVEL_NAMES = {"easy": Text("Easy"), "normal": Text("Normal"), "strong": Text("Strong")}
PACES = {
    Pace.QUICK: Text("Quick: 15 s a turn"),
    Pace.NORMAL: Text("Normal: 45 s a turn"),
    Pace.RELAXED: Text("Relaxed: over a day"),
}
UNRANKED = {
    Unranked.BY_CHOICE: Text("**Unranked**"),
    Unranked.WEAK_COMPUTERS: Text("**Unranked**: a ranked table has strong computers"),
    Unranked.OTHER_RULES: Text("**Unranked**: not this server's own rules"),
}
MOTIONS = {
    Motion.START: Text("Voting to start"),
    Motion.PAUSE: Text("Voting to pause"),
    Motion.RESUME: Text("Voting to resume"),
    Motion.END: Text("Voting to end"),
}


def lobby(state: TableState, rules: RuleSet, lang: Localizer) -> Screen:
    heading = lines(
        "## " + lang.say("{rules} mahjong", rules=rules.name),
        f"{lang.say(LENGTHS[state.setup.length])} · {lang.say(PACES[state.setup.pace])}",
        lang.say("House rules: {house}", house=differences(rules)) if rules.house else None,
        lang.say(_ranking(state, rules)),
        "-# " + lang.say(rules.goal),
        "-# " + lang.say(rules.caveat) if rules.caveat else None,
    )
    if state.phase is not Phase.LOBBY:
        return screen(
            heading,
            lang.say("Play has begun.") if state.hand_number else lang.say("This lobby has closed."),
        )
    if state.reserved:
        return reserved_seats(state, heading, lang)
    names = [
        f"**{escape(person.name)}**" + (" · " + lang.say("with hints")) * person.hints
        for person in state.people
    ]
    seats = names + [lang.say("*empty: a computer plays here*")] * (rules.seat_count - len(names))
    choices = (
        Button(lang.plain("House rules"), Tap.HOUSE.at(state.id, "open")),
        Button(lang.plain("Hints"), Tap.HINTS.at(state.id)),
    )
    start = tuple(_start_buttons(state, rules, lang))
    return screen(
        heading,
        lines(*(f"{number}. {seat}" for number, seat in enumerate(seats, 1))),
        lines(
            lang.say("{host} starts the game. New to mahjong? Try `/learn`.", host=state.people[0].name),
            *vote_lines(state, lang),
        ),
        choice_menu(Tap.LEVEL.at(state.id), Text("Computers"), LEVEL_NAMES, state.setup.computers, lang)
        if len(names) < rules.seat_count or state.setup.computers != RANKED_LEVEL
        else None,
        (
            Button(lang.plain("Join (tiles come by DM)"), Tap.JOIN.at(state.id), ButtonStyle.primary),
            Button(lang.plain("Leave"), Tap.LEAVE.at(state.id)),
        ),
        (Button(lang.plain("Call for players"), Tap.CALL.at(state.id)),)
        if state.role_id and len(names) < rules.seat_count
        else None,
        *((*choices, *start),) if len(start) == 1 else (choices, start),
        (Button(lang.plain("Moderator: adopt these rules"), Tap.ADOPT.at(state.id, fingerprint(rules))),)
        if state.why_unranked(rules) is Unranked.OTHER_RULES
        else None,
    )


def _start_buttons(state: TableState, rules: RuleSet, lang: Localizer) -> list[Button]:
    count = len(state.people)
    if count == rules.seat_count or not with_seats(rules, count):
        return [Button(lang.plain("Start"), Tap.START.at(state.id), ButtonStyle.success)]
    return [
        Button(lang.plain("Start as three"), Tap.FIT.at(state.id, count), ButtonStyle.success),
        Button(lang.plain("Fill with a computer"), Tap.START.at(state.id), ButtonStyle.success),
    ]


def call_for_players(state: TableState, rules: RuleSet, lang: Localizer) -> Screen:
    said = lang.say(
        "{role} {name} wants to play {rules} here. Free seats: {count}.",
        role=Markup(f"<@&{state.role_id}>"),
        name=state.people[0].name,
        rules=rules.name,
        count=rules.seat_count - len(state.people),
    )
    join = Button(lang.plain("Join (tiles come by DM)"), Tap.JOIN.at(state.id), ButtonStyle.primary)
    return Screen((said, (join,)), pinged_role=state.role_id)


def full_table(table_id: int, open_in: int | None, lang: Localizer) -> Screen:
    there = (
        lang.say("There is a free one in {channel}.", channel=Markup(f"<#{open_in}>")) if open_in else None
    )
    another = Button(lang.plain("Open another table"), Tap.ANOTHER.at(table_id), ButtonStyle.primary)
    return screen(lines(lang.say("Every seat here is taken."), there), (another,))


def leave_to_practise(state: TableState, rules: str, lang: Localizer) -> Screen:
    return screen(
        lang.say("You already have a seat at a table, and can have only one."),
        lang.say("If you leave, a computer finishes the hand, and it counts for you.")
        if state.ranked
        else None,
        (
            Button(
                lang.plain("Leave it and practise"), Tap.PRACTISE.at(state.id, rules), ButtonStyle.primary
            ),
            my_hand_button(state.id, lang),
        ),
    )


def fingerprint(rules: RuleSet) -> int:
    """So that a moderator adopts the rules that they saw, and not a change made as they tapped."""
    return crc32(repr(sorted(rules.house.items())).encode())


def _ranking(state: TableState, rules: RuleSet) -> Text:
    if not state.ranked and (why := state.why_unranked(rules)):
        return UNRANKED[why]
    return Text("Ranked if no computer plays") if state.people_only else Text("Ranked")


def vote_lines(state: TableState, lang: Localizer) -> list[str]:
    return [
        lang.say(
            "-# {motion}: {names}. It lapses {when}.",
            motion=label,
            names=[person.name for person in state.people if person.id in state.votes[motion]],
            when=Markup(f"<t:{state.votes_lapse_at.get(motion, 0)}:R>"),
        )
        for motion, label in MOTIONS.items()
        if state.votes.get(motion)
    ]


def paused_line(lang: Localizer) -> str:
    return lang.say("**Paused.** `/table resume` goes on; after five minutes, anyone here can use it.")


def my_hand_button(table_id: int, lang: Localizer) -> Button:
    return Button(lang.plain("My hand"), Tap.HAND.at(table_id), ButtonStyle.primary)


def panel_in_channel(table_id: int, channel_id: int, lang: Localizer) -> Screen:
    said = lang.say("Your panel is in {channel}, where you last typed.", channel=Markup(f"<#{channel_id}>"))
    return screen(said, (my_hand_button(table_id, lang),), lasting=False)


def panel_in_dm(table_id: int, lang: Localizer) -> Screen:
    return screen(
        lang.say("Your panel has moved to our DM, so that you are notified."),
        (my_hand_button(table_id, lang),),
    )


def welcome(state: TableState, lang: Localizer) -> Screen:
    channel = Markup(f"<#{state.channel_id}>")
    return screen(
        lang.say("You have a seat in {channel}. Your tiles will come here at the deal.", channel=channel),
        lasting=False,
    )


def farewell(lang: Localizer) -> Screen:
    return screen(lang.say("You are no longer at this table."))


def lapsed_panel(table_id: int, lang: Localizer) -> Screen:
    return screen(
        lang.say("Discord lets this message update for only 15 minutes."), (my_hand_button(table_id, lang),)
    )


def summons(table_id: int, user_id: int, lang: Localizer) -> Screen:
    """For someone whom no private message can reach. Its words never depend on their tiles."""
    text = lang.say(
        "{mention} I cannot DM you, so tap **My hand** to see your tiles here. Only you will see them.",
        mention=Markup(f"<@{user_id}>"),
    )
    return screen(text, (my_hand_button(table_id, lang),), pings=(user_id,), lasting=False)
