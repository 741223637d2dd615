"""Botzone's text record of Chinese Official hands, played again through the real game loop."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.play.actions import CHI, DISCARD, KAN, PON, WIN, Action, Offer
from engine.play.deal import Deal, Wall
from engine.play.events import Drew, Melded, Won
from engine.records.follow import Follower, Mismatch, expect, line_number
from engine.rules.mcr import Mcr, McrHand
from engine.rules.mcr.patterns import best_counts, listings
from engine.scoring import readings
from engine.text import Refusal, Text
from engine.tiles import KINDS, Seat, Tile, Tiles

NAMES = (
    *(f"{suit}{number}" for suit in "WBT" for number in range(1, 10)),
    *("F1", "F2", "F3", "F4", "J3", "J2", "J1"),
)
SEATS = range(4)  # the format has no other number
SHARE = 34  # each seat's own tiles: 13 dealt, and a wall of 21

_TILE = "(?:[WBT][1-9]|F[1-4]|J[1-3])"
_CLAIM = f"Player [0-3] (?:Chi|Peng|Gang|Hu) {_TILE}"
_NUMBER = "[0-9]{1,6}"
_FAN = rf"[^\s*+]+\*{_NUMBER}"
_OPENING = (
    r"Match \S+",
    "Wind [0-3]",
    *(f"Player {seat} Deal(?: {_TILE}){{13}}" for seat in SEATS),
)
_PLAY = "|".join(
    [
        f"Player [0-3] (?:Draw|Play|AnGang|BuGang) {_TILE}",
        f"{_CLAIM}(?: Ignore {_CLAIM})*",
        rf"Fan {_NUMBER} {_FAN}(?:\+{_FAN})*",
        "Huang",
        f"Score(?: [-+]?{_NUMBER}){{4}}",
    ]
)


def recognises(text: str) -> bool:
    return re.match(r"\ufeff?\s*Match[ \t]", text) is not None


def replay(text: str, house: Mapping[str, str]) -> int:
    """Checks every hand, and returns how many there were."""
    rules, hands = BotzoneRules(house), list(_read_hands(text))
    if not hands:
        raise Refusal(Text("the record holds no hands"))
    for lines in hands:
        Replay(rules, lines).run()
    return len(hands)


# Where Botzone departs from the rules


class PrivateWalls(Wall):
    """Each seat draws from its own quarter of the tiles, replacements included."""

    def __init__(self, tiles: Tiles, turn: Callable[[], Seat]) -> None:
        super().__init__(tiles)
        self.shares = [deque(tiles[seat * SHARE : (seat + 1) * SHARE]) for seat in SEATS]
        self.turn = turn

    @property
    def left(self) -> int:
        """A tile is the last one when the next seat has nothing to draw."""
        return len(self.shares[(self.turn() + 1) % len(SEATS)])

    def draw(self, seat: Seat) -> Tile:
        tile = self.shares[seat].popleft()
        self.tiles.remove(tile)
        return tile


class BotzoneHand(McrHand):
    wall: PrivateWalls

    def build_wall(self, tiles: Tiles) -> Wall:
        return PrivateWalls(tiles, lambda: self.full_view.turn)

    def draw(self, seat: Seat, replacement: bool = False) -> None:
        if not self.wall.shares[seat]:
            self.run_out()
        self.take(seat, self.wall.draw(seat))

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == KAN and not self.wall.shares[seat]:
            return Text("no tile is left to replace a kan")
        return super().objection(seat, action, offer)


class BotzoneRules(Mcr):
    hand_type = BotzoneHand
    bonus_tiles = ()


# Reading


class Entry(NamedTuple):
    """A line that is known to be well formed."""

    place: Text
    words: list[str]


class Move(NamedTuple):
    seat: Seat
    verb: str
    tile: Tile

    def __str__(self) -> str:
        return f"Player {self.seat} {self.verb} {NAMES[self.tile]}"


def _read_hands(text: str) -> Iterator[list[Entry]]:
    hand: list[Entry] = []
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if not (words := line.split()):
            continue
        form = _OPENING[len(hand)] if len(hand) < len(_OPENING) else _PLAY
        if not re.fullmatch(form, " ".join(words)):
            raise Refusal(
                Text(
                    'line {number} is cut off, or is not what a Botzone record has there: "{line}"',
                    number=number,
                    line=line.strip()[:60],
                )
            )
        hand.append(Entry(line_number(number), words))
        if words[0] == "Score":
            yield hand
            hand = []
    if hand:
        raise Refusal(
            Text("the record is cut off after {place}, in the middle of a hand", place=hand[-1].place)
        )


def _moves(words: Sequence[str]) -> list[Move]:
    """A line's move, and then the claims that lost to it."""
    return [
        Move(int(words[at + 1]), words[at + 2], NAMES.index(words[at + 3])) for at in range(0, len(words), 5)
    ]


def _rebuild_wall(lines: Sequence[Entry]) -> Tiles:
    """Each seat's share in the order drawn, made up with the tiles that nobody saw."""
    shares: list[list[Tile]] = [[] for _ in SEATS]
    unseen = Counter((*KINDS,) * 4)
    for place, words in lines:
        if words[0] == "Player" and words[2] in ("Deal", "Draw"):
            share = shares[int(words[1])]
            # A draw beyond the share is caught in play, where the hand has ended before it.
            for tile in map(NAMES.index, words[3:][: SHARE - len(share)]):
                if not unseen[tile]:
                    raise Mismatch(place, Text("this is a fifth copy of {tile}", tile=NAMES[tile]))
                unseen[tile] -= 1
                share.append(tile)
    spare = unseen.elements()
    return tuple(
        tile for share in shares for tile in (*share, *(next(spare) for _ in range(SHARE - len(share))))
    )


# Checking


class Replay:
    """One hand, checked line by line."""

    def __init__(self, rules: BotzoneRules, lines: Sequence[Entry]) -> None:
        self.rules = rules
        self.lines = lines[len(_OPENING) :]
        position = replace(rules.first_position(), passes=len(SEATS) * int(lines[1].words[1]))
        self.follower = Follower(rules, Deal(position, _rebuild_wall(lines)))
        self.referee, self.hand = self.follower.referee, self.follower.hand
        self.draws_checked = 0

    def run(self) -> None:
        *moves, score = self.lines
        result = moves.pop() if moves and moves[-1].words[0] != "Player" else None
        for place, words in moves:
            if words[0] != "Player":
                raise Mismatch(place, Text("the result is not the last line before the score"))
            self.follow(place, *_moves(words))
        if result is None:
            raise Mismatch(score.place, Text("the score has no Fan or Huang line before it"))
        self.check_result(result)
        expect(score.place, "the score", tuple(map(int, score.words[1:])), self.hand.payments)

    def follow(self, place: Text, move: Move, *ignored: Move) -> None:
        offer = self.referee.ask.offer
        if offer and move.verb in ("Chi", "Peng", "Gang", "Hu"):
            self.claim(place, offer, move, ignored)
            return
        self.follower.close_claims()
        if self.referee.over:
            raise Mismatch(place, Text("{move} comes after the hand has ended", move=str(move)))
        if move.verb == "Draw":
            expect(place, "the draw", move, self.next_draw() or Text("not due"))
            self.draws_checked += 1
            return
        self.check_no_draw_is_due(place)
        if move.verb in ("Chi", "Peng", "Gang") or ignored:
            raise Mismatch(
                place, Text("{move} claims a tile, but none is on offer", move=str((move, *ignored)[-1]))
            )
        self.follower.move(place, move.seat, _own_action(move))
        if move.verb == "Hu":
            self.check_winning_tile(place, move)

    def next_draw(self) -> Move | None:
        """The draw that play has made and the record has not yet shown."""
        due = self.hand.happened(Drew)[self.draws_checked :]
        return Move(due[0].seat, "Draw", due[0].tile) if due else None

    def check_no_draw_is_due(self, place: Text) -> None:
        if draw := self.next_draw():
            raise Mismatch(place, Text("player {seat} must draw first", seat=draw.seat))

    def claim(self, place: Text, offer: Offer, move: Move, ignored: Sequence[Move]) -> None:
        claims = [move, *ignored]
        if len({claim.seat for claim in claims}) < len(claims):
            raise Mismatch(place, Text("one player claims the tile twice"))
        for claim in claims:
            self.follower.claim(place, claim.seat, _claim_action(place, claim, offer.tile))
        self.follower.close_claims()
        taker = self.hand.winners[0] if self.hand.winners else self.hand.happened(Melded)[-1].seat
        expect(place, "the player whose claim prevails", move.seat, taker)

    def check_winning_tile(self, place: Text, move: Move) -> None:
        played = self.hand.happened(Won)[0].win.standing[-1]
        expect(place, "the winning tile", NAMES[move.tile], NAMES[played])

    def check_result(self, result: Entry) -> None:
        place, words = result
        self.follower.close_claims()
        if not self.referee.over:
            raise Mismatch(place, Text("the hand has not ended"))
        wins = self.hand.happened(Won)
        expect(place, "the result", words[0], "Fan" if wins else "Huang")
        for won in wins:
            expect(place, "the fan total", int(words[1]), won.score.value)
            self.check_fan(place, words[2], won)

    def check_fan(self, place: Text, listed: str, won: Won) -> None:
        """Any way of counting that reaches the best total is as right as the one that play showed."""
        worths = {pattern.key: pattern.worth for pattern in self.rules.patterns}
        counts = best_counts(self.rules.patterns, readings(won.win, self.rules.shapes))
        right = [
            [f"{key}*{fan // worths[key]}" for key, fan in listing.items()]
            for count in counts
            for listing in listings(count)
        ]
        if sorted(listed.split("+")) not in map(sorted, right):
            expect(place, "the fan list", listed, "+".join(right[0]))


def _own_action(move: Move) -> Action:
    if move.verb == "Hu":
        return WIN
    return Action(DISCARD if move.verb == "Play" else KAN, (move.tile,) * (4 if move.verb == "AnGang" else 1))


def _claim_action(place: Text, claim: Move, offered: Tile) -> Action:
    middle = claim.tile
    if claim.verb == "Chi" and abs(middle - offered) <= 1 and 0 < middle < KINDS[-1]:
        return Action(CHI, tuple(tile for tile in (middle - 1, middle, middle + 1) if tile != offered))
    if claim.verb == "Chi" or claim.tile != offered:
        raise Mismatch(
            place, Text("{move} does not fit the tile on offer, {tile}", move=str(claim), tile=NAMES[offered])
        )
    return {"Hu": WIN, "Peng": Action(PON, (offered,) * 2), "Gang": Action(KAN, (offered,) * 3)}[claim.verb]
