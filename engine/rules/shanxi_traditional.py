"""Traditional Shanxi mahjong (山西麻将): declared ready hands, and tile points."""

import re
from collections.abc import Iterable, Iterator, Sequence

from engine.notation import Word, Words, flag, read_tiles
from engine.notation.words import read_seat
from engine.options import Number, Switch
from engine.play.actions import DISCARD, KAN, WIN, Action, Answers, Flow, Offer, Verb
from engine.play.deal import Wall
from engine.play.events import Discarded, Marked
from engine.play.hand import Hand, Turn
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules import suited_examples as suited
from engine.scoring import (
    Line,
    Pattern,
    Payments,
    Reading,
    Score,
    Stated,
    Win,
    added_up,
    conditions,
    in_points,
    means,
    sum_of,
)
from engine.scoring.naming import Naming
from engine.scoring.words import COMMON_WORDS, ROBBED_KAN
from engine.shapes import STANDARD, THIRTEEN_ORPHANS, Counts, SevenPairs, distance, waits
from engine.strategy.plan import Plan
from engine.strategy.tactics import Prize, Tactics, Threat
from engine.text import Refusal, Text
from engine.tiles import (
    CODES,
    EAST,
    KINDS,
    SEAT_LETTERS,
    SEAT_NAMES,
    SUITED,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    rank_of,
)

# Notation

Kans = tuple[tuple[Seat, Tile], ...]

_KAN = r"([eswn])([1-9][mps]|[1-7]z),?"


def _read_kans(text: str) -> Kans:
    if not re.fullmatch(f"(?:{_KAN})+", text):
        raise ValueError(text)
    return tuple((read_seat(seat), read_tiles(code)[0]) for seat, code in re.findall(_KAN, text))


def _write_kans(kans: Kans) -> str:
    return ",".join(SEAT_LETTERS[seat] + CODES[kind] for seat, kind in kans)


DISCARDER_READY = flag("discarder-ready", Text("The discarder had declared ready."))
OPEN_KANS = Word[Kans](
    "open-kongs",
    Text("The other players' open kans, by seat and tile."),
    (),
    _read_kans,
    _write_kans,
    "W9m,N1z",
)
CLOSED_KANS = Word[Kans](
    "closed-kongs", Text("The other players' concealed kans."), (), _read_kans, _write_kans, "S2m"
)

# Patterns

SHAPES = (STANDARD, SevenPairs(fours=True), THIRTEEN_ORPHANS)
LEAST_TO_SELF_DRAW = 3
LEAST_TO_CLAIM = 6
HONOUR_POINTS = 10
PATTERN_STEP = 20  # every pattern is worth a multiple of this, so a value shows its tile's points


def points(tile: Tile) -> int:
    return rank_of(tile) if tile in SUITED else HONOUR_POINTS


def high_waits(counts: Counts, melds: Iterable[Meld]) -> list[Tile]:
    """The waits that a hand may declare on. A tile of which it holds all four is not one."""
    laid = [tile for meld in melds for tile in meld.tiles]
    return [
        kind
        for kind in waits(SHAPES, counts)
        if points(kind) >= LEAST_TO_CLAIM and counts[kind] + laid.count(kind) < 4
    ]


@means("The winning tile's number, or 10 for an honour")
def tile_points(hand: Reading) -> int:
    return points(hand.win.standing[-1])


@means("Four sets and a pair")
def plain_hand(hand: Reading) -> bool:
    return hand.shape is STANDARD


@means("Seven pairs, won on the fourth of four alike")
def luxury_seven_pairs(hand: Reading) -> bool:
    return hand.split.pairs.count(hand.completed) == 2


@means("One suit, or honours alone")
def one_suit(hand: Reading) -> int:
    return conditions.full_flush.test(hand) or conditions.all_honours.test(hand)


TILE_POINTS = Pattern("点数", Text("Tile points"), 1, tile_points)
PATTERNS = (
    Pattern("平和", Text("Plain hand"), 0, plain_hand),
    Pattern("一条龙", Text("Full straight"), 20, conditions.straight, replaces="平和"),
    Pattern("七对", Text("Seven pairs"), 20, conditions.seven_pairs),
    Pattern("豪华七对", Text("Luxury seven pairs"), 40, luxury_seven_pairs, replaces="七对"),
    Pattern("十三幺", Text("Thirteen orphans"), 60, conditions.thirteen_orphans),
    Pattern("清一色", Text("Full flush"), 20, one_suit, replaces="平和"),
    TILE_POINTS,
)


# Names and examples

NAMING = Naming(rivals=("一条龙 七对 十三幺", "一条龙 豪华七对 十三幺", "清一色 十三幺"), most={"点数": 10})

NICKNAMES = {
    "平和": "ping hu",
    "一条龙": "yi tiao long",
    "豪华七对": "豪华七小对,豪七",
    "点数": "点",
}

SUMMARY = (
    Text("A tile's points are its number, or 10 for an honour. The winning tile's points are your score."),
    Text("A 1 or a 2 never wins, and a 3, 4 or 5 wins only by self-draw."),
    Text("Declare ready with a face-down discard. Your hand is then locked, and its win is taken for you."),
    Text("A full straight, seven pairs or one suit adds 20. A self-draw doubles, and the dealer adds 5."),
    Text("All three losers pay, but a discarder who had not declared ready pays for everyone."),
    Text("Every player's kans are paid with the win, by their tile's points, and doubled if concealed."),
)

EXAMPLES = {
    "平和": suited.PLAIN,
    "一条龙": "12345678m234s55p +9m",
    "七对": "114477m2255p9s33z +9s",
    "豪华七对": "114477m2255p999s +9s",
    "十三幺": "19m19p19s1234567z +7z",
    "清一色": "1233455578p (999p) +6p",
    "点数": "123567m234p55s77z +7z",
}

# Play

READY = Verb(
    "ready", Text("Declare ready"), Text("You cannot win until you declare. Your hand is then fixed.")
)
NO_HIGH_WAIT = Text("that would leave no wait of 6 or more points with a copy still to come")
KEPT = 14


class WholeStacks(Wall):
    """Seven stacks of two are kept, and so is the odd tile that a replacement leaves behind them."""

    replacements = 0

    def replacement(self, seat: Seat) -> Tile:
        tile = super().replacement(seat)
        self.replacements += 1
        self.dead = min(KEPT + self.replacements % 2, len(self.tiles))
        return tile


class ShanxiHand(Hand):
    bans_passed_pons = True

    def build_wall(self, tiles: Tiles) -> Wall:
        return WholeStacks(tiles, KEPT)

    def dealer_stays(self) -> bool:
        if self.winners:
            return EAST in self.winners
        return not any(meld.is_kan for seat in self.seats for meld in seat.melds)

    # Declaring ready

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves = super().possible_on_turn(seat)
        if distance(self.shapes, count_kinds(self.seats[seat].standing)) > 0:
            return moves
        return moves + [
            Action(READY, move.tiles)
            for move in moves
            if move.verb == DISCARD and distance(self.shapes, self.counts_without(seat, move.tiles)) == 0
        ]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if objection := super().objection(seat, action, offer):
            return objection
        must_be_ready = action.verb == READY or (action.verb == KAN and seat in self.locks)
        return NO_HIGH_WAIT if must_be_ready and not self.is_ready_without(seat, action.tiles) else None

    def keeps_lock(self, seat: Seat, action: Action, offer: Offer | None) -> bool:
        return action.verb == KAN or super().keeps_lock(seat, action, offer)

    def is_ready_without(self, seat: Seat, tiles: Tiles) -> bool:
        """Whether the hand could be declared once these tiles have been laid down or discarded."""
        gone = [*self.full_view.tiles_on_show(), *tiles]
        for discarded in self.happened(Discarded):
            if discarded.face_down and discarded.seat != seat:
                gone.remove(discarded.tile)
        waits = high_waits(self.counts_without(seat, tiles), self.seats[seat].melds)
        return any(gone.count(kind) < 4 for kind in waits)

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action.verb != READY:
            return (yield from super().act(seat, action))
        self.locks[seat] = Text("after declaring ready your hand cannot change")
        self.emit(Marked(seat, READY.key, Text("Declared")))
        return (yield from self.discard(Discarded(seat, action.tiles[0], face_down=True)))

    # Winning

    def win_objection(self, win: Win) -> Text | None:
        return super().win_objection(win) if win.seat in self.locks else Text("you have not declared ready")

    def must_win(self, seat: Seat, offer: Offer | None) -> bool:
        return seat in self.locks and WIN in self.legal(seat, offer)

    def decide(self, seat: Seat) -> Flow[Action]:
        return WIN if self.must_win(seat, None) else (yield from super().decide(seat))

    def hear_claims(self, offer: Offer) -> Flow[Answers]:
        for seat in self.rules.seats_after(offer.source):
            if self.must_win(seat, offer):
                return {seat: WIN}
        return (yield from super().hear_claims(offer))

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        others = [other for other in self.rules.seats if other != seat]
        kans = [(other, meld) for other in others for meld in self.seats[other].melds if meld.is_kan]
        return super().circumstances(seat, offer) | {
            DISCARDER_READY: offer is not None and offer.source in self.locks,
            OPEN_KANS: tuple((owner, kan.kind) for owner, kan in kans if not kan.concealed),
            CLOSED_KANS: tuple((owner, kan.kind) for owner, kan in kans if kan.concealed),
        }


# For computer players


class ShanxiTactics(Tactics):
    kan_liking = 1.4

    def prizes(self, held: Tiles, melds: tuple[Meld, ...], waits: Sequence[Tile]) -> list[Prize]:
        may_declare = any(points(kind) >= LEAST_TO_CLAIM for kind in waits)
        return super().prizes(held, melds, waits) if may_declare else [Prize(0, 0)] * len(waits)

    def has_declared(self, seat: Seat) -> bool:
        return READY.key in self.view.seats[seat].marks

    def threat(self, seat: Seat) -> Threat:
        return super().threat(seat) if self.has_declared(seat) else Threat(0, 0)

    def barred_to(self, seat: Seat) -> set[Tile]:
        return {kind for kind in KINDS if points(kind) < LEAST_TO_CLAIM}


# The rule set


class ShanxiTraditional(RuleSet):
    id = "shanxi-traditional"
    name = Text("Shanxi (traditional)")
    example = "12345678m234s55p +9m from=W discarder-ready"
    goal = Text(
        "Get one tile from four sets and a pair, waiting on a 6 or higher or an honour, "
        "and declare ready. Only a declared hand can win, and there is no chi."
    )
    shapes = SHAPES
    words = (*COMMON_WORDS, DISCARDER_READY, OPEN_KANS, CLOSED_KANS)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (READY,)
    match_rounds = 1
    has_round_wind = False
    has_chi = False
    hand_type = ShanxiHand
    tactics_type = ShanxiTactics

    dealer_points = Number(Text("The extra points on a payment to or from the dealer."), 5, range(1001))
    rob_kong = Switch(Text("A tile that is added to a pon can be won on, as its owner's discard."), False)

    def worth_in_words(self, pattern: Pattern) -> Text:
        return Text("3 to 10") if pattern is TILE_POINTS else super().worth_in_words(pattern)

    def impossibility(self, win: Win) -> Text | None:
        if win.tiles and any(seat == win.seat for seat, _ in win[OPEN_KANS] + win[CLOSED_KANS]):
            return Text("the winner's own kans are written with the tiles, such as (1111m) or [1111m]")
        return None

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        if objection := self._tile_objection(win, points(win.standing[-1])):
            return objection
        if not high_waits(count_kinds(win.held), win.melds):
            return Text("the hand has no wait of 6 or more points, so it could not be declared ready")
        return super().score_readings(win, found)

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        if not sum_of(lines) % PATTERN_STEP:
            raise Refusal(Text("add the winning tile's points, as in 点数 9, or give the whole value"))
        return super().score_lines(win, lines, reading)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        worth = value % PATTERN_STEP
        if not 1 <= worth <= HONOUR_POINTS:
            raise Refusal(
                Text(
                    "no win is worth {value}: it is the tile's 3 to 10 points, plus 20s for patterns",
                    value=value,
                )
            )
        payments, notes = self.settle(win, value)
        return self._tile_objection(win, worth) or Score(value, in_points(value), [], payments, notes=notes)

    def _tile_objection(self, win: Win, worth: int) -> Text | None:
        if win[ROBBED_KAN] and not self.rob_kong:
            return Text("a kan cannot be robbed at this table")
        if worth < LEAST_TO_SELF_DRAW:
            return Text("a 1 or a 2 never wins")
        if worth < LEAST_TO_CLAIM and not win.self_draw:
            return Text("a 3, 4 or 5 wins only by self-draw")
        return None

    def settle(self, win: Win, value: int) -> tuple[Payments, list[Text]]:
        """The net payments, and the notes that explain them."""
        liable = None if win[DISCARDER_READY] else win.source
        notes = (
            [] if liable is None else [Text("The discarder had not declared ready, and pays for everyone.")]
        )

        def collect(owner: Seat, shares: dict[Seat, int]) -> Payments:
            return self.paid_to(owner, shares if liable is None else {liable: sum(shares.values())})

        def share(seat: Seat) -> int:
            with_dealer = win.seat == EAST or (seat == EAST and win.source in (None, EAST))
            return (value + self.dealer_points * with_dealer) * (2 if win.self_draw else 1)

        paid = [collect(win.seat, {seat: share(seat) for seat in self.seats_after(win.seat)})]
        for owner, worth in _kans(win):
            if owner != liable:
                paid.append(collect(owner, dict.fromkeys(self.seats_after(owner), worth)))
                notes.append(
                    Text(
                        "This includes {points} for a kan by {seat}.",
                        points=3 * worth,
                        seat=SEAT_NAMES[owner],
                    )
                )
        return added_up(paid), notes

    def plans(self, view: View) -> Sequence[Plan]:
        return [Plan() if shape is STANDARD else Plan(shape, effort=0.5, worth=1.6) for shape in SHAPES]

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        """Declares as soon as it can, on the wait with the most copies unseen."""
        assert view.viewer is not None
        mine, unseen = view.seats[view.viewer], view.unseen()

        def unseen_waits(declaration: Action) -> int:
            counts = count_kinds(mine.standing)
            counts[declaration.tiles[0]] -= 1
            return sum(unseen[kind] for kind in high_waits(counts, mine.melds))

        hopeful = [action for action in legal if action.verb == READY and unseen_waits(action)]
        return max(hopeful, key=unseen_waits) if hopeful and planned.verb == DISCARD else planned


def _kans(win: Win) -> Iterator[tuple[Seat, int]]:
    """Each kan's owner, and one share of its worth."""
    for meld in win.melds:
        if meld.is_kan:
            yield win.seat, points(meld.kind) * (2 if meld.concealed else 1)
    yield from ((seat, points(kind)) for seat, kind in win[OPEN_KANS])
    yield from ((seat, 2 * points(kind)) for seat, kind in win[CLOSED_KANS])
