"""The dead wall, the dora indicators that lie in it, and the kans that draw from it."""

from collections.abc import Iterable, Sequence

from engine.play.actions import Offer
from engine.play.deal import Wall
from engine.play.events import Turned
from engine.play.view import View
from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.patterns import dora_kinds
from engine.text import Text
from engine.tiles import Meld, Seat, Tile, Tiles, count_kinds

DORA_LABEL = Text("Dora indicator")
URA_LABEL = Text("Ura indicator")


def indicator_place(replacements: int, number: int, under: bool = False) -> int:
    """Where it lies, counting back from the end of the wall, beyond the replacement tiles."""
    return -replacements - 1 - 2 * number - under


def replacement_place(replacements: int, number: int) -> int:
    """In the dealt wall. Once the usual ones are gone, the tiles under the indicators serve."""
    if number < replacements:
        return -1 - number
    return indicator_place(replacements, number - replacements, under=True)


def _is_open(kan: Meld) -> bool:
    """Made from a discard, and not added to a pon."""
    return kan.feeder is not None and kan.added is None


class RiichiWall(Wall):
    def __init__(self, tiles: Tiles, dead: int, replacements: int) -> None:
        super().__init__(tiles, dead)
        self.replacements, self.replaced = replacements, 0
        self.dealt = tiles
        self.dead_reach = dead  # how far the dead wall extends from the end of the dealt one

    def extend_dead(self, tiles: int) -> None:
        tiles = min(tiles, self.left)
        self.dead += tiles
        self.dead_reach += tiles

    def has_stack(self, number: int, growth: int = 0) -> bool:
        """Whether an indicator and the tile under it are in the dead wall, once that has grown."""
        depth = -indicator_place(self.replacements, number, under=True)
        return depth <= self.dead_reach + min(growth, self.left)

    def indicator_tile(self, number: int, under: bool = False) -> Tile:
        return self.dealt[indicator_place(self.replacements, number, under)]

    def ura_tile(self, number: int) -> Tile:
        return self.indicator_tile(number, under=True)

    def can_replace(self, growth: int) -> bool:
        return self.replaced < self.replacements or self.has_stack(self.replaced - self.replacements, growth)

    def replacement(self, seat: Seat) -> Tile:
        # Every earlier replacement lay nearer the end of the wall, and has left it.
        place = replacement_place(self.replacements, self.replaced) + self.replaced
        self.replaced += 1
        tile = self.tiles[place]
        del self.tiles[place]
        self.dead -= 1
        return tile


class Dora:
    """The indicators that are face up, and when each is turned."""

    def __init__(self, rules: RiichiHouse, wall: RiichiWall, view: View) -> None:
        self.rules, self.wall, self.view = rules, wall, view
        self.indicators = 0
        self.kan_indicators: set[int] = set()
        self.indicator_owed = False  # an open kan's is turned late
        self.changed_dora: set[Tile] = set()

    def indicator_tiles(self) -> Tiles:
        return tuple(map(self.wall.indicator_tile, range(self.indicators)))

    def turn_indicator(self) -> None:
        self.indicators += 1
        self.view.add(Turned(DORA_LABEL, self.indicator_tiles()[-1]))

    def turn_opening_indicators(self, dice: Sequence[int]) -> None:
        count = self.rules.most_opening_indicators
        if dice:
            first, second = dice
            if first != second or (self.rules.opening_indicators == "doubles-1-6" and first not in (1, 6)):
                count = 1
            elif first != 1:
                count = 2
        for _ in range(count):
            self.turn_indicator()

    def turn_kan_indicator(self) -> None:
        if self.rules.kan_dora and self.wall.has_stack(self.indicators):
            self.kan_indicators.add(self.indicators)
            self.turn_indicator()

    def turn_owed_indicator(self) -> None:
        if self.indicator_owed:
            self.indicator_owed = False
            self.turn_kan_indicator()

    def turn_indicators_for_win(self, offer: Offer | None) -> None:
        robbed = offer is not None and offer.is_of_kan
        if (robbed and self.rules.kan_dora_on_chankan) or (not offer and self.rules.kan_dora_on_rinshan):
            self.turn_owed_indicator()
            if robbed:
                self.turn_kan_indicator()

    # A new indicator for a dora that has run out

    def change(self) -> None:
        rules, growth = self.rules, self.rules.dora_change_dead_wall
        while rules.dora_change and not (rules.dora_change_limit == "once" and self.changed_dora):
            gone = count_kinds(self.tiles_gone())
            dora = dora_kinds(self.indicator_tiles(), rules.dora_from_indicator, rules.kinds)
            spent = [kind for kind in dora if gone[kind] == 4 and kind not in self.changed_dora]
            if not spent or not self.wall.has_stack(self.indicators, growth):
                return
            self.changed_dora.add(spent[0])
            self.wall.extend_dead(growth)
            self.turn_indicator()

    def tiles_gone(self) -> Iterable[Tile]:
        discards = [discard for seat in self.view.seats for discard in seat.river]
        if self.rules.dora_change_trigger == "discarded":
            return [discard.tile for discard in discards]
        if self.rules.dora_change_trigger == "visible":
            return [*self.view.tiles_on_show(), *self.indicator_tiles()]
        return [*(discard.tile for discard in discards if not discard.called), *self.indicator_tiles()]


class Kans:
    """The kans of one hand, and what the house rules make of them."""

    def __init__(self, rules: RiichiHouse, dora: Dora) -> None:
        self.rules, self.dora, self.wall = rules, dora, dora.wall
        self.made: list[tuple[Seat, Meld]] = []  # those that were not robbed, in order
        self.unfinished = False  # the newest has yet to be replaced
        self.will_abort = False

    def __len__(self) -> int:
        return len(self.made)

    def made_by(self, seat: Seat) -> int:
        return [maker for maker, _ in self.made].count(seat)

    def most_of_others(self, seat: Seat) -> int:
        return max(map(self.made_by, self.rules.seats_after(seat)))

    def is_fifth_that_aborts(self, seat: Seat) -> bool:
        return self.rules.fifth_kan_after_solo_four.startswith("abort") and self.most_of_others(seat) == 4

    def live_tiles_lost(self, earlier_kans: int) -> int:
        if self.rules.last_replacement == "never-last":
            return 0
        losses = {"same": 1, "shrinks": 0, "grows": 2, "grows-from-second": 3 if earlier_kans else 1}
        return losses[self.rules.dead_wall_on_kan]

    # Whether one may be made

    def objection(self, seat: Seat, follows_a_kan: bool) -> Text | None:
        rules, most = self.rules, self.most_of_others(seat)
        may_pass_four = rules.fifth_kan_after_solo_four != "off" if most == 4 else rules.fifth_kan
        if len(self) >= 4 and (self.will_abort or not may_pass_four):
            return Text("there are already four kans")
        if most == 3 and self.made_by(seat) < 3 and rules.fourth_kan_after_solo_three == "holder-only":
            return Text("only the player with three kans may make another")
        if follows_a_kan and not self.may_follow(self.made[-1][1]):
            return Text("you must discard before making another kan")
        if 0 < self.wall.left < rules.kan_cutoff:
            return Text("a kan needs {count} tiles left to draw", count=rules.kan_cutoff)
        return None if self.is_fifth_that_aborts(seat) else self.dead_wall_objection()

    def may_follow(self, kan: Meld) -> bool:
        rule = self.rules.consecutive_kan
        return rule == "on" or (rule == "not-after-open" and not _is_open(kan))

    def dead_wall_objection(self) -> Text | None:
        growth = self.live_tiles_lost(len(self))
        if not self.wall.can_replace(growth):
            return Text("no tile is left to replace a kan")
        indicator = self.dora.indicators + self.dora.indicator_owed
        if self.rules.kan_without_indicator or self.wall.has_stack(indicator, growth):
            return None
        return Text("no dora indicator is left for a kan")

    # Who is liable for one

    def replacement_feeder(self, running: int) -> Seat | None:
        """Who is liable for a win on the replacement just drawn, after `running` kans in a row."""
        rule = self.rules.rinshan_pao
        if rule == "off" or not running:
            return None
        _, kan = self.made[-running if rule == "chained" else -1]
        return kan.feeder if _is_open(kan) else None

    def fourth_feeder(self, seat: Seat) -> Seat | None:
        """Who fed the last of the seat's four kans, where that makes them liable."""
        kans = [kan for maker, kan in self.made if maker == seat]
        is_fed = self.rules.pao == "four-kans-too" and len(kans) == 4 and _is_open(kans[-1])
        return kans[-1].feeder if is_fed else None
