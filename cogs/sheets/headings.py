"""What a column's heading says of it, in the languages that clubs write them in."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


def _words(latin: str, others: str) -> re.Pattern[str]:
    """Whole words, or their plurals; and Chinese or Japanese ones, which have no spaces around them."""
    return re.compile(
        rf"(?<![a-z])(?:{latin.replace(' ', '|').replace('_', ' ?')})s?(?![a-z])|{others.replace(' ', '|')}"
    )


DATE = _words("date datum fecha data played when day", "日付 日期 日時 年月日 対局日 開催日 日にち")
TIME = _words("time timestamp start started", "时间 時間 時刻 タイムスタンプ")
AFTERWARDS = _words("end ended finished updated created entered joined", "结束 結束 終了 更新")
NAME = _words(
    "player name nickname member user spieler joueur jugador",
    "名前 氏名 姓名 玩家 选手 選手 プレイヤー 対局者 昵称 暱稱 名字 参加者 雀士",
)
NAME_PART = _words("first last given family surname", "^姓$ ^名$")
SCORE = _words(
    "score point pt raw result punkte puntos",
    "点数 點數 得分 分数 分數 得点 素点 持ち点 ポイント スコア 成績 成绩",
)
RESULT = _words(
    "result final total net (?:after|with|incl?)_uma",
    "結果 结果 成績 成绩 最終 合計 収支 精算 込 ポイント 终局",
)
GAME = _words(
    "game match round hanchan session runde spiel partie rd",
    "回戦 半荘 試合 対局 序号 序號 场次 場次 局 轮 輪 回 節 ラウンド",
)
TABLE = _words("table tisch", "卓 桌")
COUNTER = _words("no nr num number id", "# 番号 编号 編號")
STICKS = _words(
    "left_on_table left_?over stick deposit kyou?taku riichi_bet", "供託 供托 立直棒 リーチ棒 场供 場供"
)
NOTE = _words(
    "note comment remark memo link url log id location venue mode rule team club by",
    "備考 備註 备注 メモ 链接 連結 牌谱 牌譜 場所 会場",
)
# Numbers that may add up to nothing, or to the same in every game, and are not the score.
NOT_SCORE = _words(
    "chip money cash yen usd hkd payout winning rating elo penalty penalties"
    " chombo table_point tp id running cumulative",
    "チップ 祝儀 レート 标准分 標準分 累計 累计 金額 金额 [$€£¥]",
)
BY_PLACE = _words(
    "uma oka bonus place placement placing rank position",
    "ウマ オカ [马馬]点? [順顺]位[点马馬]? 着順 名次 排名",
)
_TOTALS = (
    "(?:sub|grand_)?total sum summe gesamt somme average avg mean check checksum balance diff"
    " zwischen(?:stand|summe) endstand year_to_date ytd"
)
TOTAL = _words(
    _TOTALS,
    "合計 合计 總計 总计 総計 小計 小计 累計 累计 總分 总分 总和 總和 總數 总数 平均 検算 トータル ^計$",
)
RUNNING = _words("running_(?:total|score|sum|balance) cumulative", "累計 累计 累積 累积")
SUMMARY = _words(
    "summary summaries standing leaderboard ranking overview stat statistic",
    "集計 汇总 匯總 彙總 统计 統計 排行 月別 ランキング",
)
CHIPS = _words("chip", "チップ 祝儀 筹码 籌碼")
MONEY = _words(
    "money cash owed? debt payout payment paid settlement fee due kasse",
    "金額 金额 会計 会費 場代 支払 埋[数數] 結[帳賬算] 结[账算] [$€£¥]",
)
BALANCE = _words("net", "収支 收支 精算")
PERIOD = _words("daily weekly monthly yearly annual overall by per", "年間 月間")
# A game may have this in place of its number.
STAGE = _words("(?:semi|quarter)?-?finale? semi play-?off extra", "準?決勝 半?[决決][赛賽] 加[赛賽]")
# The start of a remark on a whole row.
NOT_PLAYED = re.compile(
    r"\W*(?:(?:void|voided|cancell?ed|annulled|invalid|ungültig|[无無][效効]|作[废廢]|取消|ノーゲーム)"
    r" ?(?:$|[^\w ]|game)"
    r"|(?:carried|carry|brought)[- ]?(?:over|forward)(?:$| from| [0-9]{4})|(?:opening|starting) balance"
    r"|übertrag|(?:前.{1,2})?(?:繰り?越|结转|結轉))"
)
STANDINGS = _words("games matches hanchans average avg", "対局数 半荘数 試合数 场数 場數 平均")
OTHER = _words("week month year season hand honba", "^[年月日週周]$")

_SEATS = {
    "wind": [
        "east|e|ton|ost|est|[東东起]家?",
        "south|s|nan|süd|sud|南家?",
        "west|w|sha|ouest|西家?",
        "north|n|pei|nord|北家?",
    ],
    "place": [
        rf"(?:{english})(?: place)?|第?[{digits}][位着名]"
        for english, digits in (
            ("1st|first|winner|トップ", "1一"),
            ("2nd|second", "2二"),
            ("3rd|third", "3三"),
            ("4th|fourth|last|ラス", "4四"),
        )
    ],
    "number": ["1|a|一", "2|b|二", "3|c|三", "4|d|四", "5", "6"],
}
_SEAT_PATTERNS = [
    (
        family,
        number,
        re.compile(rf"(?<![0-9'’])(?:(?<![a-z])|(?![a-z]))(?:{words})(?![0-9])(?:(?![a-z])|(?<![a-z]))"),
    )
    for family, seats in _SEATS.items()
    for number, words in enumerate(seats)
]


class Seat(NamedTuple):
    """`South score` is the second of the winds, and `score` is the rest."""

    family: str
    number: int
    rest: str


@lru_cache(maxsize=4096)
def plain(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:()\[\]]", " ", unicodedata.normalize("NFKC", heading))
    return " ".join(spaced.casefold().split())


def seat_in(heading: str) -> Seat:
    for family, number, pattern in _SEAT_PATTERNS:
        if pattern.search(heading):
            return Seat(family, number, " ".join(pattern.sub(" ", heading, 1).split()))
    return Seat("", 0, heading)


def is_score(heading: str) -> bool:
    """Whether it could be: `Uma` and `Uma points` are not, and `Score + uma` is."""
    rest = seat_in(heading).rest
    is_bonus = BY_PLACE.search(rest) and is_only(rest, BY_PLACE, SCORE) and not re.search("[+&]", rest)
    return not (is_bonus or NOT_SCORE.search(heading))


def is_only(heading: str, *kinds: re.Pattern[str]) -> bool:
    """Whether it has no word but these. A player may well be called Max Power or 小林."""
    rest = heading
    for kind in kinds:
        rest = kind.sub("", rest)
    return rest != heading and not re.search(r"[^\W数數目]", rest)
