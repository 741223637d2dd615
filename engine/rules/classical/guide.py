"""What teaches these games: the points that their summaries share, examples and names."""

from dataclasses import replace

from engine.scoring import conditions
from engine.scoring.conditions.examples import CLOSED, HANDS, PLAIN
from engine.scoring.naming import Naming
from engine.text import Text

FU = Text(
    "A called triplet is 2 fu: twice that for 1s, 9s or honours, twice if concealed, "
    "and four times for a kan. Runs bring none."
)
DOUBLES = Text(
    "A triplet of dragons or of your own wind doubles the fu, as does one suit with honours. "
    "One suit alone doubles them three times."
)
ALL_PAY = Text("All three pay the winner, whoever discarded. The dealer pays and receives double.")
LOSERS_SETTLE = Text("The losers count their own triplets too, and pay each other the differences.")
LIABILITY = Text(
    "Deal into a flush, or all the dragons or winds, that called sets warn of, and you pay for all."
)

_MIDDLE_WAIT = "24m567p99s (888p) (345s) +3m"
_PAIR_WAIT = "234m567p9s (888p) (345s) +9s"

FU_EXAMPLES = {
    "聽單扉": _MIDDLE_WAIT,
    "平和": "23678m567p34599s +4m",
    "混一色": HANDS[conditions.half_flush],
    "三暗刻": HANDS[conditions.three_concealed_triplets],
    "四喜和": HANDS[conditions.small_winds],
    "七對子": f"{HANDS[conditions.seven_pairs]} seven-pairs=on",
    "十三不搭": "147m258p369s1357z +7z self-draw first-turn",
    # Late classical
    "釣眼": f"{_PAIR_WAIT} eyes-fu=on",
    "正花正季": "23m567p99s (888p) (345s) 26f +4m seat=S",
    "起叫": f"{CLOSED} original-call",
    "門清清一色": "1112356788899m +4m self-draw",
    "長蛇": "1112346788999m +5m",
    "一筒撈月": "234m23p99s (888p) (345s) +1p self-draw last-tile",
    "五筒開花": "234m67p99s (8888p) (345s) +5p self-draw after-kong",
    "二索搶槓": "234m567p3499s (888p) +2s robbed-kong",
    "槓上槓": "23m567p99s [8888p] [3333s] +4m self-draw after-kong kong-on-kong",
    "十三連莊": f"{PLAIN} seat=E streak=12",
    "花鳥風月": "9m111p222z (555p) (111s) +9m seat=S",
    "風花雪月": "9m111p222z (555p) (555z) +9m seat=S",
    # Japanese classical
    "全帶幺九": HANDS[conditions.outside_hand],
    # Old Cantonese
    "喜相逢": "23m234p99s (888p) (567s) +4m",
    "連六": "23567m99s (888p) (345s) +4m",
    "老少副": "23789m99s (888p) (345s) +1m",
    "雙同刻": HANDS[conditions.double_triplets],
    "大七星": "1122334455667z +7z",
}
# The two oldest games pay for a closed hand only by a house rule.
WUFANTOU_EXAMPLES = FU_EXAMPLES | {"門前清": f"{CLOSED} concealed-discard=fu"}
NINGBO_EXAMPLES = WUFANTOU_EXAMPLES | {
    "單釣": _PAIR_WAIT,
    "嵌張": _MIDDLE_WAIT,
    "邊張": "12m567p99s (888p) (345s) +3m",
    "雙碰": "22m567p99s (888p) (345s) +2m",
    "金雞奪食": f"{_MIDDLE_WAIT} robbed-kong",
    "十三不搭": "147m258p369s1357z dealt",
}

# A game ignores the keys that it does not have.
NAMING = Naming(
    by_words="自摸 門前清自摸 槓上開花 海底撈月 河底撈魚 搶槓 天和 地和 起叫 槓上槓 十三連莊",
    drawn="自摸 門前清自摸 不求人 槓上開花 海底撈月 天和 門清清一色 五筒開花 槓上槓",
    given="門前清 河底撈魚 搶槓 金雞奪食 二索搶槓 全求人 地和",
    closed="起叫",
    rivals=("混一色 清一色 字一色", "平和 對對和 七對子", "單釣 嵌張 邊張 雙碰"),
    most={"三元刻": 3, "一台花": 2, "釣眼": 2, "四歸一": 3},
    brings={"清一色": "清一色加副"},
)
JAPANESE_NAMING = replace(NAMING, drawn=f"{NAMING.drawn} 地和", given="門前清 搶槓 平和")
CANTONESE_NAMING = replace(
    NAMING,
    by_words=f"{NAMING.by_words} 不求人 門前清",
    drawn=f"{NAMING.drawn} 十三不搭",
    given="河底撈魚 搶槓 全求人 地和",
    closed="門前清 七對子",
)

NICKNAMES = {
    "平和": "pinfu,pinghu,ping wu",
    "混一色": "honitsu,hunyise",
    "對對和": "碰碰和,toitoi,all pungs",
    "門前清": "門清,menqing",
    "三元刻": "三元牌,dragon pung",
    "三暗刻": "sanankou,three concealed pungs",
    "聽單扉": "獨聽,single wait",
    "單釣": "單騎,tanki",
    "嵌張": "坎張,kanchan",
    "邊張": "penchan",
    "雙碰": "對碰,shanpon",
    "全帶幺九": "全帶幺,chanta",
    "四喜和": "四喜,suushiihou",
    "十三不搭": "十三不塔,shiisanpuutaa",
    "九蓮寶燈": "chuuren",
    "將": "將眼",
}
