"""Every word that may be used to write a hand, and what it means. The words are in `spellings/`."""

import tomllib
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class Role(Enum):
    NUMBER = auto()
    SUIT = auto()
    LETTER = auto()  # a suit after a number, and otherwise an honour
    TILE = auto()
    RED = auto()  # makes the next five red
    CALL = auto()  # the tiles that follow are one set
    WIN = auto()  # the tile that follows won; it may say how, too
    WORDS = auto()  # canonical words
    WIND_BEFORE = auto()  # a canonical word whose value is the wind before it
    WIND_AFTER = auto()
    WIND_BESIDE = auto()
    COUNT = auto()  # one whose value is the number beside it
    TILES_AFTER = auto()  # one whose value is the tiles after it or, for dora, a count
    PATTERN = auto()
    OPEN = auto()
    CLOSE = auto()
    BREAK = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Meaning(NamedTuple):
    role: Role
    value: str = ""


_FORMS = """
    萬万 餅饼 條条 東东 發发 発发 財财 紅红 風风 雞鸡 鷄鸡 蘭兰 槓杠 摃杠 對对 対对 將将 糊和 胡和 場场
    門门 莊庄 親亲 閒闲 閑闲 銃铳 點点 撈捞 魚鱼 搶抢 槍抢 開开 嶺岭 絕绝 張张 連连 寶宝 裏里 裡里 無无
    沒没 飜番 翻番 么幺 兩两 両两 貳贰 參叁 陸陆 雙双 頭头 託托 榮荣 栄荣 順顺 龍龙 帶带 斷断 純纯 氣气
    気气 貫贯 國国 綠绿 緑绿 蓮莲 燈灯 單单 単单 騎骑 邊边 釣钓 聽听 節节 歸归 齊齐 臺台 漢汉 羅罗 環环
    會会 於于 後后 個个 隻只 々对 模摸 鳥鸟 數数 滿满 満满 【[ 】] 「( 」) {( }) 〔[ 〕]
    貓猫 補补
"""
FOLD = str.maketrans({pair[0]: pair[1] for pair in _FORMS.split()})

# The Unicode block has the dragons, the suits and the flowers each in an order of its own.
_UNICODE = ["1z", "2z", "3z", "4z", "7z", "6z", "5z"] + [f"{n}{suit}" for suit in "msp" for n in range(1, 10)]
_UNICODE += ["5f", "6f", "8f", "7f", "1f", "2f", "3f", "4f"]

VOCABULARY = {
    spelling.strip().lower().translate(FOLD): Meaning(Role[table.upper().replace("-", "_")], value)
    for file in sorted(Path(__file__).with_name("spellings").glob("*.toml"))
    for table, values in tomllib.loads(file.read_text(encoding="utf-8")).items()
    for value, spellings in values.items()
    for spelling in spellings.split(",")
} | {chr(0x1F000 + place): Meaning(Role.TILE, code) for place, code in enumerate(_UNICODE)}

HONOUR_LETTERS = dict(zip("eswnpfc", ("1z", "2z", "3z", "4z", "5z", "6z", "7z"), strict=True))
