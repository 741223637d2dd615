"""The scorepad for a game with real tiles."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from discord import ButtonStyle

from cogs.sheets.dates import iso_day
from cogs.store.scorepads import Pad
from cogs.views.lists import menu
from cogs.views.localizer import Localizer, Markup
from cogs.views.scene import signed, total
from cogs.views.screen import Button, Field, Form, Menu, Part, Row, Screen, Tap, lines, screen
from cogs.views.standings import listed_name
from engine.play.events import Ended, Won
from engine.records.scorepad import Tally, new_hand, punishes_false_wins
from engine.text import Text
from engine.tiles import SEAT_NAMES

GUESTS_LOSE = Text("Guests lose points here, so a moderator confirms these scores.")


class Scorepad:
    """One pad's pages and questions. A control's id is for the pad as it is when that control is made."""

    def __init__(self, pad: Pad, pad_id: int, lang: Localizer) -> None:
        self.pad, self.id, self.lang, self.rules = pad, pad_id, lang, pad.rule_set
        self._players = range(len(pad.sitters))

    def _at(self, *action: object) -> str:
        return Tap.PAD.at(self.id, self.pad.version, *action)

    def _name(self, player: int) -> Text:
        return listed_name(self.pad.sitters[player].id, self.pad.sitters[player].name)

    # Pages

    def page(self, tally: Tally, step: Menu | None = None) -> Screen:
        if self.pad.namesakes:
            return self._ask_which()
        scores = self._scores(tally, in_play=self.pad.finished_by is None)
        return screen(scores, self._small_print(), *self._controls(tally, step))

    def recorded(self, tally: Tally, game_id: int) -> Screen:
        said = self.lang.say("Recorded as game {number}.", number=game_id)
        return screen(self._scores(tally), self._small_print(), said, self._dispute(Tap.DISPUTE.at(game_id)))

    def thrown_away(self, tally: Tally, name: str) -> Screen:
        said = self.lang.say("{name} threw this game away, and it was not recorded.", name=name)
        return screen(self._scores(tally), said)

    def _ask_which(self) -> Screen:
        player, lang = min(self.pad.namesakes), self.lang
        member = Markup(f"<@{self.pad.namesakes[player].id}>")
        return screen(
            lang.say("Is {name} the member {member}?", name=self.pad.sitters[player].name, member=member),
            (
                Button(lang.plain("Yes, that member"), self._at("namesake", "member"), ButtonStyle.primary),
                Button(lang.plain("No, a guest"), self._at("namesake", "guest")),
            ),
        )

    def _scores(self, tally: Tally, in_play: bool = False) -> str:
        rules, lang, position, rows = self.rules, self.lang, tally.position, []
        scores = tally.scores if in_play else tally.conclusion(rules).scores
        for player in self._players:
            change = tally.hands[-1].payments[tally.hands[-1].position.seat_of(player)] if tally.hands else 0
            row = lang.say("{name} **{score}**", name=self._name(player), score=total(scores[player]))
            seat = f"{lang.say(SEAT_NAMES[position.seat_of(player)])}: " if in_play else ""
            rows.append(f"- {seat}{row}" + (f" ({signed(change)})" if change and in_play else ""))
        deposits = tally.after.deposits
        facts = [Text("{wind} round", wind=SEAT_NAMES[position.round])] * rules.has_round_wind
        facts.append(Text("{name} deals", name=self._name(position.seating[0])))
        facts += [Text("streak {count}", count=position.streak)] * bool(position.streak)
        facts += [Text("deposits {count}", count=deposits)] * bool(deposits)
        remarks = self._last_hand(tally) if in_play and tally.hands else []
        if deposits and not in_play:
            left = total(deposits * rules.deposit)
            remarks.append(Text("-# First place has the {points} in deposits left over.", points=left))
        remarks += [
            Text("-# {name} loses {points} after uma for a foul.", name=self._name(each), points=total(fines))
            for each in self._players
            if (fines := rules.fine * tally.fined.count(each))
        ]
        return lines(
            "### " + lang.say("{rules} with real tiles", rules=rules.name),
            lang.say("{facts}", facts=facts) if in_play else None,
            *rows,
            *map(lang.say, remarks),
        )

    def _last_hand(self, tally: Tally) -> list[Text]:
        hand, remarks = tally.hands[-1], []
        for won in hand.happened(Won):
            name = self._name(hand.position.seating[won.win.seat])
            remarks.append(Text("-# Last hand: {name} won with {value}", name=name, value=won.score.headline))
        if hand.aborts:  # a third winner can turn two wins into an abort, which needs explaining
            remarks += [Text("-# {why}", why=ended.reason) for ended in hand.happened(Ended)]
        if self.rules.ends_match(hand, None):
            remarks.append(Text("**By these rules, the match ends here.**"))
        return remarks

    def _small_print(self) -> str | None:
        """What else those who confirm it must know."""
        facts = [Text("played on {day}", day=iso_day(self.pad.played_at))] if self.pad.played_at else []
        facts += [Text("results after uma")] * self.pad.are_results
        return "-# " + self.lang.say("{facts}", facts=facts) if facts else None

    def _controls(self, tally: Tally, step: Menu | None) -> list[Part | None]:
        pad, lang, at = self.pad, self.lang, self._at
        undo = Button(lang.plain("Undo"), at("undo"), disabled=not pad.notes)
        discard = Button(lang.plain("Throw away"), at("discard"))
        if tally.refusal and pad.finals:
            return [lang.sentence(tally.refusal), (discard,)]
        if tally.refusal:
            why = lang.say(
                "Entry {number} of {count} is refused: {why}. Undo back to it, and go on from there.",
                number=tally.entries + 1,
                count=len(pad.notes),
                why=tally.refusal,
            )
            return [why, (undo, discard)]
        if pad.finished_by:
            confirm = Button(lang.plain("Confirm"), at("confirm"), ButtonStyle.success)
            back = discard if pad.finals else Button(lang.plain("Back"), at("reopen"))
            return [lang.say(self._who_confirms(tally)), (confirm, *self._dispute(at("dispute")), back)]
        if step:
            return [step, (Button(lang.plain("Cancel"), at("show")),)]
        last = Button(lang.plain("Finish"), at("finish"), ButtonStyle.primary) if pad.notes else discard
        return [self._happenings(tally), (undo, last)]

    def _who_confirms(self, tally: Tally) -> Text:
        pad = self.pad
        if names := [self._name(each) for each in self._players if pad.sitters[each].id in pad.disputed_by]:
            return Text(
                "**Disputed** by {names}. Only a moderator who did not play can confirm.", names=names
            )
        if pad.takes_from_guests(tally.conclusion(self.rules).points):
            return GUESTS_LOSE
        return Text("Another player, or a moderator, confirms these scores.")

    def _dispute(self, custom_id: str) -> Row:
        return (Button(self.lang.plain("Dispute"), custom_id),) if self.pad.members else ()

    # Questions. Each one's answer comes back after its `action`.

    def menu(self, question: Text, answers: Mapping[str, Text], *action: object) -> Menu | None:
        return menu(question, self._at(*action), answers, self.lang)

    def _by_player(self, label: Text, prefix: str, but: int | None = None) -> dict[str, Text]:
        return {f"{prefix} {p}": Text(label.message, name=self._name(p)) for p in self._players if p != but}

    def _happenings(self, tally: Tally) -> Menu | None:
        hand = new_hand(self.rules, tally.position)
        answers = self._by_player(Text("{name} won"), "win") | {"draw 0": Text("Nobody won")}
        if len(hand.aborts) > 1:
            answers["abort 0"] = Text("Abortive draw…")
        else:
            answers |= {f"ended {key}": why for key, why in hand.aborts.items()}
        if hand.draw_bonus:
            answers["bonus 0"] = Text("{name}", name=f"{self.lang.plain(hand.draw_bonus)}…")
        if self.rules.deposit:
            answers |= self._by_player(Text("{name} put down a deposit"), "deposit")
        if tally.takes_winner:
            answers |= self._by_player(Text("{name} also won the last hand"), "shared")
        if tally.plays_on:
            answers["end 0"] = Text("The last hand is over")
        if punishes_false_wins(self.rules):
            answers |= self._by_player(Text("False win by {name}"), "false-win")
        return self.menu(Text("What happened?"), answers | {"payment 0": Text("Other payments…")}, "what")

    def how_menu(self, winner: int, *action: object) -> Menu | None:
        rules = self.rules
        answers = {"self 0": Text("Self-draw")} | self._by_player(Text("{name} discarded"), "giver", winner)
        answers |= self._by_player(Text("Self-draw, and {name} is liable"), "liable", winner)
        if new_hand(rules, rules.first_position()).liable_word:
            names = [self.lang.plain(self._name(each))[:36] for each in rules.seats]  # two to a label
            for giver, liable in permutations(sorted(rules.seats_after(winner)), 2):
                both = Text("{giver} discarded, and {name} is liable", giver=names[giver], name=names[liable])
                answers[f"giver {giver} {liable}"] = both
        return self.menu(Text("How did {name} win?", name=self._name(winner)), answers, *action)

    def ready_menu(self, *action: object) -> Menu | None:
        answers = self._by_player(Text("{name}"), "ready") | {"nobody 0": Text("Nobody")}
        return menu(Text("Who was ready?"), self._at(*action), answers, self.lang, picks=None)

    def earner_menu(self, action: str) -> Menu | None:
        answers = self._by_player(Text("{name}"), "earner")
        return menu(Text("Who earned it?"), self._at(action), answers, self.lang, picks=None)

    def value_form(self, *action: object) -> Form:
        hint = Text("Points are as said aloud, such as 3900 or 2000/4000, before any honba or deposits.")
        field = Field(
            self.lang.plain("Its value, points, patterns or tiles"), 300, hint=self.lang.plain(hint)
        )
        return Form(self.lang.plain("What was it worth?"), self._at(*action), (field,))

    def payment_form(self, action: str) -> Form:
        fields = [Field(self.lang.plain(self._name(player)), 12, required=False) for player in self._players]
        return Form(self.lang.plain("Each player's gain, or −loss"), self._at(action), tuple(fields))


def summons(members: Sequence[int], lang: Localizer) -> Screen:
    """Tells those who are named that scores have been put down for them."""
    who = Markup(" ".join(f"<@{user_id}>" for user_id in members))
    said = Text(
        "{mentions}: check your scores on the scorepad. If they are wrong, tap **Dispute**.", mentions=who
    )
    return screen(lang.say(said), pings=tuple(members))
