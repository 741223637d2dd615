"""Every word that may be used to write a hand, and what it means.

Chinese and Japanese entries are in simplified forms; `FOLD` brings the other forms to them. In the
table a comma separates spellings, and a space within one also matches a hyphen or nothing.
"""

from enum import Enum, auto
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
"""
FOLD = str.maketrans({pair[0]: pair[1] for pair in _FORMS.split()})

_TABLE: dict[Role, dict[str, str]] = {
    Role.NUMBER: {
        "1": "一,壹,幺,one",
        "2": "二,贰,两,two",
        "3": "三,叁,three",
        "4": "四,肆,four",
        "5": "五,伍,five",
        "6": "六,陆,six",
        "7": "七,柒,seven",
        "8": "八,捌,eight",
        "9": "九,玖,nine",
        "+": "十",
    },
    Role.SUIT: {
        "m": "万,万子,マン,マンズ,ワン,man,manzu,wan,maan,character,characters,char,chars,crak,craks,"
        "crack,cracks",
        "p": "筒,筒子,饼,饼子,ピン,ピンズ,pin,pinzu,tong,tung,bing,dot,dots,circle,circles,ball,balls,"
        "coin,coins",
        "s": "索,索子,条,条子,ソウ,ソー,ソウズ,ソーズ,sou,souzu,so,suo,sok,tiao,bamboo,bamboos,bam,bams",
    },
    Role.TILE: {
        "1z": "东,东风,トン,east,east wind,ton,dong",
        "2z": "南,南风,ナン,south,south wind,nan",
        "3z": "西,西风,シャー,シャ,west,west wind,sha,shaa,xia,xi",
        "4z": "北,北风,ペー,ペイ,north,north wind,pei,bei",
        "5z": "白,白板,白皮,ハク,white,white dragon,white dragons,haku,bai,soap,wh,wd",
        "6z": "发,发财,青发,绿发,ハツ,green,green dragon,green dragons,hatsu,fa,gd",
        "7z": "中,红中,チュン,red,red dragon,red dragons,chun,zhong,rd,mahjong",
        "1s": "幺鸡,小鸡,雀仔,一鸡,bird",
        "1p": "大饼",
        "1f": "春,spring",
        "2f": "夏,summer",
        "3f": "秋,autumn,fall",
        "4f": "冬,winter",
        "5f": "梅,梅花,plum,plum blossom",
        "6f": "兰,兰花,orchid",
        "7f": "菊,菊花,chrysanthemum,mum",
        "8f": "竹,bamboo flower,flower bamboo",
    },
    Role.RED: {"": "赤,红,aka"},
    Role.CALL: {
        "chi": "吃,上,チー,chi,chii,chow,chee,soeng,sheung",
        "pon": "碰,明刻,ポン,pon,pung,pong,peng",
        "kan": "杠,明杠,大明杠,加杠,补杠,直杠,カン,ミンカン,kan,kong,gang,gong,minkan,daiminkan,kakan,"
        "shouminkan,open kan,open kong,exposed kong,melded kong,added kan,added kong",
        "ankan": "暗杠,暗カン,アンカン,ankan,angang,concealed kan,concealed kong,closed kan,closed kong,"
        "hidden kong",
        "triplet": "暗刻,ankou,triplet,concealed pung,concealed pon",
        "pair": "对,一对,对子,将,眼,雀头,pair,eyes",
    },
    Role.WIN: {
        "+": "+",
        "": "和,食,食和,和了,和牌,上がり,アガリ,win,won,wins,win on,won on,wins on,winning on,"
        "winning tile,hu,agari,sik wu",
        "discard": "荣,荣和,点和,食铳,ロン,ron,ron on,discard,on discard,by discard,on a discard",
        "self-draw": "自摸,自摸和,门前清自摸和,menzen tsumo,menzenchin tsumohou,"
        "ツモ,tsumo,tsumo on,zimo,zi mo,self draw,self drawn,self drew,"
        "self pick,self picked,drew",
    },
    Role.WORDS: {
        "seat=e": "庄,庄家,做庄,亲,dealer,oya,banker",
        "non-dealer": "闲,闲家,子,non dealer,ko",
        "no-flowers": "无花,冇花,没花,没有花,no flower,no flowers",
        "riichi": "立直,リーチ,riichi,reach,richi",
        "double-riichi": "两立直,双立直,ダブル立直,ダブルリーチ,ダブリー,w立直,double riichi,daburu riichi",
        "ippatsu": "一发,イッパツ,ippatsu,one shot",
        "last-tile": "海底,last tile",
        "last-tile sea-moon": "海底捞月",
        "last-tile self-draw": "海底摸月,海底自摸,妙手回春,ハイテイ,haitei,last draw",
        "last-tile discard": "河底,河底捞鱼,海底炮,ホウテイ,houtei,last discard",
        "after-kong": "杠上,杠后,after kong,after kan,after a kong,after a kan",
        "after-kong discard": "杠上炮",
        "after-kong self-draw": "杠上开花,杠上花,杠开,岭上,岭上开花,リンシャン,rinshan,rinshan kaihou,"
        "replacement tile",
        "robbed-kong": "抢杠,抢杠和,チャンカン,chankan,robbed kong,robbed kan,rob kong,"
        "robbing a kong,robbing the kong,robbing a kan",
        "last-copy": "绝张,和绝张,last copy",
        "worth=limit": "limit,limit hand,爆棚",
        "worth=mangan": "mangan,满贯,マンガン",
        "worth=haneman": "haneman,跳满,ハネマン",
        "worth=baiman": "baiman,倍满,バイマン",
        "worth=sanbaiman": "sanbaiman,三倍满",
        "worth=yakuman": "yakuman,役满,ヤクマン",
        "worth=double-yakuman": "double yakuman,ダブル役满,双倍役满,两倍役满",
        "first-turn": "first turn",
        "first-turn self-draw seat=e": "天和,tenhou,heavenly hand",
    },
    Role.WIND_BEFORE: {
        "seat": "位,家",
        "round": ",".join(["圈", "场", "局", *(f"{number}局" for number in "1234一二三四")]),
        "from": ",".join(f"{home}{gave}" for home in ("家", "") for gave in ("出铳", "放铳", "点炮", "放炮"))
        + ",discarded,discards,dealt in",
    },
    Role.WIND_AFTER: {"seat": "自风,门风,座位", "round": "场风,圈风", "from": "from,off,discarded by"},
    Role.WIND_BESIDE: {
        "seat": "seat,seat wind,own wind,player wind,jikaze",
        "round": "round,round wind,prevailing,prevailing wind,prevalent,prevalent wind,bakaze",
    },
    Role.COUNT: {
        "streak": "本场,连庄,honba,streak,counter,counters",
        "sticks": "供托,立直棒,stick,sticks,riichi stick,riichi sticks,deposit,deposits",
        "flower-count": "花,花牌,个花,只花,张花,flower,flowers",
        "value": "番,分,台,han,fan,faan,point,points,double,doubles",
        "fu": "符,副,fu",
    },
    Role.TILES_AFTER: {
        "dora": "ドラ,ドラ表示,ドラ表示牌,宝牌,宝牌指示牌,dora,dora indicator,dora indicators",
        "ura": "里ドラ,里ドラ表示牌,里宝牌,ura,ura dora,ura indicator",
        "gold": "金,金牌,gold",
    },
    Role.OPEN: {"(": "(", "[": "["},
    Role.CLOSE: {"": "),]"},
    Role.FILLER: {"": "手牌,手,牌,hand,my,a,an,the,and,of,with,is,as,in,on,by,i,have,score,tile,tiles,x,×"},
}

# The Unicode block has the dragons, the suits and the flowers each in an order of its own.
_UNICODE = ["1z", "2z", "3z", "4z", "7z", "6z", "5z"] + [f"{n}{suit}" for suit in "msp" for n in range(1, 10)]
_UNICODE += ["5f", "6f", "8f", "7f", "1f", "2f", "3f", "4f"]

VOCABULARY = {
    spelling: Meaning(role, value)
    for role, values in _TABLE.items()
    for value, spellings in values.items()
    for spelling in spellings.split(",")
} | {chr(0x1F000 + place): Meaning(Role.TILE, code) for place, code in enumerate(_UNICODE)}

HONOUR_LETTERS = dict(zip("eswnpfc", ("1z", "2z", "3z", "4z", "5z", "6z", "7z"), strict=True))
