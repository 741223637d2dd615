"""`strong` against another program in riichi, two against two at this referee, each wall twice.

`majiang FOLDER` seats @kobalab/majiang-ai, which npm has installed in that folder.
`checkout FOLDER` seats the `strong` of another version of this project.
"""

import json
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from subprocess import PIPE, Popen

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN
from engine.play.events import Dealt, Discarded, Drew, Melded, Turned
from engine.play.referee import Referee
from engine.players import strong
from engine.players.duplicate import Lead, lead_in, numbered_deal, rotations
from engine.rules import rule_set
from engine.rules.riichi.play import DECLARE_RIICHI, NINE_TERMINALS
from engine.tiles import CODES, HIDDEN

RULES = rule_set("riichi")

# It follows the hand at a referee of its own, and is asked for one seat's move at a time.
CHECKOUT = """
import json, sys
from engine.play.deal import Deal
from engine.play.referee import Referee
from engine.players import PLAYERS
from engine.rules import rule_set

rules = rule_set("riichi")
for wall, dice, moves, seat in map(json.loads, sys.stdin):
    if wall:
        referee = Referee(rules, Deal(rules.first_position(), tuple(wall), tuple(dice)))
    for mover, move in moves:
        referee.run_on()
        referee.answer(mover, next(each for each in referee.legal(mover) if str(each) == move))
    referee.run_on()
    print(json.dumps(str(PLAYERS["strong"](rules, referee.decision(seat), None))), flush=True)
"""


class Rival:
    def __init__(self, command, **settings):
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, text=True, **settings)
        self.asked = self.overruled = 0

    def ask(self, *question):
        self.asked += 1
        print(json.dumps(question), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


class Checkout(Rival):
    def __init__(self, folder):
        super().__init__([sys.executable, "-c", CHECKOUT], cwd=folder)
        self.referee, self.told = None, 0

    def choose(self, referee, seat):
        is_new = referee is not self.referee
        moves = [(mover, str(move)) for mover, move in referee.moves[0 if is_new else self.told :]]
        self.referee, self.told = referee, len(referee.moves)
        answer = self.ask(referee.deal.wall * is_new, referee.deal.dice, moves, seat)
        return next(move for move in referee.legal(seat) if str(move) == answer)


class Majiang(Rival):
    def __init__(self, folder):
        modules = {"NODE_PATH": str(Path(folder, "node_modules").resolve())}
        super().__init__(["node", Path(__file__).with_name("majiang_seat.js")], env=os.environ | modules)
        self.told = {}

    def choose(self, referee, seat):
        decision = referee.decision(seat)
        view, messages = decision.view, list(_messages(decision.view))
        last_view, told = self.told.get(seat, (None, 0))
        fresh = messages[told if view is last_view else 0 :]
        self.told[seat] = view, len(messages)
        # It answers only the last message, so a new dora goes ahead of the move that it must answer.
        answer = self.ask(seat, fresh[:-2] + sorted(fresh[-2:], key=lambda m: "kaigang" not in m))
        for move in decision.legal:
            if _is_meant(move, answer, decision.offer):
                return move
        self.overruled += 1
        return decision.fallback


def _tile(tile):
    return "" if tile == HIDDEN else CODES[tile][::-1]


def _numbers(tiles):
    return "".join(CODES[tile][0] for tile in tiles)


def _meld(meld, seat):
    suit, own = CODES[meld.tiles[0]][1], list(meld.tiles)
    if meld.concealed:
        return suit + "".join(sorted(_numbers(own), reverse=True))
    side = " +=-"[(meld.feeder - seat) % 4]
    if meld.is_run:
        return suit + "".join(CODES[tile][0] + side * (tile == meld.called) for tile in own)
    added = [] if meld.added is None else [meld.added]
    for tile in (meld.called, *added):
        own.remove(tile)
    return (
        suit + "".join(sorted(_numbers(own), reverse=True)) + _numbers([meld.called]) + side + _numbers(added)
    )


def _messages(view):
    """The seat's own view, in majiang's words."""
    dealt = next(e.tiles for e in view.events if isinstance(e, Dealt) and e.seat == view.viewer)
    first = next(event for event in view.events if isinstance(event, Turned))
    hands = ["".join(map(_tile, dealt)) * (seat == view.viewer) for seat in RULES.seats]
    counters = dict.fromkeys(("zhuangfeng", "jushu", "changbang", "lizhibang"), 0)
    yield {"qipai": counters | {"defen": view.position.scores, "baopai": _tile(first.tile), "shoupai": hands}}
    after_kan = False
    for event in view.events:
        if isinstance(event, Drew):
            yield {"gangzimo" if after_kan else "zimo": {"l": event.seat, "p": _tile(event.tile)}}
            after_kan = False
        elif isinstance(event, Discarded):
            yield {"dapai": {"l": event.seat, "p": _tile(event.tile) + "*" * event.sideways}}
        elif isinstance(event, Melded):
            meld, after_kan = event.meld, event.meld.is_kan
            is_own = meld.concealed or meld.added is not None
            yield {"gang" if is_own else "fulou": {"l": event.seat, "m": _meld(meld, event.seat)}}
        elif isinstance(event, Turned) and event is not first:
            yield {"kaigang": {"baopai": _tile(event.tile)}}


def _is_meant(move, answer, offer):
    if discard := answer.get("dapai"):
        return (
            move.verb == (DECLARE_RIICHI if "*" in discard else DISCARD)
            and _tile(move.tiles[0]) == discard[:2]
        )
    if meld := answer.get("fulou") or answer.get("gang"):
        if move.verb not in (CHI, PON, KAN) or CODES[move.tiles[0]][1] != meld[0]:
            return False
        numbers = _numbers([*move.tiles, offer.tile] if offer else move.tiles)
        return numbers == meld[-1] or sorted(numbers) == sorted(filter(str.isdigit, meld))
    return move == (WIN if "hule" in answer else NINE_TERMINALS if "daopai" in answer else PASS)


def lead_on_wall(rival, seed):
    leads = []
    for seated in rotations(["strong", "rival"] * 2):
        referee = Referee(RULES, numbered_deal(RULES, seed))
        referee.run_on()
        while not referee.over:
            if seated[seat := referee.waiting[0]] == "strong":
                referee.answer(seat, strong.choose(RULES, referee.decision(seat)))
            else:
                referee.answer(seat, rival.choose(referee, seat))
            referee.run_on()
        leads.append(lead_in(referee.hand.payments, seated, "strong"))
    return sum(leads) / len(leads)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rival", choices=["majiang", "checkout"])
    parser.add_argument("folder")
    parser.add_argument("walls", type=int)
    parser.add_argument("--seed", type=int, default=0, help="of the first wall")
    options = parser.parse_args()
    rival, leads = (Majiang if options.rival == "majiang" else Checkout)(options.folder), []
    with rival.process:
        for seed in range(options.seed, options.seed + options.walls):
            leads.append(lead_on_wall(rival, seed))
            if len(leads) % 50 == 0 or len(leads) == options.walls > 1:
                print(
                    "{} walls: {:+.0f} ± {:.0f} a hand for each seat;".format(len(leads), *Lead.over(leads)),
                    end=" ",
                )
                print(f"{rival.overruled} of the rival's {rival.asked} answers were not legal", flush=True)


if __name__ == "__main__":
    main()
