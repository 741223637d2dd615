"""The dead wall and its indicators: when each is turned, and which ura a winner takes."""

from collections.abc import Iterable, Sequence

from engine.play.actions import Action, Flow, Verb
from engine.play.deal import Deal, Wall
from engine.play.events import Turned
from engine.rules.riichi.scoring import RiichiScoring
from engine.rules.riichi.state import RiichiState
from engine.rules.riichi.yaku import dora_kinds
from engine.text import Text
from engine.tiles import EAST, Seat, Tile, Tiles, count_kinds

DORA_LABEL = Text("Dora indicator")
URA_LABEL = Text("Ura indicator")
TAKE_URA = Action(Verb("take-ura", Text("Take ura"), Text("Ura dora can only add to your win.")))
REFUSE_URA = Action(Verb("refuse-ura", Text("Refuse ura"), Text("A smaller win may keep the match going.")))

REPLACEMENTS = 4


def indicator_place(number: int, under: bool = False) -> int:
    """Where it lies, counting back from the end of the wall, beyond the four replacement tiles."""
    return -REPLACEMENTS - 1 - 2 * number - under


class Dora(RiichiState):
    def __init__(self, rules: RiichiScoring, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.dealt_wall = deal.wall
        self.dead_reach = rules.dead_wall  # how far the dead wall extends from the end of the dealt one
        self.indicators = 0
        self.kan_indicators: set[int] = set()
        self.indicator_owed = False  # an open kan's is turned late
        self.changed_dora: set[Tile] = set()
        self.ura_turned: list[int] = []

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, self.rules.dead_wall)

    def extend_dead_wall(self, tiles: int) -> None:
        tiles = min(tiles, self.wall.left)
        self.wall.dead += tiles
        self.dead_reach += tiles

    def has_stack(self, number: int, growth: int = 0) -> bool:
        """Whether an indicator and the tile under it are in the dead wall, once that has grown."""
        return -indicator_place(number, under=True) <= self.dead_reach + min(growth, self.wall.left)

    def indicator_tiles(self) -> Tiles:
        return tuple(self.dealt_wall[indicator_place(number)] for number in range(self.indicators))

    def turn_indicator(self) -> None:
        self.indicators += 1
        self.emit(Turned(DORA_LABEL, self.indicator_tiles()[-1]))

    def turn_opening_indicators(self) -> None:
        count = self.rules.most_opening_indicators
        if self.rules.most_dice:
            first, second = self.roll(EAST, 2)
            if first != second or (self.rules.opening_indicators == "doubles-1-6" and first not in (1, 6)):
                count = 1
            elif first != 1:
                count = 2
        for _ in range(count):
            self.turn_indicator()

    def turn_kan_indicator(self) -> None:
        if self.rules.kan_dora and self.has_stack(self.indicators):
            self.kan_indicators.add(self.indicators)
            self.turn_indicator()

    def turn_owed_indicator(self) -> None:
        if self.indicator_owed:
            self.indicator_owed = False
            self.turn_kan_indicator()

    # A new indicator for a dora that has run out

    def change_dora(self) -> None:
        rules, growth = self.rules, self.rules.dora_change_dead_wall
        while rules.dora_change and not (rules.dora_change_limit == "once" and self.changed_dora):
            gone = count_kinds(self.tiles_gone())
            dora = dora_kinds(self.indicator_tiles(), rules.dora_from_indicator)
            spent = [kind for kind in dora if gone[kind] == 4 and kind not in self.changed_dora]
            if not spent or not self.has_stack(self.indicators, growth):
                return
            self.changed_dora.add(spent[0])
            self.extend_dead_wall(growth)
            self.turn_indicator()

    def tiles_gone(self) -> Iterable[Tile]:
        discards = [discard for seat in self.seats for discard in seat.river]
        if self.rules.dora_change_trigger == "discarded":
            return [discard.tile for discard in discards]
        if self.rules.dora_change_trigger == "visible":
            return [*self.full_view.tiles_on_show(), *self.indicator_tiles()]
        return [*(discard.tile for discard in discards if not discard.called), *self.indicator_tiles()]

    # Ura, which are looked at only once a win is declared, so that they can sway nothing before it

    def take_ura(self, winners: Sequence[Seat]) -> Flow[dict[Seat, Tiles]]:
        """The ura indicators that count for each winner. Two decide together, so neither sees more."""
        taken: dict[Seat, Tiles] = dict.fromkeys(winners, ())
        deciding = [seat for seat in winners if self.statuses[seat].riichi]
        mode, stacks = self.rules.ura_refusal_mode, self.stacks_with_ura()
        lots = [stacks] if mode in ("unseen", "all-or-none") else [[number] for number in stacks]
        for lot in lots:
            if not (deciding and lot):
                break
            if not mode.startswith("unseen"):
                self.turn_ura(stacks if mode == "any" else lot)
            takers = (
                (yield from self.ask_for_ura(deciding, lot, stacks)) if self.rules.ura_refusal else deciding
            )
            for seat in takers:
                taken[seat] += self.turn_ura(lot)
            if mode not in ("each", "any"):
                deciding = takers
        return taken

    def stacks_with_ura(self) -> list[int]:
        if not self.rules.ura_dora or len(self.kans) > REPLACEMENTS:
            return []
        return [n for n in range(self.indicators) if self.rules.kan_ura or n not in self.kan_indicators]

    def ask_for_ura(self, seats: Sequence[Seat], lot: list[int], stacks: list[int]) -> Flow[list[Seat]]:
        question = Text("Take the ura dora?")
        if lot != stacks:
            question = Text(
                "Take ura indicator {number} of {count}?", number=stacks.index(lot[0]) + 1, count=len(stacks)
            )
        legal = dict.fromkeys(seats, (TAKE_URA, REFUSE_URA))
        answers = yield from self.choose(legal, Text("The hand is won; the ura may be refused"), question)
        return [seat for seat in seats if answers[seat] == TAKE_URA]

    def turn_ura(self, stacks: Sequence[int]) -> Tiles:
        for number in stacks:
            if number not in self.ura_turned:
                self.ura_turned.append(number)
                self.emit(Turned(URA_LABEL, self.ura_tile(number)))
        return tuple(map(self.ura_tile, stacks))

    def ura_tile(self, number: int) -> Tile:
        return self.dealt_wall[indicator_place(number, under=True)]
