"""What every part of a riichi hand shares: what is remembered of each seat, and how it can end drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NoReturn

from engine.notation import Word
from engine.play.actions import Action, Answers, Flow
from engine.play.deal import Deal
from engine.play.hand import Hand
from engine.rules.riichi.qualifying import plainly_won
from engine.rules.riichi.scoring import RiichiScoring
from engine.scoring import Score
from engine.scoring.words import STREAK
from engine.text import Text
from engine.tiles import SEATS, Meld, Seat, Tile


class Draw(Enum):
    EXHAUSTIVE = Text("Nobody won: the wall ran out.")
    NAGASHI = Text("Nagashi mangan: only 1s, 9s and honours discarded, and none called.")
    NINE_TERMINALS = Text("The hand is aborted: nine terminals and honours.")
    FOUR_WINDS = Text("The hand is aborted: four of one wind were discarded first.")
    FOUR_RIICHI = Text("The hand is aborted: all four declared riichi.")
    FOUR_KANS = Text("The hand is aborted: four kans.")
    FIFTH_KAN = Text("The hand is aborted: a fifth kan.")
    THREE_RONS = Text("The hand is aborted: three players won on one tile.")
    FOUL = Text("The hand is dealt again after a foul (chombo).")


@dataclass
class Status:
    """What the rules remember of one seat."""

    waits: list[Tile] = field(default_factory=list)
    riichi: Word[bool] | None = None
    ippatsu: bool = False
    passed_a_wait: bool = False
    barred: set[Tile] = field(default_factory=set)  # kuikae: not to be discarded after this call


class RiichiState(Hand):
    rules: RiichiScoring

    def __init__(self, rules: RiichiScoring, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_ron != "first"
        self.statuses = [Status() for _ in SEATS]
        self.kans: list[tuple[Seat, Meld]] = []  # those that were not robbed, in order
        self.choices: list[Action] = []  # the answers to `choose`, in order
        self.drawn_by: Draw | None = None

    def call_made(self) -> bool:
        return any(seat.melds for seat in self.seats)

    def is_closed(self, seat: Seat) -> bool:
        return all(meld.concealed for meld in self.seats[seat].melds)

    def plain_outcome(self, seat: Seat, kind: Tile, honba: int) -> Score | Text:
        """What a seat that is between turns would score on a discard, with no luck."""
        win = plainly_won(self.win_for(seat, None), kind)
        return self.rules.score(replace(win, words={**win.words, STREAK: honba}))

    def choose(
        self, legal: Mapping[Seat, Sequence[Action]], stage: Text, question: Text, secret: bool = False
    ) -> Flow[Answers]:
        """A decision that only a house rule calls for."""
        answers = yield from self.ask_together(legal, stage, question, secret)
        self.choices += [answers[seat] for seat in legal]
        return answers

    def end_drawn(self, how: Draw) -> NoReturn:
        self.drawn_by = how
        self.end(how.value)
