"""What teaches the game: its main points, a hand for each pattern, and what players call them."""

from engine.scoring.naming import Naming
from engine.text import Text

SUMMARY = (
    Text("You hold 16 tiles. Honours count as flowers: each is set aside, replaced, and worth a point."),
    Text("One tile is turned up as the gold. Its copies are wild, but never part of a chi, pon or kan."),
    Text("An open kan is a point and a concealed one 2. A self-draw doubles the count."),
    Text("Special hands add far more: no flower or kan 30, three golds 40, and a pair of golds 60."),
    Text("Three golds win at once. If you discard a gold, you can win only by self-draw."),
    Text(
        "All three losers pay, even on a discard. The dealer stays after a win or a draw, for higher stakes."
    ),
)

_TILES = "123456m234789p4588s"
EXAMPLES = {
    "花": f"{_TILES} 15z2f +6s",
    "花杠": f"{_TILES} 1111z +6s",
    "明杠": "123456m234p4588s (7777p) +6s",
    "暗杠": "123456m234p4588s [7777p] +6s",
    "金": "1234569m23479p4588s 15z +6s gold=9m gold-flowers=on",
    "金龙": "123456999m234p4588s 15z +6s gold=9m extra-hands=on",
    "金雀": "12345699m234789p45s 15z +6s gold=9m",
    "三金倒": "1357799m2468p13579s 15z +9m gold=9m self-draw",
    "抢金": f"{_TILES} 15z +9m gold=9m robbed-gold",
    "平胡": f"{_TILES} +6s",
    "一张花": f"{_TILES} 2f +6s extra-hands=on",
    "无花无杠": "12345699m234789p45s +6s gold=9m",
}

NAMING = Naming(
    by_words="抢金",
    drawn="三金倒",
    rivals=("平胡 花", *(f"平胡 一张花 {kan}" for kan in ("花杠", "明杠", "暗杠"))),
    most={"花": 36, "花杠": 9, "明杠": 5, "暗杠": 5, "金": 4},
    brings={"平胡": "无花无杠", "无花无杠": "平胡", "一张花": "花"},
)

NICKNAMES = {
    "花": "flower",
    "明杠": "open kong",
    "暗杠": "concealed kong",
    "金龙": "jin long,golden dragon",
    "金雀": "jin que,golden pair,golden sparrow",
    "三金倒": "三头金,san jin dao",
    "抢金": "qiang jin",
    "平胡": "ping hu",
}
