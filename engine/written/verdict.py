"""Scores what someone wrote, or asks them about the words that are in doubt."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from engine.notation import Doubt, Written
from engine.rule_set import RuleSet
from engine.scoring import Pattern, Score, Win, readings
from engine.shapes import distance, waits
from engine.text import Refusal, Text
from engine.tiles import EAST, KIND, RED_FIVES, SOUTH, Tile, in_order, write_tiles
from engine.written.judging import GENERAL_WORDS, TooVague, judge, not_part_of
from engine.written.reading import LOOSE_WORDS, Games, fitted, read_text

MOST_MEANINGS = 12  # that are tried, in one message


@dataclass(frozen=True)
class Verdict:
    rules: RuleSet  # with the line's own house rules
    written: Written
    win: Win
    outcome: Score | Text  # or why it is no win

    @property
    def has_tiles(self) -> bool:
        return bool(self.win.tiles or self.win.flowers)

    @property
    def distance(self) -> int:
        """Shanten; -1 if the hand is complete, or is one that needs no shape."""
        has_shape = self.has_tiles and self.rules.needs_shape(self.win)
        return distance(self.rules.shapes_for(self.win), self.win.counts) if has_shape else -1

    @property
    def waits(self) -> list[Tile]:
        """The tiles that would complete its shape, whether or not each would be allowed to win."""
        if self.win.tile is not None or self.distance != 0:
            return []
        held = Counter(KIND[tile] for tile in self.win.tiles)
        return [kind for kind in waits(self.rules.shapes_for(self.win), self.win.counts) if held[kind] < 4]


class Choice(NamedTuple):
    added: Written  # what the words in doubt are taken to say
    verdict: Verdict
    meanings: Sequence[str]  # the same as `added`, doubt by doubt


class Question(Refusal):
    """The tiles are fine, and only words are in doubt."""

    def __init__(self, reason: Text, choices: Sequence[Choice], games: Games = ()) -> None:
        super().__init__(reason)
        self.choices = choices
        self.games = games  # another rule set, which knows the words


def score_text(
    rules: RuleSet, text: str, others: Iterable[type[RuleSet]] = (), translate: Callable[[str], str] = str
) -> Verdict:
    """Raises Refusal for text that is no possible hand, and Question for text that may be several."""
    others = tuple(others)
    written = read_text(rules, text, others, translate)
    _check_game(rules, written, others)
    written = _with_missing_tile(rules, written)
    doubts = [*written.doubts, *_doubts_of_waits(written)]
    choices = _choices(rules, written, doubts)
    if more := _doubts_of_claims(choices[0].verdict) + _doubts_of_tile(choices[0].verdict):
        choices = _choices(rules, written, doubts := doubts + more)
    added, verdict, _ = choices[0]
    quoted = [
        doubt.text
        for doubt in doubts
        if doubt.is_open and verdict.distance < 0 and not _is_echo(doubt, written)
    ]
    if len(choices) > 1 or (
        (added.patterns or added.words) and all("" in doubt.meanings for doubt in doubts)
    ):
        meant = {meaning for choice in choices for meaning in choice.meanings}
        quoted += [doubt.text for doubt in doubts if meant & set(doubt.meanings)]
    if quoted:
        words = [text[:40] for text in dict.fromkeys(quoted)][:5]
        raise Question(
            Text('"{words}" may change the score, and I am not sure how it is meant', words=words), choices
        )
    return verdict


def score_written(rules: RuleSet, written: Written) -> Verdict:
    written = fitted(rules, written)
    rules, win, outcome = judge(rules, written)
    return Verdict(rules, written, win, outcome)


def score_if_possible(rules: RuleSet, written: Written) -> Verdict | None:
    with suppress(Refusal):
        return score_written(rules, written)
    return None


def unconfirmed(verdict: Verdict) -> list[Pattern]:
    """The patterns that were named beside a complete hand, and that its tiles do not make."""
    if not (verdict.has_tiles and verdict.written.patterns) or verdict.win.tile is None:
        return []
    scored = {line.key for line in verdict.outcome.lines} if isinstance(verdict.outcome, Score) else set()
    claimed = [p for p in verdict.rules.declared_patterns if p.key in set(verdict.written.patterns) - scored]
    played = {pattern.key: pattern for pattern in verdict.rules.patterns}
    return [
        p for p in claimed if p.key not in played or not _is_met(verdict.rules, played[p.key], verdict.win)
    ]


def _is_met(rules: RuleSet, pattern: Pattern, win: Win) -> bool:
    return any(map(pattern.condition.test, readings(win, rules.shapes_for(win))))


def _with_missing_tile(rules: RuleSet, written: Written) -> Written:
    """A tile among the talk is the hand's, if the hand has won and is whole only with that tile."""

    def is_whole(hand: Written) -> bool:
        verdict = score_if_possible(rules, hand)
        return verdict is not None and verdict.distance < 0

    strays = [doubt for doubt in written.doubts if doubt.tile is not None][:MOST_MEANINGS]
    if not (strays and (written.has_won or written.winning is not None)) or is_whole(written):
        return written
    wholes = {}
    for stray in strays:
        assert stray.tile is not None
        hand = written.plus(Written(winning=stray.tile) if written.winning is None else Written([stray.tile]))
        if is_whole(hand):
            wholes[stray.tile] = replace(
                hand,
                doubts=[doubt for doubt in written.doubts if doubt is not stray],
                skipped=[talk for talk in written.skipped if talk != stray.text],
            )
    return next(iter(wholes.values())) if len(wholes) == 1 else written


def _check_game(rules: RuleSet, written: Written, others: Games) -> None:
    """A word of another rule set may mean that the hand is of that game."""
    known = {*GENERAL_WORDS, *LOOSE_WORDS, *rules.known_names()}
    if not (foreign := [name for name in written.words if name not in known]):
        return
    if not (games := [each for each in others if each.known_names().issuperset(foreign)]):
        return
    able = [each for each in games if score_if_possible(each(), written)]
    choices = []
    with suppress(Refusal):
        kept = {name: value for name, value in written.words.items() if name not in foreign}
        choices = _choices(rules, replace(written, words=kept), written.doubts)
    quoted = written.quotes.get(foreign[0], foreign[0])
    raise Question(not_part_of(rules, quoted), choices, (*able, *games)[:1])


def _choices(rules: RuleSet, written: Written, doubts: Sequence[Doubt]) -> list[Choice]:
    """Each different answer that the doubts allow. The first leaves out whatever can be left out."""
    kinds = list(dict.fromkeys(doubt.meanings for doubt in doubts))
    least = [meanings[-1] for meanings in kinds]
    singly = [[*least[:at], each, *least[at + 1 :]] for at, kind in enumerate(kinds) for each in kind[:-1]]
    most = [meanings[0] for meanings in kinds]
    tries = list(dict.fromkeys(tuple(filter(None, each)) for each in (least, *singly, most)))
    if len(tries) > MOST_MEANINGS:
        raise Refusal(
            Text(
                'too much here is in doubt, such as "{words}"; write the hand by itself',
                words=doubts[0].text[:40],
            )
        )
    choices: dict[str, Choice] = {}
    refusals = []
    for meanings in tries:
        try:
            added = read_text(rules, " ; ".join(meanings)) if meanings else Written()
            verdict = score_written(rules, written.plus(added))
            choices.setdefault(
                str(verdict.win) + str(verdict.written.patterns), Choice(added, verdict, meanings)
            )
        except TooVague:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
    if not choices:
        raise refusals[0]
    first, *rest = choices.values()
    return [first, *(choice for choice in rest if _answer(choice.verdict) != _answer(first.verdict))]


def _answer(verdict: Verdict) -> object:
    outcome, win = verdict.outcome, verdict.win
    worth = (outcome.value, outcome.payments) if isinstance(outcome, Score) else None
    return in_order(win.tiles + win.flowers), worth


def _is_echo(doubt: Doubt, written: Written) -> bool:
    """The winning tile or a red five, spoken of again."""
    reds = [tile for tile in written.standing if tile in RED_FIVES]
    return doubt.tile is not None and doubt.tile in (written.winning, *reds)


def _doubts_of_waits(written: Written) -> list[Doubt]:
    """With all the tiles and several waits written, which of them won?"""
    held = [tile for tile in written.waits if tile in written.standing]
    if written.winning is not None or len(written.waits) < 2 or not written.has_won or not held:
        return []
    return [Doubt(write_tiles(written.waits), (*(f"win {write_tiles([tile])}" for tile in held), ""), False)]


def _doubts_of_tile(verdict: Verdict) -> list[Doubt]:
    """A hand that has won, and is one tile short, may name that tile in words that are not known."""
    written = verdict.written
    if not (written.has_won and written.unknown and verdict.waits):
        return []
    meanings = [f"win {write_tiles([tile])}" for tile in verdict.waits]
    return [Doubt(written.unknown, (*meanings[: MOST_MEANINGS // 2], ""), False)]


def _doubts_of_claims(verdict: Verdict) -> list[Doubt]:
    """A pattern that needs more than tiles tells of something that was not understood."""
    rules, doubts = verdict.rules, []
    for pattern in unconfirmed(verdict) if verdict.distance < 0 else ():
        example = score_written(type(rules)(), read_text(rules, rules.examples[pattern.key]))
        plain = replace(example.win, flowers=(), words={})
        bare = (replace(plain, seat=s, round=s, source=rules.seats_after(s)[0]) for s in (EAST, SOUTH))
        is_met = partial(_is_met, example.rules, pattern)
        if is_met(example.win) and not all(map(is_met, bare)):
            flags = " ".join(name for name, value in example.written.words.items() if not value)
            doubts.append(Doubt(verdict.written.quotes.get(pattern.key, pattern.key), (flags, ""), True))
    return doubts
