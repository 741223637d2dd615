"""The scorepad for a game with real tiles."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from discord import ButtonStyle

from cogs.store.scorepads import Pad
from cogs.views.house import IdMaker
from cogs.views.localizer import Localizer, Markup
from cogs.views.scene import signed, total
from cogs.views.screen import Button, Entry, Field, Form, Menu, Part, Screen, Tap, lines, screen
from cogs.views.standings import listed_name
from engine.play.events import Ended, Won
from engine.records.scorepad import Tally, new_hand, punishes_false_wins
from engine.rule_set import RuleSet
from engine.text import Text
from engine.tiles import SEAT_NAMES


def _name(pad: Pad, player: int) -> str | Text:
    return listed_name(pad.sitters[player].id, pad.sitters[player].name)


def _scores(pad: Pad, rules: RuleSet, tally: Tally, lang: Localizer, in_play: bool) -> str:
    position, rows = tally.position, []
    scores = tally.scores if in_play else tally.conclusion(rules).scores
    for player in range(len(pad.sitters)):
        change = tally.hands[-1].payments[tally.hands[-1].position.seat_of(player)] if tally.hands else 0
        row = lang.say("{name} **{score}**", name=_name(pad, player), score=total(scores[player]))
        seat = f"{lang.say(SEAT_NAMES[position.seat_of(player)])}: " if in_play else ""
        rows.append(f"- {seat}{row}" + (f" ({signed(change)})" if change and in_play else ""))
    deposits = tally.after.deposits
    facts = [Text("{wind} round", wind=SEAT_NAMES[position.round])] * rules.has_round_wind
    facts.append(Text("{name} deals", name=_name(pad, position.seating[0])))
    facts += [Text("streak {count}", count=position.streak)] * bool(position.streak)
    facts += [Text("deposits {count}", count=deposits)] * bool(deposits)
    remarks = _last_hand(pad, rules, tally) if in_play and tally.hands else []
    if deposits and not in_play:
        remarks.append(
            Text(
                "-# First place has the {points} in deposits left over.",
                points=total(deposits * rules.deposit),
            )
        )
    remarks += [
        Text("-# {name} loses {points} after uma for a foul.", name=_name(pad, player), points=total(fines))
        for player in range(len(pad.sitters))
        if (fines := rules.fine * tally.fined.count(player))
    ]
    return lines(
        "### " + lang.say("{rules} with real tiles", rules=rules.name),
        lang.say("{facts}", facts=facts) if in_play else None,
        *rows,
        *map(lang.say, remarks),
    )


def _last_hand(pad: Pad, rules: RuleSet, tally: Tally) -> list[Text]:
    hand = tally.hands[-1]
    remarks = [
        Text(
            "-# Last hand: {name} won with {value}",
            name=_name(pad, hand.position.seating[won.win.seat]),
            value=won.score.headline,
        )
        for won in hand.happened(Won)
    ]
    if hand.aborts:  # a third winner can turn two wins into an abort, which needs explaining
        remarks += [Text("-# {why}", why=ended.reason) for ended in hand.happened(Ended)]
    if rules.ends_match(hand, None):
        remarks.append(Text("**By these rules, the match ends here.**"))
    return remarks


def scorepad(
    pad: Pad, rules: RuleSet, tally: Tally, at: IdMaker, lang: Localizer, step: Menu | None = None
) -> Screen:
    undo = Button(lang.plain("Undo"), at("undo"), disabled=not pad.notes)
    discard = Button(lang.plain("Throw away"), at("discard"))
    controls: list[Part]
    if tally.refusal and pad.finals:
        controls = [lang.sentence(tally.refusal), (discard,)]
    elif tally.refusal:
        why = lang.say(
            "Entry {number} of {count} is refused: {why}. Undo back to it, and go on from there.",
            number=tally.entries + 1,
            count=len(pad.notes),
            why=tally.refusal,
        )
        controls = [why, (undo, discard)]
    elif pad.finished_by:
        confirm = Button(lang.plain("Confirm"), at("confirm"), ButtonStyle.success)
        back = discard if pad.finals else Button(lang.plain("Back"), at("reopen"))
        controls = [
            lang.say(_who_confirms(pad, tally.conclusion(rules).points)),
            (confirm, *_dispute(pad, at("dispute"), lang), back),
        ]
    elif step:
        controls = [step, (Button(lang.plain("Cancel"), at("show")),)]
    else:
        last = Button(lang.plain("Finish"), at("finish"), ButtonStyle.primary) if pad.notes else discard
        controls = [_happenings(pad, rules, tally, at, lang), (undo, last)]
    return screen(_scores(pad, rules, tally, lang, in_play=pad.finished_by is None), *controls)


def _who_confirms(pad: Pad, points: Sequence[int]) -> Text:
    if names := [
        _name(pad, player) for player in range(len(pad.sitters)) if pad.sitters[player].id in pad.disputed_by
    ]:
        return Text("**Disputed** by {names}. Only a moderator who did not play can confirm.", names=names)
    if pad.takes_from_guests(points):
        return Text("Guests lose points here, so a moderator confirms these scores.")
    return Text("Another player, or a moderator, confirms these scores.")


def _dispute(pad: Pad, custom_id: str, lang: Localizer) -> list[Button]:
    return [Button(lang.plain("Dispute"), custom_id)] if pad.members else []


def summons(members: tuple[int, ...], lang: Localizer) -> Screen:
    """Tells those who are named that scores have been put down for them."""
    mentions = Markup(" ".join(f"<@{user_id}>" for user_id in members))
    return screen(
        lang.say(
            "{mentions}: check your scores on the scorepad. If they are wrong, tap **Dispute**.",
            mentions=mentions,
        ),
        pings=members,
    )


def recorded(pad: Pad, rules: RuleSet, tally: Tally, game_id: int, lang: Localizer) -> Screen:
    return screen(
        _scores(pad, rules, tally, lang, in_play=False),
        lang.say("Recorded as game {number}.", number=game_id),
        tuple(_dispute(pad, Tap.DISPUTE.at(game_id), lang)),
    )


def thrown_away(pad: Pad, rules: RuleSet, tally: Tally, name: str, lang: Localizer) -> Screen:
    said = lang.say("{name} threw this game away, and it was not recorded.", name=name)
    return screen(_scores(pad, rules, tally, lang, in_play=False), said)


def dispute_notice(name: str, game_id: int, lang: Localizer) -> Screen:
    return screen(
        lang.say(
            "**{name} disputes game {number}.** A moderator can void or amend it in `/history`.",
            name=name,
            number=game_id,
        )
    )


def _by_player(pad: Pad, label: Text, prefix: str, lang: Localizer, but: int | None = None) -> list[Entry]:
    return [
        Entry(lang.plain(Text(label.message, name=_name(pad, player))), f"{prefix} {player}")
        for player in range(len(pad.sitters))
        if player != but
    ]


def _happenings(pad: Pad, rules: RuleSet, tally: Tally, at: IdMaker, lang: Localizer) -> Menu:
    hand = new_hand(rules, tally.position)
    entries = [*_by_player(pad, Text("{name} won"), "win", lang), Entry(lang.plain("Nobody won"), "draw 0")]
    if len(hand.aborts) > 1:
        entries.append(Entry(lang.plain("Abortive draw…"), "abort 0"))
    else:
        entries += [Entry(lang.plain(why), f"ended {key}") for key, why in hand.aborts.items()]
    if hand.draw_bonus:
        entries.append(Entry(f"{lang.plain(hand.draw_bonus)}…", "bonus 0"))
    if rules.deposit:
        entries += _by_player(pad, Text("{name} put down a deposit"), "deposit", lang)
    if tally.takes_winner:
        entries += _by_player(pad, Text("{name} also won the last hand"), "shared", lang)
    if tally.plays_on:
        entries.append(Entry(lang.plain("The last hand is over"), "end 0"))
    if punishes_false_wins(rules):
        entries += _by_player(pad, Text("False win by {name}"), "false-win", lang)
    entries.append(Entry(lang.plain("Other payments…"), "payment 0"))
    return Menu(lang.plain("What happened?"), at("what"), tuple(entries))


def how_menu(pad: Pad, rules: RuleSet, winner: int, custom_id: str, lang: Localizer) -> Menu:
    entries = [
        Entry(lang.plain("Self-draw"), "self 0"),
        *_by_player(pad, Text("{name} discarded"), "giver", lang, but=winner),
    ]
    entries += _by_player(pad, Text("Self-draw, and {name} is liable"), "liable", lang, but=winner)
    if new_hand(rules, rules.first_position()).liable_word:
        names = [lang.plain("{name}", name=_name(pad, each))[:36] for each in rules.seats]  # two to a label
        entries += [
            Entry(
                lang.plain("{giver} discarded, and {name} is liable", giver=names[giver], name=names[liable]),
                f"giver {giver} {liable}",
            )
            for giver, liable in permutations(sorted(rules.seats_after(winner)), 2)
        ]
    return Menu(lang.plain("How did {name} win?", name=_name(pad, winner)), custom_id, tuple(entries))


def ready_menu(pad: Pad, custom_id: str, lang: Localizer) -> Menu:
    entries = [*_by_player(pad, Text("{name}"), "ready", lang), Entry(lang.plain("Nobody"), "nobody 0")]
    return Menu(lang.plain("Who was ready?"), custom_id, tuple(entries), picks=None)


def earner_menu(pad: Pad, custom_id: str, lang: Localizer) -> Menu:
    entries = _by_player(pad, Text("{name}"), "earner", lang)
    return Menu(lang.plain("Who earned it?"), custom_id, tuple(entries), picks=None)


def reason_menu(question: Text, reasons: Mapping[str, Text], custom_id: str, lang: Localizer) -> Menu:
    entries = [Entry(lang.plain(reason), key) for key, reason in reasons.items()]
    return Menu(lang.plain(question), custom_id, tuple(entries))


def value_form(custom_id: str, lang: Localizer) -> Form:
    return Form(
        lang.plain("What was it worth?"),
        custom_id,
        (
            Field(
                lang.plain("Its value, points, patterns or tiles"),
                300,
                hint=lang.plain(
                    "Points are as said aloud, such as 3900 or 2000/4000, before any honba or deposits."
                ),
            ),
        ),
    )


def payment_form(pad: Pad, custom_id: str, lang: Localizer) -> Form:
    fields = [
        Field(lang.plain("{name}", name=_name(pad, player)), 12, required=False)
        for player in range(len(pad.sitters))
    ]
    return Form(lang.plain("Each player's gain, or −loss"), custom_id, tuple(fields))
