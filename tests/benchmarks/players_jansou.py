"""Seats one of this engine's players at jansou's table, where jansou deals, referees and scores."""

from dataclasses import replace
from random import Random

from jansou.core.hand import MeldType
from jansou.core.rules import preset
from jansou.core.tiles import Wind
from jansou.game import actions, events
from jansou.game.agents import Agent, SmartEfficiencyAgent
from jansou.game.environment import Environment

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action, Offer
from engine.play.deal import Position
from engine.play.events import Dealt, Deposited, Discarded, Drew, Marked, Melded, Turned
from engine.play.referee import Decision
from engine.play.view import View
from engine.rules import rule_set
from engine.rules.riichi.play import DECLARE_RIICHI, NINE_TERMINALS
from engine.rules.riichi.wall import DORA_LABEL
from engine.tiles import HIDDEN, KIND, RED_FIVES, Meld, in_order

RULES = rule_set("riichi")
EAST_ONLY = replace(preset("tenhou"), game_length=Wind.EAST)
LIVE_WALL = 70


def ours(tile):
    if tile is None:
        return HIDDEN
    return RED_FIVES[tile.kind // 9] if tile.red else int(tile.kind)


class Guest(Agent):
    """Builds a view from the events that jansou shows its seat, and from nothing else."""

    def __init__(self, player, chance):
        self.player, self.chance = player, chance

    def observe(self, event):
        if isinstance(event, events.DealStart):
            self.start(event)
        elif isinstance(event, events.Draw):
            self.view.add(Drew(self.seat(event.seat), ours(event.tile), self.view.left - 1))
        elif isinstance(event, events.Discard):
            seat = self.seat(event.seat)
            if event.riichi:
                self.view.add(Marked(seat, DECLARE_RIICHI.key, DECLARE_RIICHI.label))
            self.view.add(Discarded(seat, ours(event.tile), sideways=event.riichi))
            self.offer = Offer(seat, ours(event.tile))
        elif isinstance(event, events.Call):
            self.view.add(Melded(self.seat(event.caller), self.meld(event)))
        elif isinstance(event, events.IndicatorReveal):
            self.view.add(Turned(DORA_LABEL, ours(event.tile)))
        elif isinstance(event, events.RiichiAccepted):
            self.view.add(Deposited(self.seat(event.seat), RULES.deposit))

    def seat(self, player):
        return self.view.position.seat_of(player)

    def start(self, deal):
        seating = tuple((deal.dealer + seat) % 4 for seat in range(4))
        passes = 4 * deal.round_wind + deal.dealer
        position = Position(seating, deal.scores, passes, deal.honba, deal.deposits // RULES.deposit)
        me = next(player for player, hand in enumerate(deal.hands) if hand)
        self.view = View(position, position.seat_of(me))
        self.view.left = LIVE_WALL
        self.view.add(Turned(DORA_LABEL, ours(deal.dora_indicator)))
        for player, hand in enumerate(deal.hands):
            self.view.add(Dealt(self.seat(player), tuple(map(ours, hand or [None] * 13))))

    def meld(self, call):
        tiles = in_order(map(ours, call.tiles))
        if call.meld_type is MeldType.ANKAN:
            return Meld(tiles, concealed=True)
        if call.meld_type is not MeldType.SHOUMINKAN:
            return Meld(tiles, feeder=self.offer.source, called=self.offer.tile)
        melds = self.view.seats[self.seat(call.caller)].melds
        pon = next(meld for meld in melds if not meld.is_run and meld.kind == KIND[tiles[0]])
        added = next(tile for tile in tiles if tiles.count(tile) > pon.tiles.count(tile))
        return replace(pon, tiles=tiles, added=added)

    def act(self, seat, kind, offered):
        if isinstance(offered[0], actions.DeclareTenpai):
            return actions.DeclareTenpai(declare=True)
        legal = {self.move(action): action for action in offered}
        fallback = WIN if WIN in legal else PASS if PASS in legal else next(reversed(legal))
        decision = Decision(self.view, list(legal), fallback, self.offer if PASS in legal else None, None)
        return legal[self.player(RULES, decision, self.chance)]

    def move(self, action):
        standing = self.view.seats[self.view.viewer].standing
        match action:
            case actions.Discard(tile):
                return Action(DISCARD, (ours(tile),))
            case actions.Riichi(tile):
                return Action(DECLARE_RIICHI, (ours(tile),))
            case actions.AddedKan(tile):
                return Action(KAN, (ours(tile),))
            case actions.Chii(tiles):
                return Action(CHI, in_order(map(ours, tiles)))
            case actions.Pon(tiles):
                return Action(PON, in_order(map(ours, tiles)))
            case actions.ClosedKan(kind):
                return Action(KAN, in_order(tile for tile in standing if KIND[tile] == kind))
            case actions.OpenKan():
                return Action(KAN, in_order(tile for tile in standing if KIND[tile] == KIND[self.offer.tile]))
        plain = {
            actions.Tsumo: WIN,
            actions.Ron: WIN,
            actions.Pass: PASS,
            actions.NineTerminals: NINE_TERMINALS,
        }
        return plain[type(action)]


def place_among_agents(player, seed, chair):
    """1 to 4, in one East-only game. A seed gives the same walls whichever chair the player takes."""
    agents = [SmartEfficiencyAgent(4 * seed + other) for other in range(4)]
    agents[chair] = Guest(player, Random(seed))
    return Environment(EAST_ONLY, seed=seed).run(agents).ranking.index(chair) + 1


def agents_alone(agent, seed):
    """Plays one East-only game among four of them, and returns how many hands it took."""
    table = Environment(EAST_ONLY, seed=seed)
    table.run([agent(4 * seed + chair) for chair in range(4)])
    return len(table.records)
