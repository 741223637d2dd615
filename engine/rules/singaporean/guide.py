"""What teaches the game: its main points, a hand for each pattern, and what players call them."""

from engine.scoring.conditions.examples import CLOSED, PLAIN, WITH_KAN
from engine.scoring.naming import Naming
from engine.text import Text

SUMMARY = (
    Text("Draw a tile and discard one. Pon or kan anyone's discard, but chi only from the seat before you."),
    Text("Flowers and animals are set aside and replaced. Any animal is a tai, and so is your own flower."),
    Text(
        "A triplet of dragons or your wind is 1 tai, all triplets or one suit with honours 2, and one suit 4."
    ),
    Text("Four runs are 4 tai with no flower or animal, and 1 with any."),
    Text("Each tai doubles the payment, usually up to 5. The shooter pays, or all three on a self-draw."),
    Text("A kan is paid for at once. So is a bite: cat and rat, or rooster and centipede."),
    Text("Feed a hand that is plainly big, and you may have to pay for everyone."),
)

_RUNS = "23m567p34599s (678m) +4m"
OWN_EXAMPLES = {
    "鸡胡": f"{PLAIN} min-tai=0",
    "动物": f"{PLAIN} 13a",
    "正花": f"{PLAIN} 2f seat=S",
    "门清": f"{CLOSED} self-draw",
    "杠上": f"{WITH_KAN} self-draw after-kong",
    "花上": f"{PLAIN} 1f self-draw after-flower",
    "海底捞月": f"{PLAIN} self-draw last-tile",
    "臭平胡": f"{_RUNS} 1f",
    "平胡": _RUNS,
    "绿一色": "23444s66z (666s) (888s) +4s",
    "坎坎胡": "22m555888p33399s +2m self-draw",
    "杠上杠": "23m567p99s (8888p) [3333s] +4m self-draw after-kong double-kong",
    "地胡": f"{CLOSED} from=E first-turn",
    "人胡": f"{CLOSED} seat=W from=S first-turn human-hand=on",
    "八仙过海": "12345678f flower-win",
    "七抢一": "1234567f flower-win from=W",
}

NAMING = Naming(
    by_words="花上 杠上 抢杠 海底捞月 杠上杠 天胡 地胡 人胡",
    drawn="门清 花上 杠上 海底捞月 坎坎胡 杠上杠 天胡",
    given="抢杠 人胡",
    rivals=(
        "平胡 臭平胡 对对胡",
        "混一色 清一色",
        "绿一色 清一色",
        "小三元 小四喜",
        "平胡 动物",
        "平胡 正花",
        "花上 杠上",
    ),
    most={"动物": 4, "正花": 2, "一台花": 2, "三元牌": 3},
    brings={"混幺九": "对对胡", "小四喜": "混一色"},
    by_flowers="动物 正花 一台花",
    spoilt={"平胡": "臭平胡"},
)

NICKNAMES = {
    "鸡胡": "ji hu,kay hu",
    "动物": "animals",
    "正花": "seat flower",
    "一台花": "花杠,flower set",
    "门清": "门前清,men qing,concealed hand",
    "花上": "花上自摸,hua shang",
    "杠上": "杠上开花,杠上自摸,gang shang",
    "海底捞月": "hai di lao yue",
    "臭平胡": "小平胡,chou ping hu,smelly ping hu,lesser ping hu",
    "对对胡": "碰碰胡,pong pong,pong pong hu",
    "混一色": "半色,ban se,half colour,half color",
    "混幺九": "half terminals",
    "平胡": "ping hu,ping wu,all chows,sequence hand",
    "清一色": "full colour,full color",
    "坎坎胡": "四暗刻,kan kan hu",
    "杠上杠": "kong on kong",
    "八仙过海": "花胡,hua hu",
}
