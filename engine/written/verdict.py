"""Scores a line of notation, after checking that such a hand can exist under the rules."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from engine.notation import Word, Written, names_tiles, read_hand
from engine.notation.tokens import fold
from engine.notation.vocabulary import VOCABULARY
from engine.notation.words import read_seat
from engine.options import unknown_word
from engine.scoring.conditions import last_discard
from engine.scoring.conditions.flowers import SERIES, full_series
from engine.scoring.scorer import Score, Scorer
from engine.scoring.win import Win
from engine.scoring.words import AFTER_KAN, FROM, ROBBED_KAN, ROUND, SEAT, SELF_DRAW
from engine.shapes import distance, waits
from engine.text import Refusal, Text
from engine.tiles import CODES, EAST, FLOWERS, KIND, SOUTH, Seat, Tile, Tiles
from engine.written.stated import STATED_WORDS, pattern_names, read_stated

# Words that only say that a default is meant, so that it need not be assumed.
BY_DISCARD, NON_DEALER, NO_FLOWERS = "discard", "non-dealer", "no-flowers"
SEA_MOON = "sea-moon"  # 海底撈月: the last draw in most games, and the last discard in some
FLOWER_COUNT = "flower-count"


@dataclass(frozen=True)
class Verdict:
    rules: Scorer  # with the line's own house rules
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


def score_text(
    rules: Scorer, text: str, others: Iterable[type[Scorer]] = (), translate: Callable[[str], str] = str
) -> Verdict:
    """Raises Refusal for text that is no possible hand. A pattern may go by its name in `others` too."""
    return score_written(rules, read_text(rules, text, others, translate))


def read_text(
    rules: Scorer, text: str, others: Iterable[type[Scorer]] = (), translate: Callable[[str], str] = str
) -> Written:
    names = {pattern.name.render(translate): pattern.key for pattern in rules.declared_patterns}
    names |= pattern_names(type(rules), tuple(others))
    if names_tiles(text, tuple(names)):
        return read_hand(text)
    written = read_hand(text, tuple(names))
    # A name that is also a word, such as self-draw, counts once; and beside a value it is only the word.
    also_words = [name for name in written.patterns if read_hand(name, tuple(names)).words]
    written.patterns = [names[name] for name in written.patterns]
    for key in dict.fromkeys(names[name] for name in also_words):
        written.patterns = [each for each in written.patterns if each != key]
        written.patterns += [] if written.words.keys() & {"value", "worth"} else [key]
    return written


def score_written(rules: Scorer, written: Written) -> Verdict:
    said = dict(written.words)
    has_tiles = bool(written.standing or written.melds or written.winning is not None)
    claims = {name: said.pop(name) for name in list(said) if name in STATED_WORDS and not has_tiles}
    if said.pop(SEA_MOON, None) is not None:
        is_discard = any(
            fold(p.key) == "海底捞月" and p.condition is last_discard for p in rules.declared_patterns
        )
        said[BY_DISCARD if is_discard else SELF_DRAW.name] = ""
    _check_defaults(said, written)
    flower_count = said.pop(FLOWER_COUNT, "0")
    known = {word.name: word for word in rules.words}
    for name in said:
        if name not in known and name not in rules.options():
            raise Refusal(_unknown(rules, name, [*known, *rules.options()]))
    rules = rules.with_house({name: value for name, value in said.items() if name not in known})
    words = {known[name]: known[name].read(value) for name, value in said.items() if name in known}
    for word, value in words.items():
        if word.parse is read_seat and word is not ROUND and value not in rules.seats:
            raise Refusal(Text("with three players there is no North seat"))
    win = _make_win(rules, written, words)
    if win.source == win.seat and SEAT.name not in said:
        raise Refusal(Text("the tile came from South, so say which seat won it, such as: west seat"))
    if win.source == win.seat:
        raise Refusal(Text("from names the winner's own seat; write self-draw for a tile that was drawn"))
    if win[ROBBED_KAN] and win.self_draw:
        raise Refusal(Text("robbed-kong and self-draw cannot both be true"))
    if claims or written.patterns:
        if has_tiles:
            raise Refusal(
                Text("give either the tiles or the patterns, as the patterns follow from the tiles")
            )
        claims |= {FLOWER_COUNT: flower_count} if flower_count != "0" else {}
        return Verdict(
            rules, written, win, rules.score_stated(win, read_stated(rules, written.patterns, claims))
        )
    win = _with_counted_flowers(rules, win, flower_count)
    _check_tiles(rules, win)
    if win[AFTER_KAN] and win.self_draw and not rules.has_replaced(win):
        raise Refusal(Text("after-kong with self-draw needs a kan in the hand, such as [1111m]"))
    if impossible := rules.impossibility(win):
        raise Refusal(impossible)
    return Verdict(rules, written, win, rules.score(win))


def _check_defaults(said: dict[str, str], written: Written) -> None:
    contradictions = {
        BY_DISCARD: SELF_DRAW.name in said,
        NON_DEALER: SEAT.name in said and SEAT.read(said[SEAT.name]) == EAST,
        NO_FLOWERS: any(tile in FLOWERS for tile in written.standing),
    }
    for word, contradicted in contradictions.items():
        if said.pop(word, None) is not None and contradicted:
            raise Refusal(Text('"{word}" contradicts the rest of the hand', word=word))


def _unknown(rules: Scorer, name: str, known: list[str]) -> Text:
    if name.endswith("-count"):
        return Text("with the tiles written, name the indicators and not a number, as in dora=3m")
    if name in STATED_WORDS:
        return Text("give either the tiles or the value, as the value follows from the tiles")
    if name in VOCABULARY:
        return Text('"{word}" is not part of the {rules} rules', word=name, rules=rules.name)
    return unknown_word(name, [*known, *VOCABULARY])


def _with_counted_flowers(rules: Scorer, win: Win, text: str) -> Win:
    """`2 flowers` will do wherever it makes no difference which they are."""
    if text not in list("012345678"):
        raise Refusal(Text("a hand has 0 to 8 flowers, not {count}", count=text))
    if text == "0" or int(text) == len(win.flowers):
        return win
    if win.flowers:
        raise Refusal(
            Text("{count} flowers are counted, but {named} are named", count=text, named=len(win.flowers))
        )
    choices = [replace(win, flowers=some) for some in unlike_flowers(int(text), win.seat)]
    _check_tiles(rules, choices[0])
    if (
        len({outcome.value if isinstance(outcome, Score) else None for outcome in map(rules.score, choices)})
        > 1
    ):
        raise Refusal(Text("it matters here which flowers they are, so name them, as in 15f or spring plum"))
    return choices[0]


def unlike_flowers(count: int, seat: Seat) -> list[Tiles]:
    """One choice of each sort. Patterns tell them apart only by own flowers and full series."""
    sorts: dict[tuple[int, int], Tiles] = {}
    for some in combinations(FLOWERS, count):
        sorts.setdefault((sum(series[seat] in some for series in SERIES), full_series(some)), some)
    return list(sorts.values())


def _make_win(rules: Scorer, written: Written, words: dict[Word[Any], Any]) -> Win:
    held = [tile for tile in written.standing if tile not in rules.flower_kinds]
    flowers = [tile for tile in written.standing if tile in rules.flower_kinds]
    tile = written.winning
    if tile is not None and tile in rules.flower_kinds:
        raise Refusal(Text("{code} is a flower, and cannot be the winning tile", code=CODES[tile]))
    if written.may_repeat and tile in held and len(held) + 3 * len(written.melds) > rules.hand_size:
        held.remove(tile)
    if tile is None and len(held) + 3 * len(written.melds) > rules.hand_size and held:
        tile = held.pop()
    seat, round_wind = words.pop(SEAT, SOUTH), words.pop(ROUND, EAST)
    source = words.pop(FROM, rules.usual_source(seat, words))
    if words.pop(SELF_DRAW, False):
        source = None
    return Win(tuple(held), tile, tuple(written.melds), tuple(flowers), seat, round_wind, source, words)


def _check_tiles(rules: Scorer, win: Win) -> None:
    tiles, tile_set = (*win.tiles, *win.flowers), rules.tile_set
    for tile in tiles:
        if tile in FLOWERS and tile not in tile_set:
            raise Refusal(Text("{code} is a flower, and these rules have none", code=CODES[tile]))
        if tile not in tile_set:
            raise Refusal(Text("these rules are played without {code}", code=CODES[tile]))
    # A plain five may stand for the red one, since people often leave the colour unsaid.
    for tile, copies in (Counter(tiles) | Counter(KIND[tile] for tile in tiles)).items():
        if copies > (most := 4 if tile < 34 else tile_set.count(tile)):
            raise Refusal(
                Text(
                    "{copies} copies of {code}; the set has {most}",
                    copies=copies,
                    code=CODES[tile],
                    most=most,
                )
            )
    if win[ROBBED_KAN] and win.tile is not None and [KIND[tile] for tile in tiles].count(KIND[win.tile]) > 1:
        reason = Text(
            "a robbed kan has all four {code}, so the hand can hold no other; mark the winning tile with +",
            code=CODES[KIND[win.tile]],
        )
        raise Refusal(reason)
    size = len(win.standing) + 3 * len(win.melds)
    too_few = len(win.held) + 3 * len(win.melds) < rules.hand_size and rules.needs_shape(win)
    if size > rules.hand_size + 1 or too_few:
        reason = Text(
            "{size} tiles; a winning hand has {wanted}, counting a kan as three and no flowers",
            size=size,
            wanted=rules.hand_size + 1,
        )
        raise Refusal(reason)
