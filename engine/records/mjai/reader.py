"""Replays an MJAI record: rebuilds each wall, makes the recorded moves, and compares all that follows."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec

from engine.play.actions import CHI, DISCARD, KAN, PON, WIN, Action
from engine.play.deal import Deal, Position
from engine.play.hand import Hand
from engine.records.follow import Follower, Mismatch, expect, line_number
from engine.records.mjai.writer import NAMES, REASONS, RULES, Line, hand_lines, opening
from engine.records.own import as_in_version_1
from engine.rule_set import RuleSet
from engine.rules import rule_set
from engine.rules.riichi.draws import Draw
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import YAKUMAN
from engine.rules.riichi.play import ABORT_ON_KANS, DECLARE_RIICHI, NINE_TERMINALS
from engine.rules.riichi.wall import indicator_place, replacement_place
from engine.rules.sanma.play import SET_NORTH_ASIDE
from engine.text import Refusal, Text
from engine.tiles import SEAT_LETTERS, Seat, Tile, Tiles, in_order

TILES = {name: tile for tile, name in NAMES.items()}
CALLS = {"chi": CHI, "pon": PON, "daiminkan": KAN}
KANS = ("daiminkan", "ankan", "kakan")
MOVES = ("tsumo", "dahai", "chi", "pon", *KANS, "kita", "reach", "reach_accepted", "hora")
TYPES = (*MOVES, "dora", "ryukyoku", "start_game", "start_kyoku", "end_kyoku", "end_game")
LINE_END = re.compile(r"\r*\n|\r")  # not `splitlines`, which also breaks at characters that a name may hold
# Other programs' spellings.
SAME_VALUE = {"fan": "han", "hora_points": "points", "tenpais": "shown"}
KEY_SPELLINGS = {"uradora_markers": "ura_markers", "uradora_marker": "ura_markers"}
REASON_SPELLINGS = {
    spelling: REASONS[draw]
    for draw, spellings in {
        Draw.EXHAUSTIVE: "exhaustive exhaustive_draw",
        Draw.NAGASHI: "nm",
        Draw.NINE_TERMINALS: "yao9 kyushu_kyuhai",
        Draw.FOUR_WINDS: "kaze4 sufuurenta",
        Draw.FOUR_RIICHI: "reach4 suucha_riichi",
        Draw.FOUR_KANS: "kan4 suukansansen",
        Draw.THREE_RONS: "ron3",
    }.items()
    for spelling in spellings.split()
}

Count = Annotated[int, msgspec.Meta(ge=0, le=999)]
Player = Annotated[int, msgspec.Meta(ge=0, le=3)]


class Fields(msgspec.Struct):
    """What is needed to make a line's move. Everything else in it is only compared."""

    type: str
    actor: Player = 0
    target: Player = 0
    pai: str = ""
    consumed: list[str] = []
    dora_marker: str = ""
    ura_markers: list[str] = []
    tehais: list[list[str] | None] = []  # at a draw, None is a hand that is not shown
    bakaze: Literal["E", "S", "W", "N"] = "E"
    kyoku: Literal[1, 2, 3, 4] = 1
    oya: Player | None = None
    honba: Count = 0
    kyotaku: Count = 0
    scores: tuple[int, ...] | None = None
    reason: str = ""
    length: Literal["east", "south", "free"] = "free"
    house: dict[str, str] = {}
    house_version: Literal[1, 2] = 1  # of the project's own record, which settles what a preset means
    dice: list[Annotated[int, msgspec.Meta(ge=1, le=6)]] = []
    claimants: list[Player] = []  # whose win was declared, and then undone by a foul
    choices: list[str] = []
    ura_turned: list[str] = []


@dataclass(frozen=True)
class Entry:
    place: Text
    line: Line = field(repr=False)
    fields: Fields

    def tiles(self, *names: str) -> Tiles:
        for name in names:
            if name not in TILES:
                raise Refusal(
                    Text('{place}: "{name}" is not a tile that is shown', place=self.place, name=name)
                )
        return tuple(TILES[name] for name in names)


def recognises(text: str) -> bool:
    return text.startswith(("{", "[")) and ('"start_game"' in text or '"start_kyoku"' in text)


def replay(text: str, house: Mapping[str, str]) -> int:
    entries = list(_read(text))
    # Hands that were taken out of a longer record may have neither of these.
    first = entries.pop(0) if entries and entries[0].fields.type == "start_game" else None
    last = entries.pop() if entries and entries[-1].fields.type == "end_game" else None
    if first and not last:
        raise Refusal(Text("the record is cut off: it does not run from start_game to end_game"))
    if not (hands := list(_split(entries))):
        raise Refusal(Text("the record has no hands"))
    game = first.fields if first else Fields("start_game")
    recorded = as_in_version_1(game.house) if game.house_version == 1 else game.house
    if (seats := len(entries[0].fields.tehais)) not in RULES:
        raise Refusal(
            Text("{place}: tehais must be a hand of 13 tiles for each player", place=entries[0].place)
        )
    rules = rule_set(RULES[seats], {**recorded, **house})
    for entry in entries:
        _check_seats(entry, seats)
    rounds = {"east": 1, "south": 2, "free": None}[game.length]
    # MJAI does not say whether a leading dealer stops the match, so either is taken unless it is stated.
    lenient = rules if "dealer-stop" in house else rules.with_house({"dealer-stop": "off"})
    position, hand = _first_position(rules, entries[0].fields), None
    for lines in hands:
        if hand and lenient.ends_match(hand, rounds):
            raise Mismatch(lines[0].place, Text("the match was over before this hand"))
        hand = _replay_hand(rules, position, lines)
        position = rules.next_position(hand)
    if last and rounds and not (hand and rules.ends_match(hand, rounds)):
        raise Mismatch(last.place, Text("the match is not over yet"))
    # Some programs leave the last deposits on the table.
    if last and last.line.get("scores") != list(position.scores):
        _compare(last, {"scores": list(rules.conclude(position).scores)})
    return len(hands)


def _check_seats(entry: Entry, seats: int) -> None:
    fields = entry.fields
    players = (fields.actor, fields.target, fields.oya or 0, fields.kyoku - 1, *fields.claimants)
    if max(players) >= seats or (fields.scores is not None and len(fields.scores) != seats):
        raise Refusal(Text("{place} does not fit a game of {count} players", place=entry.place, count=seats))


def _first_position(rules: RuleSet, start: Fields) -> Position:
    """A record may begin anywhere in a match, so its first hand is taken at its word."""
    dealer = start.kyoku - 1 if start.oya is None else start.oya
    passes = rules.seat_count * SEAT_LETTERS.index(start.bakaze) + start.kyoku - 1
    scores = start.scores or rules.first_position().scores
    return Position((dealer, *rules.seats_after(dealer)), scores, passes, start.honba, start.kyotaku)


def _events(text: str) -> list[tuple[Text, str | msgspec.Raw]]:
    """One to a line, or all in one array."""
    if not text.lstrip().startswith("["):
        return [(line_number(n), line) for n, line in enumerate(LINE_END.split(text), 1) if line.strip()]
    events = msgspec.json.decode(text, type=list[msgspec.Raw])
    return [(Text("event {number}", number=n), event) for n, event in enumerate(events, 1)]


def _read(text: str) -> Iterator[Entry]:
    place = Text("the record")
    try:
        for place, event in _events(text):
            given = msgspec.json.decode(event, type=Line)
            line = {KEY_SPELLINGS.get(key, key): value for key, value in given.items() if value is not None}
            fields = msgspec.convert(line, Fields)
            if fields.reason in REASON_SPELLINGS:
                fields.reason = line["reason"] = REASON_SPELLINGS[fields.reason]
            if fields.type in MOVES and "actor" not in line:
                raise Refusal(Text("{place} has no actor", place=place))
            if fields.type in TYPES:
                yield Entry(place, line, fields)
            elif fields.type != "none":
                raise Refusal(Text('{place}: MJAI has no "{type}"', place=place, type=fields.type))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(Text("{place} is cut off or is not MJAI: {why}", place=place, why=str(error))) from None


def _split(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    start = 0
    for index, entry in enumerate(entries):
        if (entry.fields.type == "start_kyoku") != (index == start):
            raise Refusal(
                Text("{place}: each hand must run from start_kyoku to end_kyoku", place=entry.place)
            )
        if entry.fields.type == "end_kyoku":
            yield entries[start : index + 1]
            start = index + 1
    if start < len(entries):
        raise Refusal(Text("the record is cut off: its last hand has no end_kyoku"))


def _replay_hand(rules: RuleSet, position: Position, entries: Sequence[Entry]) -> Hand:
    _compare(entries[0], opening(position))
    if len(dice := tuple(entries[0].fields.dice)) < rules.most_dice:
        raise Refusal(Text("{place}: these house rules need the dice", place=entries[0].place))
    follower = Follower(rules, Deal(position, _rebuild_wall(rules, position, entries), dice))
    previous, choices = "", iter(entries[-1].fields.choices)
    for entry in entries[1:]:
        _make_move(follower, entry, declaring=previous == "reach")
        _make_choices(follower, choices)
        previous = previous if entry.fields.type == "dora" else entry.fields.type
    played = list(hand_lines(follower.hand))
    # Programs differ over exactly where a new indicator's line goes, so those are compared apart.
    for is_dora in (False, True):
        theirs = [entry for entry in entries if (entry.fields.type == "dora") == is_dora]
        ours = [line for line in played if (line["type"] == "dora") == is_dora]
        for index, entry in enumerate(theirs):
            _compare(entry, ours[index] if index < len(ours) else {"type": "nothing"})
        if len(ours) > len(theirs):
            raise Mismatch(
                entries[-1].place, Text("the record leaves out a {type} line", type=ours[-1]["type"])
            )
    return follower.hand


def _make_move(follower: Follower, entry: Entry, declaring: bool) -> None:
    fields, place = entry.fields, entry.place
    seat, offer = follower.hand.position.seat_of(fields.actor), follower.referee.ask.offer
    if fields.type == "dahai":
        follower.move(place, seat, Action(DECLARE_RIICHI if declaring else DISCARD, entry.tiles(fields.pai)))
    elif fields.type in CALLS:
        follower.claim(place, seat, Action(CALLS[fields.type], in_order(entry.tiles(*fields.consumed))))
        follower.close_claims()
    elif fields.type in KANS:
        tiles = entry.tiles(*fields.consumed) if fields.type == "ankan" else entry.tiles(fields.pai)
        follower.move(place, seat, Action(KAN, in_order(tiles)))
    elif fields.type == "kita":
        follower.move(place, seat, SET_NORTH_ASIDE)
    elif fields.type == "hora":
        _declare_win(follower, place, seat, self_draw=fields.actor == fields.target)
    elif fields.type == "ryukyoku" and fields.claimants:
        for seat in map(follower.hand.position.seat_of, fields.claimants):
            _declare_win(follower, place, seat, self_draw=not offer or offer.source == seat)
    elif fields.type == "ryukyoku" and offer and _is_three_rons(follower, entry):
        for winner in follower.rules.seats_after(offer.source):
            follower.claim(place, winner, WIN)
    elif fields.type == "ryukyoku" and not offer and not follower.referee.over:
        seat = follower.hand.full_view.turn
        follower.move(
            place, seat, ABORT_ON_KANS if ABORT_ON_KANS in follower.referee.legal(seat) else NINE_TERMINALS
        )
    elif fields.type in ("tsumo", "end_kyoku"):
        follower.close_claims()


def _declare_win(follower: Follower, place: Text, seat: Seat, self_draw: bool) -> None:
    if not self_draw:
        follower.claim(place, seat, WIN)
        return
    follower.close_claims()
    # Four kans may win by themselves, with no tile drawn and nothing to declare.
    if follower.rules.needs_shape(follower.hand.win_for(seat, None)):
        follower.move(place, seat, WIN)


def _make_choices(follower: Follower, choices: Iterator[str]) -> None:
    """Answers what house rules ask. Where the record has no answer that fits, the usual one is given."""
    referee = follower.referee
    while referee.ask.question and not any(WIN in legal for legal in referee.ask.legal.values()):
        for seat in referee.waiting:
            decision = referee.decision(seat)
            legal = {str(action): action for action in decision.legal}
            referee.answer(seat, legal.get(next(choices, ""), decision.fallback))
        referee.resume()


def _is_three_rons(follower: Follower, draw: Entry) -> bool:
    """Not every program gives a reason. Three rons pay nothing, which tells them from an empty wall."""
    if draw.fields.reason:
        return draw.fields.reason == "sanchaho"
    could_win = [seat for seat, legal in follower.referee.ask.legal.items() if WIN in legal]
    return len(could_win) == 3 and not any(draw.line.get("deltas", ()))


def _compare(entry: Entry, played: Line) -> None:
    """Only what both have."""
    others = {theirs: played[ours] for theirs, ours in SAME_VALUE.items() if ours in played}
    for key, ours in (played | others | {"pao": played.get("pao")}).items():
        if key in entry.line and not _means_the_same(key, entry.line[key], ours, played):
            expect(entry.place, key, entry.line[key], ours)


def _means_the_same(key: str, theirs: Any, ours: Any, played: Line) -> bool:
    """Whether a value that may differ from ours is only another program's way to write it."""
    match key, theirs:
        case "consumed", _:
            return sorted(theirs) == sorted(ours)
        case "tehais", _:
            return list(map(sorted, theirs)) == list(map(sorted, ours))
        case "deltas", []:
            return not any(ours)
        case "fu", int():  # a yakuman's mean nothing, and akochan does not round them
            return bool(played["han"] >= YAKUMAN or (theirs != 25 and ours - 10 < theirs <= ours != 25))
        case "fan", int():  # a yakuman is 13 to some, and 100 to others
            return theirs >= YAKUMAN and any(han >= YAKUMAN for han in played["patterns"].values())
        case "tenpais", _:  # only an empty wall makes players say
            return bool(played["reason"] != REASONS[Draw.EXHAUSTIVE])
        case "tsumogiri", False:  # the tile may be the twin of the one that was drawn
            return True
        case "ura_markers", _:  # some programs list them for a winner who had no riichi
            return not ours
    return False


def _rebuild_wall(rules: RuleSet, position: Position, entries: Sequence[Entry]) -> Tiles:
    """Puts each tile that the record shows where the game loop will take it from. The rest are never seen."""
    assert isinstance(rules, RiichiHouse)
    first, size, spare = entries[0], len(rules.tile_set), rules.replacements
    hands = [hand or [] for hand in first.fields.tehais]
    if list(map(len, hands)) != [rules.hand_size] * rules.seat_count:
        raise Refusal(Text("{place}: tehais must be a hand of 13 tiles for each player", place=first.place))
    unused = Counter(rules.tile_set)
    wall: dict[int, Tile] = {}

    def put(entry: Entry, index: int, name: str) -> None:
        [tile] = entry.tiles(name)
        if wall.get(index % size) != tile:
            if index % size in wall or not unused[tile]:
                raise Mismatch(entry.place, Text("the wall has no {name} left for this", name=name))
            unused[tile] -= 1
            wall[index % size] = tile

    dealt = [name for player in position.seating for name in hands[player]]
    for index, name in enumerate(dealt):
        put(first, index, name)
    front, back, indicators, owed = len(dealt), 0, 0, 0
    for entry in entries:
        fields = entry.fields
        if fields.type == "tsumo" and back < owed:
            put(entry, replacement_place(spare, back), fields.pai)
            back += 1
        elif fields.type == "tsumo":
            put(entry, front, fields.pai)
            front += 1
        elif fields.type in ("start_kyoku", "dora"):
            put(entry, indicator_place(spare, indicators), fields.dora_marker)
            indicators += 1
        owed += fields.type in (*KANS, "kita")
        for number, name in enumerate(
            fields.ura_turned if entries[-1].fields.ura_turned else fields.ura_markers
        ):
            if name:
                put(entry, indicator_place(spare, number, under=True), name)
    rest = unused.elements()
    return tuple(wall[index] if index in wall else next(rest) for index in range(size))
