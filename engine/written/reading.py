"""Reads a message for one rule set: in that game's own words, and fitted to a hand of its size."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from engine.notation import Dialect, Written, read_hand
from engine.notation.groups import REDS
from engine.notation.vocabulary import LEXICON, VOCABULARY, Lexicon, Meaning, Role, fold, own_spellings
from engine.rule_set import RuleSet
from engine.scoring import Win
from engine.scoring.conditions import last_discard
from engine.scoring.words import BY_DISCARD, FLOWER_COUNT, FROM, NO_FLOWERS, SEAT, SELF_DRAW
from engine.text import Refusal, Text
from engine.tiles import ANIMALS, FLOWERS, RED_FIVES, SOUTH, Seat
from engine.written.judging import HOW_WON, WHICH_FLOWERS, TooVague, contradicted, not_part_of
from engine.written.stated import pattern_names

LOOSE_WORDS = (
    "sea",
    "sea-moon",
    "minimum",
    "open",
    "closed",
    "red-count",
    "own-flowers",
    "three-seats",
    "animal-count",
    "dealers-discard",
)  # see `fitted`
Games = tuple[type[RuleSet], ...]


@lru_cache(maxsize=128)
def _dialect(rules: type[RuleSet], others: Games, translate: Callable[[str], str]) -> Dialect:
    # The game's own names come last, as one game's 海底撈月 is another's 河底撈魚.
    names = [(name, "") for each in others for name in pattern_names(each, ())]
    names += [(pattern.name.render(translate), pattern.key) for pattern in rules.declared_patterns]
    names += [*pattern_names(rules, others).items(), *pattern_names(rules, ()).items()]
    # Another game's word is known for what it is, unless it could be plain English.
    words = {
        word.name for each in (rules, *others) for word in each.words if each is rules or "-" in word.name
    }
    lexicon = Lexicon({fold(name): Meaning(Role.PATTERN, key) for name, key in names})
    own = own_spellings(rules.known_names())
    return Dialect(frozenset(words), lexicon, Lexicon(VOCABULARY | own) if own else LEXICON, rules.hand_size)


def read_text(
    rules: RuleSet, text: str, others: Games = (), translate: Callable[[str], str] = str
) -> Written:
    """A pattern may go by its name in `others` too."""
    written = read_hand(text, _dialect(type(rules), others, translate))
    known = rules.known_names()
    for name in [name for name in written.words if name not in known]:  # honba=1
        role, meant = VOCABULARY.get(name, Meaning(Role.UNKNOWN))
        if role is Role.COUNT and meant in known - {name} and written.words[name].isdecimal():
            written.say(f"{meant}={written.words.pop(name)}")
    return written


def fitted(rules: RuleSet, written: Written) -> Written:
    """With what people say loosely put in the rule set's own terms."""
    written = replace(written, standing=list(written.standing), words=dict(written.words))
    _fit_the_sea(rules, written)
    _fit_dealers_discard(written)
    _fit_minimum(rules, written)
    _fit_seats(rules, written)
    _fit_tiles(rules, written)
    _fit_openness(rules, written)
    _fit_red_fives(written)
    _fit_own_flowers(written)
    _fit_animals(written)
    _fit_flowers_to_names(rules, written)
    if not written.has_tiles and written.words.keys() & {"value", "worth"}:
        # A name that is also a word, such as self-draw, is only the word beside a value.
        written.patterns = written.patterns if set(written.patterns) - written.also_words else []
    return written


def _fit_the_sea(rules: RuleSet, written: Written) -> None:
    """海底撈月 is the last draw in most games, and the last discard in some."""
    words = written.words
    is_named, is_short = (words.pop(name, None) is not None for name in ("sea-moon", "sea"))
    if is_named or (is_short and not words.keys() & HOW_WON):
        is_discard = any(
            fold(p.key) == "海底捞月" and p.condition is last_discard for p in rules.declared_patterns
        )
        words[BY_DISCARD if is_discard else SELF_DRAW.name] = ""


def _fit_dealers_discard(written: Written) -> None:
    """地胡 may be the dealer's first discard or the winner's first draw."""
    if written.words.pop("dealers-discard", None) is not None and SELF_DRAW.name not in written.words:
        written.words.setdefault(FROM.name, "e")


def _fit_minimum(rules: RuleSet, written: Written) -> None:
    if (least := written.words.pop("minimum", None)) is not None:
        name = next((name for name in rules.options() if name.startswith("min-")), "minimum")
        written.say(f"{name}={least}")


def _fit_seats(rules: RuleSet, written: Written) -> None:
    if written.words.pop("three-seats", None) is None or rules.seat_count == 3:
        return
    if "players" not in rules.options():
        raise Refusal(not_part_of(rules, written.quotes.get("three-seats")))
    written.words.setdefault("players", "3")


def _fit_tiles(rules: RuleSet, written: Written) -> None:
    """People name a called set, or the tile that they waited on, whether or not they have listed it."""

    def missing() -> int:
        held = [tile for tile in written.standing if tile not in rules.flower_kinds]
        return rules.hand_size - len(held) - 3 * len(written.melds)

    for meld in written.melds:
        if missing() < -2 and not Counter(meld.tiles) - Counter(written.standing):
            for tile in meld.tiles:
                written.standing.remove(tile)
    if written.waits and missing() == len(written.waits):
        written.standing += written.waits
    if len(written.waits) == 1 and written.winning is None and (written.has_won or missing() < 0):
        written.win_on(written.waits[0], may_repeat=True)


def _fit_openness(rules: RuleSet, written: Written) -> None:
    words, is_called = written.words, not all(meld.concealed for meld in written.melds)
    if words.pop("closed", None) is not None and (is_called or "open" in words):
        raise contradicted(written.quotes.get("closed", "closed"))
    if "open" in words and written.has_tiles and not is_called:
        raise Refusal(Text("an open hand has a called set, written like (123m)"))
    if written.has_tiles or "open" not in [word.name for word in rules.words]:
        words.pop("open", None)


def _fit_red_fives(written: Written) -> None:
    """`aka 1` will do if there is no doubt which five is red."""
    if (count := written.words.pop("red-count", None)) is None:
        return
    laid = [tile for meld in written.melds for tile in meld.tiles]
    tiles = {*written.standing, *laid, written.winning}
    plain = [five for five, red in REDS.items() if five in tiles and red not in tiles]
    unmarked = int(count) - len(tiles & set(RED_FIVES)) if count.isdecimal() else -1
    if unmarked and (unmarked != len(plain) or not set(plain) <= {*written.standing, written.winning}):
        raise TooVague(Text("say which fives are red, as in 406m or red 5m"))
    for five in plain if unmarked else ():
        if five in written.standing:
            written.standing[written.standing.index(five)] = REDS[five]
        else:
            written.winning = REDS[five]


def _fit_own_flowers(written: Written) -> None:
    """一隻正花: the season of the winner's seat, and then the plant."""
    words = written.words
    if (own := words.pop("own-flowers", None)) is None or set(written.standing) & set(FLOWERS):
        return
    count, seat = words.pop(FLOWER_COUNT, own), _seat(written)
    if own not in list("012") or count not in list("0123") or count < own or NO_FLOWERS in words:
        raise TooVague(WHICH_FLOWERS)
    mine = FLOWERS[seat::4]
    written.standing += [*mine[: int(own)], *[f for f in FLOWERS if f not in mine][: int(count) - int(own)]]


def _fit_animals(written: Written) -> None:
    """`2 animals`: they score alike, so any will do. No bite is supposed."""
    if (count := written.words.pop("animal-count", None)) is None:
        return
    named = [tile for tile in written.standing if tile in ANIMALS]
    if count not in list("01234") or len(named) > int(count):
        raise contradicted(written.quotes.get("animal-count", count))
    others = [tile for tile in (*ANIMALS[::2], *ANIMALS[1::2]) if tile not in named]
    others.sort(key=lambda tile: ANIMALS[ANIMALS.index(tile) ^ 1] in named)
    written.standing[:0] = others[: int(count) - len(named)]


def _fit_flowers_to_names(rules: RuleSet, written: Written) -> None:
    """`ping hu cat` has no hand, so its animal is one more pattern."""
    aside = tuple(written.standing)
    if written.melds or written.winning is not None or not set(aside) <= set(rules.flower_kinds):
        return
    if rules.naming.by_flowers and written.patterns and aside and len(set(aside)) == len(aside):
        win = Win((), None, flowers=aside, seat=_seat(written))
        written.standing = []
        written.patterns = rules.naming.with_flowers(written.patterns, rules.patterns, win)


def _seat(written: Written) -> Seat:
    return SEAT.read(written.words[SEAT.name]) or 0 if SEAT.name in written.words else SOUTH
