"""What teaches the game: its main points, and riichi's example hands where they need other tiles."""

from engine.rules.riichi import guide as riichi
from engine.scoring.naming import by_nickname
from engine.text import Text

SUMMARY = (
    Text("It is riichi for three. The 2 to 8 of characters are left out, and there is no chi."),
    Text("A hand needs a **yaku** to win. Easy ones are riichi, only 2s to 8s, or a triplet of dragons."),
    Text("Closed and one tile from winning? Declare **riichi**: stake 1,000, and your hand is fixed."),
    Text("Set a **North** aside and draw again: each adds a han, but is no yaku. Others may win on it."),
    Text("**Furiten:** if you have discarded any tile that you wait on, only a self-draw can win."),
    Text("Each han about doubles the payment, up to 8,000 at 5 han. A dealer wins half as much again."),
    Text("The discarder pays alone. A self-draw brings less, as there is no North seat to pay its share."),
)

NICKNAMES = {name: key for name, key in riichi.NICKNAMES.items() if key != "三色同順"} | by_nickname(
    {"抜きドラ": "nukidora,nuki dora,北ドラ,拔北宝牌"}
)

_OPEN = "456p789s23s99p (111m) +4s"
EXAMPLES = {key: hand for key, hand in riichi.EXAMPLES.items() if key != "三色同順"} | {
    "平和": "123456p789s23s99m +4s",
    "一盃口": "223344p789s13s99m +2s",
    "断幺九": "234456p34s88s (666p) +5s",
    "白": "123456p23s99p (555z) +4s",
    "發": "123456p23s99p (666z) +4s",
    "中": "123456p23s99p (777z) +4s",
    "自風": "123456p23s99p (222z) +4s seat=S",
    "場風": "123456p23s99p (111z) +4s round=E",
    "槍槓": f"{_OPEN} robbed-kong",
    "海底摸月": f"{_OPEN} self-draw last-tile",
    "河底撈魚": f"{_OPEN} last-tile",
    "槓振り": f"{_OPEN} after-kong kanburi-alone=on",
    "七対子": "1199m2277p3399s5z +5z",
    "一気通貫": "12345678p99s (111m) +9p",
    "混全帯幺九": "123999p78s44z (111m) +9s",
    "対々和": "111m99p44s (777p) (888s) +4s",
    "三暗刻": "111m777p999s23s99p +4s",
    "三色同刻": "111m78s99p (111p) (111s) +6s",
    "三槓子": "23s99p (1111m) (7777p) [8888s] +4s",
    "小三元": "123s45p77z (555z) (666z) +6p",
    "二盃口": "22334466778p99s +8p",
    "純全帯幺九": "123999p78s11s (111m) +9s",
    "清一色": "12334578p99p (666p) +9p",
    "四暗刻": "111m777p999s44s99p +4s self-draw",
    "四暗刻単騎": "111m777p444999s9p +9p",
    "九蓮宝燈": "1112245678999p +3p",
    "純正九蓮宝燈": "1112345678999p +5p",
    "大三元": "23s99p777z (555z) (666z) +4s",
    "小四喜": "23s33344z (111z) (222z) +4s",
    "大四喜": "5p444z (111z) (222z) (333z) +5p",
    "四槓子": "5z (1111m) (7777p) (4444s) [8888s] +5z",
    "抜きドラ": f"{riichi.EXAMPLES['立直']} kita=2",
}
