"""Where Changsha play differs: opening wins, dice kans, the roaming last tile, and birds."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn, Protocol

from engine.notation import Words
from engine.play.actions import KAN, PASS, WIN, Action, Flow, Offer, Verb
from engine.play.deal import Deal, Wall
from engine.play.events import Announced, Discarded, Drew, Exposed, Marked, Melded, Paid, Turned, Won
from engine.play.hand import Hand, Turn
from engine.play.view import Event, View
from engine.rules.changsha.patterns import (
    BIRDS,
    KAN_WINS,
    OPENING,
    PLAIN_KAN,
    is_opening,
    opening_lines,
    proof,
)
from engine.scoring import Score, Scorer, Win
from engine.scoring.words import AFTER_KAN, LAST_TILE, ROBBED_KAN
from engine.shapes import Shape, is_complete
from engine.text import Text
from engine.tiles import EAST, SEAT_NAMES, SUITED, Meld, Seat, Tile, Tiles, rank_of, tile_name


class StackedWall(Wall):
    def __init__(self, tiles: Tiles) -> None:
        super().__init__(tiles)
        # For each tile, the stack that it was built into, numbered from the tail.
        self.stacks = deque(place // 2 for place in reversed(range(len(tiles))))

    def draw(self, seat: Seat) -> Tile:
        self.stacks.popleft()
        return super().draw(seat)

    def replacement(self, seat: Seat) -> Tile:
        self.stacks.pop()
        return super().replacement(seat)

    def take_counted(self, pips: int, wanted: int) -> Tiles:
        """Counts stacks from the tail, wrapping round. Takes from that one, then towards the front."""
        standing = sorted(set(self.stacks))
        reached = standing[(pips - 1) % len(standing)]
        upper_first = [place for place, stack in enumerate(self.stacks) if stack >= reached]
        places = sorted(upper_first, key=self.stacks.__getitem__)[:wanted]
        taken = tuple(self.tiles[place] for place in places)
        for place in sorted(places, reverse=True):
            del self.tiles[place], self.stacks[place]
        return taken


DECLARE_OPENING = Action(
    Verb("opening", Text("Opening win"), Text("Your dealt tiles are paid at once, and you play on."))
)
DICE_KAN = Verb(
    "dice-kan",
    Text("Dice kan"),
    Text("This turns up tiles that may win a big hand, but then fixes your hand."),
)
OFFER = Verb("offer", Text("Offer"), Text("You cannot keep this tile, so the others get their chance at it."))
TAKE_LAST = Action(
    Verb(
        "take",
        Text("Take the last tile"),
        Text("Worth it only if you are ready: it wins big, or must be discarded."),
    )
)
DECLARATIONS = (DECLARE_OPENING.verb, DICE_KAN, OFFER, TAKE_LAST.verb)


def value_of(rules: Scorer, win: Win) -> int:
    """0 for tiles that do not win."""
    return score.value if isinstance(score := rules.score(win), Score) else 0


def winning_draws(rules: Scorer, held: Sequence[Tile], melds: Sequence[Meld]) -> list[Tile]:
    """A hand is ready if it has any. A complete shape is not enough, as its pair may be the wrong one."""
    trials = {kind: Win(tuple(held), kind, tuple(melds)) for kind in SUITED}
    return [kind for kind, win in trials.items() if win.tiles.count(kind) <= 4 and value_of(rules, win)]


@dataclass(frozen=True)
class TurnedOut(Turned):
    """A turned tile that has also left the wall."""

    left: int = 0

    def apply(self, view: View) -> None:
        super().apply(view)
        view.left = self.left


class House(Scorer, Protocol):
    """As much of the rule set as play reads."""

    bird_count: int
    kong_tiles: int
    last_tile_needs_ready: bool
    opening_ends_hand: bool

    def shapes_for(self, win: Win) -> Sequence[Shape]: ...


class ChangshaHand(Hand):
    rules: House
    several_winners = True
    wins_come_together = False  # opening wins stand alone
    bans_end_with = Discarded
    by_dice = False  # the latest kan is a dice kan
    last_tile_roamed = False
    wall: StackedWall

    def __init__(self, rules: House, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.proof_lasts: dict[Seat, int] = {}  # draws until a shown proof is hidden again
        self.dice_due = False
        self.dealer_if_no_win = EAST

    def build_wall(self, tiles: Tiles) -> StackedWall:
        return StackedWall(tiles)

    def take_turn(self, turn: Turn) -> Flow[Turn]:
        if self.dice_due:
            return self.throw_for_kan(turn.seat)
        if turn.draws and self.wall.left == 1:
            return self.roam(turn.seat)
        return super().take_turn(turn)

    # What a seat may do

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        moves = super().possible(seat, offer)
        if WIN in moves:
            # Loose 2s, 5s and 8s are no shape at all beside a set of other tiles.
            win = self.win_for(seat, offer)
            if not is_complete(self.rules.shapes_for(win), win.counts):
                moves.remove(WIN)
        return [*(Action(DICE_KAN, move.tiles) for move in moves if move.verb == KAN), *moves]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == KAN and seat in self.locks:
            return self.locks[seat]
        if action.verb != DICE_KAN:
            return super().objection(seat, action, offer)
        if why := super().objection(seat, Action(KAN, action.tiles), offer):
            return why
        if not self.waits_after_kan(seat, action):
            return Text("a dice kan must leave your hand ready")
        return None

    def locked_hand_may_kan(self, seat: Seat, kan: Action, offer: Offer | None) -> bool:
        before = self.win_for(seat, offer)
        return self.waits_after_kan(seat, kan) == winning_draws(self.rules, before.held, before.melds)

    def waits_after_kan(self, seat: Seat, kan: Action) -> list[Tile]:
        mine, kind = self.seats[seat], kan.tiles[0]
        others = [meld for meld in mine.melds if meld.is_run or meld.kind != kind]
        held = [tile for tile in mine.standing if tile != kind]
        return winning_draws(self.rules, held, [*others, Meld((kind,) * 4)])

    def bars(self, passed: Win, win: Win) -> bool:
        return value_of(self.rules, win) <= value_of(self.rules, passed)

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        return DECLARE_OPENING if DECLARE_OPENING in legal else super().fallback(seat, legal, offer)

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        words = super().circumstances(seat, offer)
        return words | {
            LAST_TILE: self.last_tile_roamed,
            PLAIN_KAN: (words[AFTER_KAN] or words[ROBBED_KAN]) and not self.by_dice,
        }

    # Opening wins

    def before_play(self) -> Flow[None]:
        dealt = {seat: Win(tuple(self.seats[seat].standing), None, seat=seat) for seat in self.rules.seats}
        answers = yield from self.ask_together(
            {seat: [DECLARE_OPENING, PASS] for seat in self.rules.seats if opening_lines(dealt[seat])},
            Text("Opening wins"),
            Text("You were dealt an opening win. Show it and be paid, or pass and keep it hidden?"),
            secret=True,
        )
        declarers = [seat for seat in self.rules.seats if answers.get(seat) == DECLARE_OPENING]
        for seat in declarers:
            self.pay_opening(dealt[seat])
        if declarers and self.rules.opening_ends_hand:
            self.dealer_if_no_win = declarers[0]
            self.end(Text("An opening win has ended the hand."))

    def pay_opening(self, dealt: Win) -> None:
        seat = dealt.seat
        self.emit(Exposed(seat, proof(dealt)))
        self.proof_lasts[seat] = 2
        dice = self.roll(seat, self.rules.bird_count) if self.rules.bird_count else ()
        score = self.rules.score(replace(dealt, words={OPENING: True, BIRDS: dice}))
        assert isinstance(score, Score)
        names = [line.name for line in score.lines]
        reason = Text("Opening win for {seat} ({patterns})", seat=SEAT_NAMES[seat], patterns=names)
        self.emit(Paid(score.payments, reason))

    def emit(self, event: Event) -> None:
        super().emit(event)
        match event:
            case Drew(seat) if seat in self.proof_lasts:
                self.proof_lasts[seat] -= 1
                if not self.proof_lasts[seat]:
                    self.stop_showing(seat, self.seats[seat].exposed)
            case Discarded(seat, tile):
                self.stop_showing(seat, [tile])
            case Melded(seat, meld):
                self.stop_showing(seat, _from_the_hand(meld))
            case Won():  # a scorepad lists opening wins too, and only those stand alone
                self.wins_come_together = not any(map(is_opening, self.happened(Won)))

    def stop_showing(self, seat: Seat, tiles: Iterable[Tile]) -> None:
        if shown := self.seats[seat].exposed:
            self.emit(Exposed(seat, tuple((Counter(shown) - Counter(tiles)).elements())))

    # Kans

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action.verb not in (KAN, DICE_KAN):
            return super().act(seat, action)
        self.by_dice = action.verb == DICE_KAN
        if self.by_dice:
            # Those who might rob it need to know which sort it is.
            self.emit(Announced(Text("declares a dice kan"), seat))
        return self.own_kan(seat, action)

    def call(self, seat: Seat, action: Action, offer: Offer) -> Turn:
        self.by_dice = action.verb == DICE_KAN
        return super().call(seat, action, offer)

    def complete_kan(self, seat: Seat, kan: Meld) -> None:
        self.dealer_if_no_win = seat  # which stands only if this kan takes the last tile
        if not self.by_dice:
            super().complete_kan(seat, kan)
            return
        self.kans_running += 1
        self.dice_due = True
        if seat not in self.locks:
            self.locks[seat] = Text("your hand is locked after a dice kan")
            self.emit(Marked(seat, "locked", Text("Locked")))

    def throw_for_kan(self, seat: Seat) -> Flow[Turn]:
        self.dice_due = False
        tiles = self.wall.take_counted(sum(self.roll(seat, 2)), self.rules.kong_tiles)
        return (yield from self.turn_up(seat, tiles, Text("Dice kan")))

    # The last tile

    def roam(self, due: Seat) -> Flow[Turn]:
        secret = self.rules.last_tile_needs_ready
        order = [due, *self.rules.seats_after(due)]
        offered = [
            seat
            for seat in order
            if not secret or winning_draws(self.rules, self.seats[seat].standing, self.seats[seat].melds)
        ]
        self.dealer_if_no_win = offered[0] if offered else due
        question = Text("Take the last tile unseen? If it wins for another player instead, you pay.")
        for seat in order:
            stage = Text("The last tile is on offer to {seat}", seat=SEAT_NAMES[seat])
            answers = yield from self.ask_together(
                {seat: [TAKE_LAST, PASS]} if seat in offered else {},
                Text("The last tile is on offer") if secret else stage,
                question,
                secret,
            )
            if answers.get(seat) == TAKE_LAST:
                self.dealer_if_no_win, self.last_tile_roamed = seat, True
                self.emit(Announced(Text("takes the last tile"), seat))
                return (yield from self.turn_up(seat, (self.wall.draw(seat),), Text("Last tile")))
        self.end(Text("Nobody won: nobody took the last tile."))

    # Tiles that are turned up, and never join a hand except to win

    def turn_up(self, seat: Seat, tiles: Tiles, label: Text) -> Flow[Turn]:
        self.turn_out(tiles, label)
        if own := (yield from self.ask_to_win(self.wins_on(tiles, seat, [seat]), tiles)):
            assert own[0].tile is not None
            self.pick_up(seat, own[0].tile)
            self.win(own)
        offered = tiles[0] if len(tiles) == 1 else (yield from self.offer_two(seat, tiles))
        self.pick_up(seat, offered)
        return (yield from self.discard(Discarded(seat, offered)))

    def offer_two(self, seat: Seat, tiles: Tiles) -> Flow[Tile]:
        """Anyone may win on either. Failing that, one is thrown away and the other is left to be claimed."""
        wins = {
            other: win
            for other, win in self.wins_on(tiles, seat, self.rules.seats_after(seat)).items()
            if not any(self.bars(passed, win) for passed in self.passed_wins[other])
        }
        if declared := (yield from self.ask_to_win(wins, tiles)):
            for tile in tiles:
                self.throw_away(seat, tile)
            self.win(declared)
        for other, win in wins.items():
            self.passed_wins[other].append(win)
        answers = yield from self.ask_together(
            {seat: [Action(OFFER, (tile,)) for tile in dict.fromkeys(tiles)]},
            Text("{seat} is choosing a tile to offer", seat=SEAT_NAMES[seat]),
            Text("Both tiles are discarded. Which of them may the others claim?"),
        )
        offered = answers[seat].tiles[0]
        self.throw_away(seat, tiles[1 - tiles.index(offered)])
        return offered

    def wins_on(self, tiles: Tiles, turner: Seat, seats: Sequence[Seat]) -> dict[Seat, Win]:
        """Each seat's win on the better tile, counting how many of them would do."""
        value, wins = partial(value_of, self.rules), {}
        for seat in seats:
            trials = [self.win_for(seat, Offer(turner, tile)) for tile in tiles]
            trials = [replace(win, source=None) if seat == turner else win for win in trials]
            if winning := list(filter(value, trials)):
                best = max(winning, key=value)
                wins[seat] = replace(best, words={**best.words, KAN_WINS: len(winning)})
        return wins

    def ask_to_win(self, wins: Mapping[Seat, Win], tiles: Tiles) -> Flow[list[Win]]:
        names = list(map(tile_name, tiles))
        answers = yield from self.ask_together(
            {seat: [WIN, PASS] for seat in wins},
            Text("Turned up: {tiles}", tiles=names),
            Text("Turned up: {tiles}. You can win!", tiles=names),
            secret=True,
        )
        return [win for seat, win in wins.items() if answers[seat] == WIN]

    def turn_out(self, tiles: Tiles, label: Text) -> None:
        self.wall.apart += tiles
        for tile in tiles:
            self.emit(TurnedOut(label, tile, left=self.wall.left))

    def pick_up(self, seat: Seat, tile: Tile) -> None:
        self.wall.apart.remove(tile)
        self.take(seat, tile)

    def throw_away(self, seat: Seat, tile: Tile) -> None:
        self.pick_up(seat, tile)
        self.emit(Discarded(seat, tile))

    # The end

    def win(self, wins: Iterable[Win]) -> NoReturn:
        wins = list(wins)
        ranks = tuple(map(rank_of, self.turn_birds(wins[0])))
        super().win([replace(win, words={**win.words, BIRDS: ranks}) for win in wins])

    def turn_birds(self, win: Win) -> Tiles:
        count = self.rules.bird_count
        if not self.wall.left:
            return win.standing[-1:] * count
        birds = tuple(self.wall.draw(win.seat) for _ in range(min(count, self.wall.left)))
        self.turn_out(birds, Text("Birds"))
        return birds

    def next_dealer(self) -> Seat:
        wins = [won.win for won in self.happened(Won) if not is_opening(won)]
        if not wins:
            return min(self.winners, default=self.dealer_if_no_win)  # a scorepad's first opening win
        giver = wins[0].source
        return giver if giver is not None and len(wins) > 1 else wins[0].seat


def _from_the_hand(meld: Meld) -> list[Tile]:
    if meld.added is not None:
        return [meld.added]
    tiles = list(meld.tiles)
    if meld.called is not None:
        tiles.remove(meld.called)
    return tiles
