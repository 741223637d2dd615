"""What teaches the game: its main points, a hand for each pattern, and what players call them."""

from engine.scoring.naming import Naming
from engine.text import Text

SUMMARY = (
    Text("You hold 16 tiles, and win with five sets and a pair. No tai are needed."),
    Text("Pon anyone's discard, but chi only from the seat before you. Flowers are set aside and replaced."),
    Text("A tai each for a self-draw, no calls, your own flower, or a triplet of dragons or your wind."),
    Text("All triplets or one suit with honours is 4 tai, and one suit alone is 8."),
    Text("A payment is a base, and so much for each tai. The discarder pays, or all three on a self-draw."),
    Text("The dealer pays and collects a tai more, and two more for each deal in a row."),
    Text("If you let a win go, you cannot win until you have discarded a tile that would not have won."),
)

_PLAIN = "234m567p78s99s (111p) (345s) +6s"
_CLOSED = "234m111567p34578s99s +6s"
_CALLED_SETS = "5p (123m) (456m) (222s) (789p) (333z) +5p"
EXAMPLES = {
    "屁胡": _PLAIN,
    "門清": _CLOSED,
    "自摸": f"{_PLAIN} self-draw",
    "不求人": f"{_CLOSED} self-draw",
    "門風": "234m567p78s99s (222z) (345s) +6s seat=S",
    "圈風": "234m567p78s99s (111z) (345s) +6s round=E",
    "風牌": "234m567p78s99s (444z) (345s) +6s winds=any",
    "三元牌": "234m567p78s99s (777z) (345s) +6s",
    "正花": f"{_PLAIN} 2f seat=S",
    "花槓": f"{_PLAIN} 1234f",
    "花牌": f"{_PLAIN} 13f flowers=any",
    "獨聽": "234m567p68s99s (111p) (345s) +7s",
    "搶槓": f"{_PLAIN} robbed-kong",
    "槓上開花": f"{_PLAIN} 1f self-draw after-flower",
    "海底撈月": f"{_PLAIN} self-draw last-tile",
    "河底撈魚": f"{_PLAIN} last-tile last-discard=on",
    "半求人": f"{_CALLED_SETS} self-draw half-begging=on",
    "明槓": "234m567p78s99s (1111p) (345s) +6s kong-tai=on",
    "暗槓": "234m567p78s99s [1111p] (345s) +6s kong-tai=on",
    "平胡": "234m567p78s22s (123p) (345s) +6s",
    "全求人": _CALLED_SETS,
    "三暗刻": "111m444p777s23s99m (567p) +4s",
    "碰碰胡": "111m444p22s99m (777s) (333z) +2s",
    "混一色": "123345m78m33z (444z) (999m) +6m",
    "小三元": "234m567p78s55z (666z) (777z) +9s",
    "四暗刻": "111m444p777s23s99m333z +4s",
    "五暗刻": "111m444p222777s333z9m +9m",
    "清一色": "123345p78p22p (999p) (456p) +6p",
    "大三元": "234m67p99s555z (666z) (777z) +8p",
    "小四喜": "567p23m44z111z (222z) (333z) +4m",
    "嚦咕嚦咕": "1133m5577p2299s3344z +4z eight-pairs=on",
    "地聽": f"{_CLOSED} ready migi=on",
    "八仙過海": "12345678f flower-win",
    "七搶一": "1234567f flower-win from=W",
    "大四喜": "67p55s111z (222z) (333z) (444z) +8p",
    "字一色": "3335566z (111z) (444z) (777z) +6z",
    "人胡": f"{_CLOSED} first-turn",
    "地胡": f"{_CLOSED} self-draw first-turn",
    "天胡": f"{_CLOSED} self-draw first-turn seat=E",
}

NAMING = Naming(
    by_words="自摸 不求人 搶槓 槓上開花 海底撈月 河底撈魚 地聽 人胡 地胡 天胡",
    drawn="不求人 槓上開花 海底撈月 半求人 地胡 天胡",
    given="搶槓 河底撈魚 平胡 全求人 人胡",
    closed="門清 不求人 五暗刻 嚦咕嚦咕",
    rivals=(
        "平胡 碰碰胡 嚦咕嚦咕",
        "混一色 清一色 字一色",
        "小三元 大三元 小四喜 大四喜",
        "門清 全求人 半求人",
        "獨聽 全求人 半求人",
    ),
    most={"三元牌": 3, "風牌": 4, "正花": 2, "花槓": 2, "花牌": 8, "明槓": 5, "暗槓": 5},
    brings={"不求人": "門清", "嚦咕嚦咕": "門清", "五暗刻": "碰碰胡 門清", "字一色": "碰碰胡"},
)

NICKNAMES = {
    "屁胡": "pi hu",
    "門清": "門前清,men qing",
    "不求人": "門清一摸三,一摸三,門清自摸,bu qiu ren",
    "門風": "門風台,風位",
    "圈風": "圈風台,風圈",
    "風牌": "見字,見風",
    "三元牌": "三元台",
    "花牌": "見花",
    "獨聽": "中洞,邊張,單吊,單釣,崁張,du ting",
    "槓上開花": "槓上自摸",
    "平胡": "ping hu,all chows,all sequences",
    "全求人": "全求,quan qiu ren",
    "碰碰胡": "對對胡,peng peng hu,pong pong,all pungs,all pongs",
    "混一色": "湊一色,cou yi se",
    "嚦咕嚦咕": "哩咕哩咕,八對半,ligu ligu,niconico",
    "地聽": "咪幾,migi",
}
