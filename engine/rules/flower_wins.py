"""What Taiwanese and Singaporean share: a win by eight flowers or by seven, and on a flower's replacement."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from engine.notation import Word, Words, flag
from engine.play.actions import PASS, WIN, Flow, Offer
from engine.play.hand import Hand
from engine.rule_set import RuleSet
from engine.scoring import Condition, Score, Stated, Win
from engine.scoring.words import STREAK
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, Seat, Tile, in_order

FLOWER_WIN = flag(
    "flower-win",
    Text("The win is by eight flowers, or by seven and the one that its giver has. Write only those."),
)
AFTER_FLOWER = flag("after-flower", Text("With self-draw: the replacement for a tile that was set aside."))
FLOWER_QUESTION = Text("Win with your flowers now, or pass and play on?")

# No reading shows these: the scorer awards them.
ALL_EIGHT = Condition(lambda hand: False, Text("All eight flowers, whatever the hand holds"))
SEVEN_ROB_ONE = Condition(lambda hand: False, Text("Seven flowers, when another player has the eighth"))


def count_flowers(aside: Sequence[Tile]) -> int:
    return sum(tile in FLOWERS for tile in aside)


def in_tai(tai: int, total: int) -> Text:
    return Text("{tai} tai (the limit)", tai=tai) if total > tai else Text("{tai} tai", tai=tai)


def too_few(tai: int, least: int) -> Text:
    return Text("{tai} tai; this table needs {least}", tai=tai, least=least)


class FlowerWinRules(RuleSet):
    most_value = 99
    lasting_words: ClassVar[Sequence[Word[Any]]] = (STREAK,)  # those that still matter in a flower win

    def needs_shape(self, win: Win) -> bool:
        return not win[FLOWER_WIN]

    def impossibility(self, win: Win) -> Text | None:
        if win[AFTER_FLOWER] and not (win.self_draw and (win.flowers or not win.tiles)):
            return Text("after-flower needs self-draw, and the flower written with the hand")
        return None

    def score(self, win: Win) -> Score | Text:
        if not win[FLOWER_WIN]:
            return super().score(win)
        if (count := count_flowers(win.flowers)) < 7:
            return Text("a flower win needs seven flowers, not {count}", count=count)
        return self._flower_win(win, ALL_EIGHT if count == 8 else SEVEN_ROB_ONE)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        for pattern, _ in stated.patterns:
            if pattern.condition in (ALL_EIGHT, SEVEN_ROB_ONE):
                return self._flower_win(win, pattern.condition)
        if win[FLOWER_WIN]:
            raise Refusal(Text("a flower win has no other patterns; write its flowers, or its name"))
        return super().score_named(win, stated)

    def _flower_win(self, win: Win, how: Condition) -> Score | Text:
        if how is SEVEN_ROB_ONE and win.self_draw:
            return Text("seven flowers win only when another player has the eighth")
        [pattern] = (each for each in self.patterns if each.condition is how)
        words = {word: win[word] for word in self.lasting_words} | {FLOWER_WIN: True}
        win = replace(win, source=None if how is ALL_EIGHT else win.source, words=words)
        return self.score_lines(win, [pattern.line])


class FlowerWinHand(Hand):
    robs_earlier_flower: ClassVar[bool]  # seven may rob an eighth that was already set aside
    replaced_flower = False  # the latest draw was for one

    def take(self, seat: Seat, tile: Tile) -> None:
        self.replaced_flower = False
        super().take(seat, tile)

    def replace_flower(self, seat: Seat, flower: Tile) -> Flow[None]:
        yield from super().replace_flower(seat, flower)
        self.replaced_flower = True

    def after_flower(self, seat: Seat) -> Flow[None]:
        counts = [count_flowers(each.flowers) for each in self.seats]
        if self.seats[seat].flowers[-1] not in FLOWERS or sum(counts) < 8 or max(counts) < 7:
            return
        holder, robbed = counts.index(max(counts)), counts.index(1) if 1 in counts else None
        may_win = robbed in (None, seat) or self.robs_earlier_flower
        if may_win and (yield from self.ask(holder, [WIN, PASS], FLOWER_QUESTION)) == WIN:
            win = self.win_for(holder, None)
            # In the deal, a flower that is still to be set aside is no part of the hand.
            held = in_order(tile for tile in win.standing if tile not in self.rules.flower_kinds)
            words = {**self.lasting_circumstances(holder), FLOWER_WIN: True}
            self.win([replace(win, held=held, tile=None, source=robbed, words=words)])

    def lasting_circumstances(self, seat: Seat) -> Words:
        """What is true of any win by the seat, even one by flowers."""
        return {STREAK: self.position.streak}

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        replaced = self.replaced_flower and not offer and bool(self.seats[seat].flowers)
        return (
            super().circumstances(seat, offer) | self.lasting_circumstances(seat) | {AFTER_FLOWER: replaced}
        )
