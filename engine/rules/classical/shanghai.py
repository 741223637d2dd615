"""Shanghai classical (古典上海): the late classical game, with the few local touches that are recorded."""

from engine.notation import read_tiles
from engine.rules.classical import guide, rows
from engine.rules.classical.doubling import table_of_rows
from engine.rules.classical.guide import FU_EXAMPLES
from engine.rules.classical.late import LATE_ROWS, Classical
from engine.scoring import Reading, means
from engine.scoring.conditions.examples import examples_for
from engine.text import Text
from engine.tiles import WINDS, Tiles

_FLOWER_BIRD_MOON, _FLOWER_SNOW_MOON = read_tiles("15p1s"), read_tiles("15p5z")


def _with_a_valued_wind(hand: Reading, tiles: Tiles) -> bool:
    winds = WINDS[hand.win.seat], WINDS[hand.win.round]
    return any(hand.triplets == sorted([*tiles, wind]) for wind in winds)


@means("Triplets of the 5 and 1 of dots, the 1 of bamboo, and the seat's or the round's wind")
def flower_bird_wind_moon(hand: Reading) -> bool:
    return _with_a_valued_wind(hand, _FLOWER_BIRD_MOON)


@means("Triplets of the 5 and 1 of dots, the white dragon, and the seat's or the round's wind")
def wind_flower_snow_moon(hand: Reading) -> bool:
    return _with_a_valued_wind(hand, _FLOWER_SNOW_MOON)


class ShanghaiClassical(Classical):
    id = "shanghai-classical"
    name = Text("Shanghai classical")
    example = "1133m5577p2288s1z +1z"
    caveat = Text(
        "A reconstruction: this game's details are lost, so it is Chinese classical "
        "with the few Shanghai patterns whose names survive."
    )
    summary = (
        Text("This is Chinese classical with a limit of 500, where seven different pairs win 100 points."),
        Text("A win starts with 20 fu, and each flower adds 4. Rare hands are worth the limit outright."),
        guide.FU,
        guide.DOUBLES,
        guide.ALL_PAY,
        guide.LOSERS_SETTLE,
    )

    limit = Classical.limit.by_default("500")
    seven_pairs = Classical.seven_pairs.by_default("on")

    declared_patterns = table_of_rows(
        *LATE_ROWS,
        rows.limit("花鳥風月", Text("Flower, bird, wind, moon"), flower_bird_wind_moon),
        rows.limit("風花雪月", Text("Wind, flower, snow, moon"), wind_flower_snow_moon),
    )
    examples = examples_for(declared_patterns, FU_EXAMPLES)
