"""What the fu-counting games' patterns are called, and what can be told of them without tiles."""

from dataclasses import replace

from engine.scoring.naming import Naming, by_nickname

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

NICKNAMES = by_nickname(
    {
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
)
