"""Plays riichi beside riichienv, comparing every menu, payment, next deal and final standing.

python -m tests.support.lockstep [HANDS [FIRST_SEED [PLAYERS]]]
"""

import sys
from collections import Counter, deque
from dataclasses import dataclass
from itertools import count
from random import Random

import riichienv
from riichienv import ActionType

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action, Origin
from engine.play.deal import Deal, Position
from engine.play.events import Robbed
from engine.play.referee import Referee
from engine.records.mjai.reader import REASON_SPELLINGS
from engine.records.mjai.writer import RULES, hand_lines
from engine.rules import rule_set
from engine.rules.riichi.play import DECLARE_RIICHI, NINE_TERMINALS
from engine.rules.sanma.play import SET_NORTH_ASIDE
from engine.tiles import KIND, KINDS, ORPHANS, RED_FIVES, SEAT_LETTERS, in_order
from tests.support.walls import stack

PRESETS = {"tenhou": riichienv.GameRule.default_tenhou, "mahjong-soul": riichienv.GameRule.default_mjsoul}
# riichienv numbers the 136 tiles, and the first of each five is the red one.
RED = {4 * KIND[five]: five for five in RED_FIVES}
TILES = [RED.get(number, number // 4) for number in range(136)]
RIICHI = Action(DECLARE_RIICHI)  # riichienv asks for its discard afterwards


class Difference(AssertionError):
    pass


@dataclass(frozen=True)
class Style:
    """How likely a player is to take each kind of chance."""

    win: float = 1
    kan: float = 1
    riichi: float = 0.7
    call: float = 0
    abort: float = 0.4
    sheds_orphans: bool = False


@dataclass(frozen=True)
class Scene:
    """Tiles for `stack`, and the moves that lead up to something rare. Chance decides how it comes out."""

    tiles: dict[str, str]
    opening: str = ""
    styles: tuple[Style, ...] = ()


WAITS_ON_3M = {"W": "12m123456789p22s", "N": "45m123p678s11777z"}
SHEDDER = Style(kan=0, riichi=0, abort=0, sheds_orphans=True)
ONLOOKER = Style(win=0, kan=0, riichi=0.1, abort=0)
SCENES = {
    "an added kan": Scene(
        {"S": "33m", **WAITS_ON_3M, "draws": "3m9s9s9s3m"}, "E discard 3m, S pon 33m, S kan 3m"
    ),
    "a concealed kan": Scene({"E": "111m", "W": "9m19p19s12345677z", "draws": "1m"}, "E kan 1111m"),
    "three waits": Scene({"S": "24m234567s66888p", **WAITS_ON_3M, "draws": "3m"}, "E discard 3m"),
    "dragons": Scene(
        {"S": "23m11556677z147s", "E": "5z", "W": "6z", "N": "56m123p678s222z99s", "draws": "9p9p7z"},
        "E discard 5z, S pon 55z, S discard 1s, W discard 6z, S pon 66z, S discard 4s, "
        "W discard 7z, S pon 77z, S discard 7s",
    ),
    "winds": Scene(
        {"S": "112233445z1478s", "E": "1z", "W": "23z", "N": "4z", "draws": "9p9p9p9p8p8p5z"},
        "E discard 1z, S pon 11z, S discard 1s, W discard 2z, S pon 22z, S discard 4s, "
        "W discard 3z, S pon 33z, S discard 7s, N discard 4z, S pon 44z, S discard 8s",
    ),
    "nagashi": Scene(
        {"E": "119m119p119s1234z", "draws": "5z2m3m4m6z2p3p4p7z2s3s4s"}, styles=(SHEDDER, *[ONLOOKER] * 3)
    ),
    "two nagashi": Scene(
        {"S": "119m119p119s1234z", "N": "99m99p99s1234567z", "draws": "2m5z3m6z2p7z3p1z2s2z3s3z"},
        styles=(ONLOOKER, SHEDDER) * 2,
    ),
    "a replacement": Scene({"E": "111m456p789s23s55z", "draws": "1m", "back": "4s"}, "E kan 1111m"),
    "nine terminals": Scene({"S": "19m19p19s12z", "W": "19m19p19s123z"}),
    "four winds": Scene({"draws": "2222z"}, "E discard 2z, S discard 2z, W discard 2z"),
    "four ready hands": Scene(
        {"E": "789m999p123s2266z", "S": "24m234567s66888p", **WAITS_ON_3M, "draws": "3344z"},
        "E riichi, S riichi, W riichi",
    ),
}
WAITS_ON_3P = {"S": "24p234567s66888s", "W": "12p456789p11122s"}
THREE_SEAT_SCENES = {
    "an added kan": Scene(
        {"S": "33p", "W": WAITS_ON_3P["W"], "draws": "3p9s9s3p"}, "E discard 3p, S pon 33p, S kan 3p"
    ),
    "a concealed kan": SCENES["a concealed kan"],
    "two waits": Scene({**WAITS_ON_3P, "draws": "3p"}, "E discard 3p"),
    "dragons": Scene(
        {"S": "23p11556677z147s", "E": "5z", "W": "67z", "draws": "9p9p9p"},
        "E discard 5z, S pon 55z, S discard 1s, W discard 6z, S pon 66z, S discard 4s, "
        "W discard 7z, S pon 77z, S discard 7s",
    ),
    "nagashi": Scene(
        {"E": "119m119p119s1223z", "draws": "5z2p3p6z4p5p7z2s3s1z4s5s"}, styles=(SHEDDER, ONLOOKER, ONLOOKER)
    ),
    "nine terminals": SCENES["nine terminals"],
    "four winds": Scene({"draws": "2222z"}, "E discard 2z, S discard 2z, W discard 2z, E discard 2z"),
    "three ready hands": Scene(
        {"E": "999m999p345s2266z", **WAITS_ON_3P, "draws": "333z4z"}, "E riichi, S riichi, W riichi"
    ),
    "a North with yaku": Scene(
        {"S": "123456p789s5554z", "W": "111m234567s4666z", "draws": "4z"}, "E kita 4z"
    ),
    "a North with none": Scene({"S": "123456p789s111m4z", "draws": "44z"}, "E kita 4z"),
    "a North in riichi": Scene(
        {"E": "111m123456p789s4z", "S": "999m456p789s23s55z", "draws": "1z2z4z3z4z", "back": "4s"},
        "E riichi, S riichi",
    ),
    "a North's replacement": Scene({"E": "111m456p789s23s55z", "draws": "4z", "back": "4s"}, "E kita 4z"),
    "a North after a kan": Scene(
        {"E": "1m", "S": "111m4z", "W": "123456p789s5554z"}, "E discard 1m, S kan 111m, S kita 4z"
    ),
}
MIDWAY_SCORES = {
    4: [[25000] * 4, [900, 1000, 30100, 68000], [30000, 30000, 20000, 20000], [29000, 29500, 21500, 20000]],
    3: [[35000] * 3, [900, 1000, 103100], [40000, 40000, 25000], [39000, 39500, 26500]],
}


def clumped_wall(rules, chance):
    """Like tiles lie near each other, which makes for kans, flushes and quick wins."""
    order, spread = chance.choice([KINDS, chance.sample(KINDS, len(KINDS))]), chance.choice([1, 2, 4])
    tiles = sorted(
        (tile for tile in TILES if tile in rules.tile_set),
        key=lambda tile: order.index(KIND[tile]) + chance.gauss(0, spread),
    )
    dealt = 13 * rules.seat_count
    return (*tiles[:dealt], *chance.sample(tiles[dealt:], len(tiles) - dealt))


def numbered(wall, seats):
    """As riichienv takes a wall: it deals four tiles at a time, and then one each."""
    spare = {tile: [number for number, each in enumerate(TILES) if each == tile] for tile in wall}
    numbers = [spare[tile].pop() for tile in wall]
    hands = [numbers[13 * seat : 13 * seat + 13] for seat in range(seats)]
    dealt = [number for start in (0, 4, 8, 12) for hand in hands for number in hand[start : start + 4]]
    return dealt + numbers[13 * seats :]


def translated(action):
    tiles = in_order(TILES[number] for number in action.consume_tiles)
    match action.action_type:
        case ActionType.DISCARD:
            return Action(DISCARD, (TILES[action.tile],))
        case ActionType.CHI:
            return Action(CHI, tiles)
        case ActionType.PON:
            return Action(PON, tiles)
        case ActionType.DAIMINKAN | ActionType.ANKAN:
            return Action(KAN, tiles)
        case ActionType.KAKAN:
            return Action(KAN, (TILES[action.tile],))
        case ActionType.RON | ActionType.TSUMO:
            return WIN
        case ActionType.RIICHI:
            return RIICHI
        case ActionType.KYUSHU_KYUHAI:
            return NINE_TERMINALS
        case ActionType.KITA:
            return SET_NORTH_ASIDE
        case ActionType.PASS:
            return PASS


def endings(lines):
    """Who won or why nobody did, and each payment."""
    wins = sorted((line["actor"], line["deltas"]) for line in lines if line["type"] == "hora")
    draws = [(line["reason"], line["deltas"]) for line in lines if line["type"] == "ryukyoku"]
    return wins + [(REASON_SPELLINGS.get(reason, reason), deltas) for reason, deltas in draws]


class Game:
    """A whole match on riichienv's walls, or one hand on a stacked wall from some point in a match."""

    def __init__(self, seed, seats=4):
        self.seed, self.chance, self.counts = seed, Random(seed), Counter()
        preset = self.chance.choice(list(PRESETS))
        self.rules = rule_set(RULES[seats], {"preset": preset})
        self.env = riichienv.RiichiEnv(game_mode=f"{seats}p-red-half", seed=seed, rule=PRESETS[preset]())
        self.is_whole, self.scene = seed % 60 == 0, Scene({})
        if self.is_whole:
            self.position, self.asked = self.rules.first_position(), self.env.reset()
        elif seed % 2:
            scenes = list((SCENES if seats == 4 else THREE_SEAT_SCENES).values())
            self.scene = scenes[seed // 2 % len(scenes)]
            self.start_midway(stack(self.rules, **self.scene.tiles, seed=seed))
        else:
            self.start_midway(clumped_wall(self.rules, self.chance))

    def start_midway(self, wall):
        choice, seats = self.chance.choice, self.rules.seat_count
        last = 2 * seats - 1
        passes, honba = choice([*range(3 * seats), last, last, last]), choice([0, 1, 3])
        sticks, usual = choice([0, 0, 2]), MIDWAY_SCORES[seats]
        scores = self.chance.sample(usual[0] if passes > last else choice(usual), seats)
        dealer = passes % seats
        self.position = Position(
            (dealer, *self.rules.seats_after(dealer)), tuple(scores), passes, honba, sticks
        )
        self.asked = self.env.reset(
            oya=dealer,
            wall=numbered(wall, seats),
            round_wind=passes // seats,
            scores=scores,
            honba=honba,
            kyotaku=sticks,
        )

    def expect(self, what, ours, theirs):
        if ours != theirs:
            raise Difference(f"seed {self.seed}, {what}: {ours} here, but {theirs} in riichienv")

    def play(self):
        env = self.env
        while True:
            hand = self.play_hand()
            self.position = after = self.rules.next_position(hand)
            self.expect("the match is over", self.rules.ends_match(hand, 2), env.done())
            if env.done():
                end = self.rules.conclude(after)
                self.expect("the standing", (list(end.scores), list(end.places)), (env.scores(), env.ranks()))
                self.counts["ends of matches"] += 1
                return self
            self.expect(
                "the next deal",
                (list(after.scores), after.streak, after.deposits, after.seating[0], after.round),
                (env.scores(), env.honba, env.riichi_sticks, env.oya, env.round_wind),
            )
            if not self.is_whole:
                return self

    def play_hand(self):
        env, choice = self.env, self.chance.choice
        hands, logged = env.hands, len(env.mjai_log)
        hands[env.oya].remove(env.drawn_tile)
        dealt = [number for player in self.position.seating for number in hands[player]]
        wall = tuple(TILES[number] for number in [*dealt, env.drawn_tile, *reversed(env.wall)])
        self.referee = referee = Referee(self.rules, Deal(self.position, wall))
        self.opening = deque(filter(None, self.scene.opening.split(", ")))
        self.styles = self.scene.styles or [
            Style(win=choice([0.4, 1, 1]), kan=choice([0.5, 1]), call=choice([0, 0.5, 1]))
            for _ in self.rules.seats
        ]
        while not referee.over:
            self.step()
            referee.run_on()
        lines = list(hand_lines(referee.hand))
        self.expect("the payments", endings(lines), endings(env.mjai_log[logged:]))
        self.tally(lines)
        return referee.hand

    def menus(self):
        """riichienv's, by seat, each move with riichienv's own object for it."""
        return {
            self.position.seat_of(player): {translated(action): action for action in seen.legal_actions()}
            for player, seen in self.asked.items()
        }

    def compare_menus(self, ours, theirs):
        def written(menus):
            return {SEAT_LETTERS[seat]: sorted(map(str, set(menu))) for seat, menu in menus.items()}

        self.expect(f"the menus after move {len(self.referee.moves)}", written(ours), written(theirs))
        self.counts["menus"] += len(ours)

    def step(self):
        legal, menus, seating = self.referee.ask.legal, self.menus(), self.position.seating
        ours = {seat: [RIICHI if a.verb == DECLARE_RIICHI else a for a in legal[seat]] for seat in legal}
        self.compare_menus(ours, menus)
        moves = {seat: self.choose(seat, menu) for seat, menu in ours.items()}
        self.asked = self.env.step({seating[seat]: menus[seat][move] for seat, move in moves.items()})
        for seat, move in moves.items():
            if move == RIICHI:
                discards = [Action(DISCARD, a.tiles) for a in legal[seat] if a.verb == DECLARE_RIICHI]
                self.compare_menus({seat: discards}, menus := self.menus())
                discard = self.chance.choice(discards)
                self.asked = self.env.step({seating[seat]: menus[seat][discard]})
                self.referee.answer(seat, Action(DECLARE_RIICHI, discard.tiles))
            elif seat in self.referee.waiting:
                self.referee.answer(seat, move)

    def choose(self, seat, menu):
        chance, style = self.chance, self.styles[seat]
        discards = [move for move in menu if move.verb == DISCARD]
        if self.opening:
            for move in menu:
                if f"{SEAT_LETTERS[seat]} {move}" == self.opening[0]:
                    self.opening.popleft()
                    return move
            # Nobody spoils the scene, or their part in it.
            drawn = Action(DISCARD, (self.referee.hand.seats[seat].drawn,))
            return next(move for move in (PASS, drawn, *discards) if move in menu)
        for verbs, likelihood in [
            ([WIN.verb], style.win),
            ([KAN], style.kan),
            ([SET_NORTH_ASIDE.verb], style.kan),
            ([DECLARE_RIICHI], style.riichi),
            ([CHI, PON], style.call),
            ([NINE_TERMINALS.verb], style.abort),
        ]:
            if (moves := [move for move in menu if move.verb in verbs]) and chance.random() < likelihood:
                return chance.choice(moves)
        if not discards:
            return PASS
        chance.shuffle(discards)
        if style.sheds_orphans:
            return max(discards, key=lambda move: move.tiles[0] in ORPHANS)
        held = self.env.hands[self.position.seating[seat]]

        def distance_without(move):
            gone = next(number for number in held if TILES[number] == move.tiles[0])
            return riichienv.calculate_shanten([number for number in held if number != gone])

        return min(discards, key=distance_without)

    def tally(self, lines):
        wins = [line for line in lines if line["type"] == "hora"]
        robbed = [event.kan.concealed for event in self.referee.hand.happened(Robbed)]
        offer = self.referee.hand.claimed
        liable = [win["actor"] == win["target"] for win in wins if "pao" in win]
        self.counts.update(line["reason"] for line in lines if line["type"] == "ryukyoku")
        self.counts.update("robbed concealed kans" if hidden else "robbed added kans" for hidden in robbed)
        self.counts.update("pao on a self-draw" if drawn else "pao on a ron" for drawn in liable)
        self.counts.update(
            {
                "hands": 1,
                "wins": len(wins),
                "wins after a kan": sum("嶺上開花" in win["patterns"] for win in wins),
                "Norths set aside": sum(line["type"] == "kita" for line in lines),
                "robbed Norths": bool(offer and offer.origin is Origin.SET_ASIDE),
                "two winners": len(wins) == 2,
                "three winners": len(wins) == 3,
            }
        )


def play(hands=2000, first_seed=0, seats=4):
    """What occurred in at least this many hands, and how each game that differed first did."""
    counts, differences = Counter(), []
    for game in (Game(seed, seats) for seed in count(first_seed)):
        if counts["hands"] + len(differences) >= hands:
            break
        try:
            game.play()
        except Difference as difference:
            differences.append(str(difference))
        counts += game.counts
    return counts, differences


if __name__ == "__main__":
    counts, differences = play(*map(int, sys.argv[1:]))
    print(*(f"{number:8} {name}" for name, number in counts.most_common()), sep="\n")
    print(f"{len(differences):8} differences", *differences, sep="\n")
    sys.exit(bool(differences))
