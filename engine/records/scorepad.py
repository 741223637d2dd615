"""A match with real tiles, followed from what the players say happened. The rule set's hand judges it all."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from engine.play.deal import Conclusion, Deal, Position
from engine.play.events import Paid, Won
from engine.play.hand import Hand, Over
from engine.rule_set import RuleSet
from engine.rules import rule_set, score
from engine.scoring import Score
from engine.text import Refusal, Text
from engine.tiles import SEAT_LETTERS, Seat
from engine.written.payments import Points, said_in_points, value_that_pays
from engine.written.reading import read_text
from engine.written.stated import MOST

LEAST_LIMIT = 1000  # on gains and losses, as games that count in small numbers are often played at length
MOST_LEFT_OVER = 9  # deposits; ten would hide a slip of one digit

House = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Note:
    """One entry on the pad. It names players, not seats. `end` closes a hand that played on after a win."""

    kind: Literal["win", "draw", "abort", "end", "false-win", "deposit", "payment"]
    player: int = 0
    giver: int | None = None  # None for a self-draw
    liable: int | None = None  # who is liable for the win
    text: str = ""  # a win's value, patterns or tiles; or the key of a reason
    numbers: tuple[int, ...] = ()  # a payment's changes by player, or the players who were ready at a draw
    shared: bool = False  # a further win in the latest hand
    earners: tuple[int, ...] = ()  # the players who earned a draw's bonus


@dataclass(frozen=True)
class Tally:
    position: Position  # of the hand that is to be entered
    after: Position  # were the match to stop here
    hands: Sequence[Hand] = ()  # the last may have had payments, and not have ended
    entries: int = 0  # how many are counted
    plays_on: bool = False  # the last hand has a winner, and is not over
    takes_winner: bool = False  # the last hand can have another
    refusal: Text | None = None  # why the next entry is not counted, nor any after it

    @property
    def scores(self) -> tuple[int, ...]:
        return self.after.scores

    @property
    def fined(self) -> list[int]:
        return [hand.position.seating[hand.fined] for hand in self.hands if hand.fined is not None]

    def conclusion(self, rules: RuleSet) -> Conclusion:
        final = rules.conclude(self.after)
        return final._replace(
            points=[final.points[p] - rules.fine * self.fined.count(p) for p in rules.seats]
        )


def tally(rules: RuleSet, notes: Sequence[Note]) -> Tally:
    """Raises Refusal if a note cannot be so."""
    return deque(_tallies(rules, notes), maxlen=1)[0]


def tally_until_refused(rules: RuleSet, notes: Sequence[Note]) -> Tally:
    """A stored note may be one that only older rules took."""
    tallies: list[Tally] = []
    try:
        tallies.extend(_tallies(rules, notes))
    except Refusal as refusal:  # which may have left its mark on the last hand
        return replace(tally(rules, notes[: tallies[-1].entries]), refusal=refusal.reason)
    return tallies[-1]


def tally_finals(rules: RuleSet, scores: Sequence[int]) -> Tally:
    """For a match of which only the end is known. What its scores lack is still on the table."""
    start = rules.first_position()
    missing = sum(start.scores) - sum(scores)
    deposits = missing // rules.deposit if rules.deposit else 0
    end = replace(start, scores=tuple(scores), deposits=deposits)
    if missing != deposits * rules.deposit or not 0 <= deposits <= MOST_LEFT_OVER:
        why = Text(
            "those add up to {total}, and must add up to {wanted}",
            total=sum(scores),
            wanted=sum(start.scores),
        )
        return Tally(end, replace(end, deposits=0), refusal=why)
    return Tally(end, end, refusal=_excess(rules, scores))


def _tallies(rules: RuleSet, notes: Sequence[Note]) -> Iterator[Tally]:
    """Before any note, and after each."""
    yield (last := Tally(rules.first_position(), rules.first_position()))
    hands: list[Hand] = []
    entered: list[Note] = []  # in the latest hand
    is_over = True
    for count, note in enumerate(notes, 1):
        if note.shared and not last.takes_winner:
            if hands and hands[-1].winners and not hands[-1].several_winners:
                raise Refusal(Text("under these rules a hand has only one winner"))
            raise Refusal(Text("the last hand can have no further winner"))
        goes_on = note.shared or (last.plays_on and note.kind in ("payment", "end"))
        if is_over and not goes_on:
            hands, entered = [*hands, new_hand(rules, last.after)], []
        entered.append(note)
        if note.shared and hands[-1].wins_come_together:
            hands = [*hands[:-1], _with_wins_in_turn(rules, hands[-1].position, entered)]
        else:
            is_over = _apply(rules, hands[-1], note) or goes_on
        hand, after = hands[-1], rules.next_position(hands[-1])
        if why := _excess(rules, after.scores):
            raise Refusal(why)
        plays_on = hand.plays_on and note.kind != "end"
        takes_winner = plays_on or (note.kind == "win" and hand.several_winners and 0 < len(hand.winners) < 3)
        yield (
            last := Tally(after if is_over else hand.position, after, hands, count, plays_on, takes_winner)
        )


def new_hand(rules: RuleSet, position: Position) -> Hand:
    return rules.hand(Deal(position, rules.tile_set))


def punishes_false_wins(rules: RuleSet) -> bool:
    try:
        _apply(
            rules,
            new_hand(rules, rules.first_position()),
            Note("false-win", text=next(iter(rules.false_win_reasons), "")),
        )
    except Refusal:
        return False
    return True


def _with_wins_in_turn(rules: RuleSet, position: Position, notes: Sequence[Note]) -> Hand:
    """What each winner gets can depend on the others, whoever was entered first."""
    first = max(index for index, note in enumerate(notes) if not note.shared)
    wins, giver = notes[first:], notes[first].giver
    if giver is None or any(win.giver != giver for win in wins) or len({w.player for w in wins}) < len(wins):
        raise Refusal(Text("several winners are different players, who all win on the same discard"))
    hand, order = new_hand(rules, position), rules.seats_after(position.seat_of(giver))
    for note in notes[:first]:
        _apply(rules, hand, note)
    with suppress(Over):
        _record_wins(rules, hand, sorted(wins, key=lambda win: order.index(position.seat_of(win.player))))
    return hand


def _apply(rules: RuleSet, hand: Hand, note: Note) -> bool:
    """Whether it ends the hand."""
    seat_of = hand.position.seat_of
    with suppress(Over):
        match note.kind:
            case "deposit":
                hand.record_deposit(seat_of(note.player))
            case "payment":
                if sum(note.numbers):
                    raise Refusal(
                        Text("those add up to {total}, and must add up to 0", total=sum(note.numbers))
                    )
                hand.emit(Paid(tuple(note.numbers[hand.position.seating[seat]] for seat in rules.seats)))
            case "false-win":
                hand.record_false_win(seat_of(note.player), note.text)
            case "draw" if not note.earners or hand.draw_bonus:
                hand.record_draw(list(map(seat_of, note.numbers)), list(map(seat_of, note.earners)))
            case "abort" if note.text in hand.aborts:
                hand.record_abort(note.text)
            case "draw" | "abort":
                raise Refusal(Text("under these rules a hand cannot end that way"))
            case "win":
                _record_wins(rules, hand, [note])
                return True
        return False
    return True


def _record_wins(rules: RuleSet, hand: Hand, notes: Sequence[Note]) -> None:
    hand.record_winners([hand.position.seat_of(note.player) for note in notes])
    for note in notes:
        won = _won(rules, hand, note)
        hand.emit(won)
        hand.emit(Paid(won.score.payments))


def _won(rules: RuleSet, hand: Hand, note: Note) -> Won:
    seat_of = hand.position.seat_of
    seat = seat_of(note.player)
    known, liable = hand.recorded_words(seat), None if note.liable is None else seat_of(note.liable)
    if hand.liable_word and liable is not None:
        known[hand.liable_word], liable = liable, None
    how = "self-draw" if note.giver is None else f"discard from={SEAT_LETTERS[seat_of(note.giver)]}"
    words = [f"seat={SEAT_LETTERS[seat]} round={SEAT_LETTERS[hand.position.round]} {how}"]
    words += [word.spelt(word.show(value)) for word, value in known.items() if value != word.default]
    text = f"value={int(note.text)}" if note.text.strip().isdecimal() else note.text
    headline = None
    if points := said_in_points(rules, note.text):
        source = None if note.giver is None else seat_of(note.giver)
        text, headline = _value_that_pays(rules.id, tuple(rules.house.items()), seat, source, points)
    won = _scored(rules.id, tuple(rules.house.items()), f"{text} ; {' '.join(words)}")
    if isinstance(won, Text):
        raise Refusal(won)
    for word, value in known.items():
        if won.win[word] != value:
            raise Refusal(Text("the scorepad keeps count of {word} itself", word=word.name))
    if headline:  # several values pay alike, so none of them is known
        won = Won(won.win, replace(won.score, headline=headline))
    if liable is None:
        return won
    payments = rules.paid_to(seat, {liable: won.score.payments[seat]})
    return Won(won.win, replace(won.score, payments=payments, transfers=()))


@lru_cache(maxsize=2048)
def _value_that_pays(
    rules_id: str, house: House, seat: Seat, source: Seat | None, points: Points
) -> tuple[str, Text]:
    return value_that_pays(rule_set(rules_id, dict(house)), seat, source, points)


@lru_cache(maxsize=2048)
def _scored(rules_id: str, house: House, text: str) -> Won | Text:
    """The one slow step, remembered so that each tap need not take it again for every entry."""
    rules = rule_set(rules_id, dict(house))
    try:
        first = text.split()[0]
        is_value = first.isdecimal() and (written := read_text(rules, text)).skipped[:1] == [first]
        is_value = is_value and not (written.has_tiles or written.patterns or "value" in written.words)
        verdict = score(rules, f"value={text.strip()}" if is_value else text)  # 3 liable=W
    except Refusal as refusal:
        return refusal.reason
    if verdict.rules.house != rules.house:
        return Text("a game keeps the house rules that it began with")
    if not isinstance(verdict.outcome, Score):
        return Text("that is not a win: {why}", why=verdict.outcome)
    return Won(verdict.win, verdict.outcome)


def _excess(rules: RuleSet, scores: Sequence[int]) -> Text | None:
    swing = max(abs(now - start) for now, start in zip(scores, rules.first_position().scores, strict=True))
    if swing > LEAST_LIMIT and swing > (most := most_points(rules.id, tuple(rules.house.items()))):
        return Text("under these rules nobody gains or loses more than {most} in one game", most=f"{most:,}")
    return None


@lru_cache(maxsize=256)
def most_points(rules_id: str, house: House = ()) -> int:
    """The dearest win that the rule set shows or allows, in every hand of a full match."""
    rules, dearest = rule_set(rules_id, dict(house)), 0
    highest = [f"value={rules.most_value} seat=E self-draw"] if rules.most_value < MOST else []
    for text in (*rules.examples.values(), *highest):
        with suppress(Refusal):  # these house rules may leave it out
            if isinstance(outcome := score(rules, text).outcome, Score):
                dearest = max(dearest, *outcome.payments)
    return max(dearest * rules.seat_count * rules.match_rounds, LEAST_LIMIT)
