"""What teaches the game: its main points, a hand for each pattern, and what players call them."""

from engine.rules import suited_examples as suited
from engine.scoring.naming import Naming, by_nickname
from engine.text import Text

TWO_SUIT_EXAMPLE = "88p99s (555s) (666s) (777p) +9s"


def summary(players: int) -> tuple[Text, ...]:
    tiles = (
        Text("There are only the three suits, and no chi. You may pon or kan anyone's discard."),
        Text("Everyone picks a void suit. Discard all of it first; you cannot win while you hold any."),
    )
    two_suits = Text("There are only dots and bamboo, and no chi. You may pon or kan anyone's discard.")
    return (
        *(tiles if players == 4 else [two_suits]),
        Text("A win costs 1, doubled for each fan, usually up to 3 fan. One suit or seven pairs is 2 fan."),
        Text("The discarder pays. On a self-draw everyone still playing pays, and a point more."),
        Text("Kans are paid for at once, and each is a fan too."),
        Text("A winner leaves, and the rest play on until one is left or the wall runs out."),
        Text(
            "If it runs out, hands that are not ready pay those that are, "
            "and give back what their kans earned."
        ),
    )


EXAMPLES = {
    "平和": suited.PLAIN,
    "杠": suited.WITH_KAN,
    "根": "123m2345578p (222m) +9p",
    "大对子": suited.ALL_TRIPLETS,
    "金钩钓": suited.ALL_LAID_DOWN,
    "清一色": suited.FULL_FLUSH,
    "七对": suited.SEVEN_PAIRS,
    "杠上花": f"{suited.WITH_KAN} self-draw after-kong",
    "杠上炮": f"{suited.PLAIN} after-kong",
    "抢杠": f"{suited.PLAIN} robbed-kong",
    "海底": f"{suited.PLAIN} last-tile",
}

NAMING = Naming(
    by_words="杠上花 杠上炮 抢杠 海底",
    drawn="杠上花",
    given="杠上炮 抢杠",
    rivals=("七对 大对子", "七对 杠"),
    most={"杠": 4, "根": 3},
    brings={"金钩钓": "大对子", "杠上花": "杠"},
)

NICKNAMES = by_nickname(
    {
        "平和": "素番,ping hu",
        "杠": "kong,gang",
        "根": "带根,gen",
        "大对子": "da dui zi",
        "金钩钓": "金钩胡,大单钓,jin gou diao",
        "七对": "暗七对,小七对",
    }
)
