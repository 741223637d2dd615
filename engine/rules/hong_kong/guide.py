"""What teaches the game: its main points, a hand for each pattern, and what players call them."""

from collections.abc import Sequence

from engine.scoring.naming import Naming
from engine.text import Text

SHORT_EXAMPLE = "123p78p55z (777z) (666z) +9p"


def summary(has_chi: bool, min_faan: int, table: Sequence[int]) -> Sequence[Text]:
    return (
        Text("Draw a tile and discard one. Pon or kan any discard, but chow only from the seat before you.")
        if has_chi
        else Text("The 2 to 8 of characters are left out. Pon or kan anyone's discard; there is no chow."),
        Text("Patterns add up in faan: all triplets 3, one suit with honours 3, and one suit alone 7."),
        Text("A faan each for a self-draw, all runs, or a triplet of dragons, your wind or the round's."),
        Text("Flowers are set aside and replaced. One of your own seat's is a faan, and so is having none."),
        Text(
            "From {least} faan up, a win on a discard collects {amounts}.",
            least=min_faan,
            amounts=table,
        )
        if table
        else Text("Payments double up to 4 faan, and then every two faan. The usual limit is 10."),
        Text("The discarder pays for a win; on a self-draw all pay. The dealer stays after a win or draw."),
    )


# A hand with another seat's flower, 1f, has no flower faan to distract from its pattern.
_HALF_FLUSH = "123567m78m33z (999m) 1f +6m"
EXAMPLES = {
    "雞糊": "234m567p78s99s (111p) 1f +6s min-faan=0",
    "平糊": "123567m78m33z (234m) 1f +9m",
    "自摸": f"{_HALF_FLUSH} self-draw",
    "門前清": "12356778999m33z 1f +6m concealed-hand=on",
    "三元牌": "123567m78m33z (777z) 1f +9m",
    "門風": "123567m78m33z (222z) 1f +9m seat=S",
    "圈風": "123567m78m33z (111z) 1f +9m round=E",
    "無花": "123567m78m33z (999m) +6m",
    "正花": "123567m78m33z (999m) 2f +6m seat=S",
    "一台花": "123567m78m33z (999m) 1234f +6m",
    "搶槓": "123678m23m33z (999m) 1f +4m robbed-kong",
    "槓上開花": "123567m78m33z (9999m) 1f +6m self-draw after-kong",
    "海底撈月": f"{_HALF_FLUSH} self-draw last-tile",
    "河底撈魚": f"{_HALF_FLUSH} last-tile last-discard=on",
    "花么九": "111m99p33z (999s) (444z) 1f +9p",
    "對對糊": "222m55p88s (777p) (444s) 1f +5p",
    "混一色": _HALF_FLUSH,
    "七對子": "2255m3388p44s115z 1f +5z seven-pairs=3",
    "小三元": "123m78p55z (777z) (666z) 1f +9p",
    "小四喜": "78m22z (111z) (333z) (444z) 1f +9m round=S",
    "清一色": "1233455678p (999p) 1f +5p",
    "大三元": "78p22s555z (666z) (777z) 1f +9p",
    "坎坎糊": "222m555777p4448s 1f +8s",
    "連槓開花": "123m78p55s (2222s) [9999m] 1f +9p self-draw after-kong double-kong",
    "花糊": "1234567f flower-win",
    "大花糊": "12345678f flower-win",
    "字一色": "1113355z (222z) (777z) +5z",
    "清么九": "111m99p11s (999m) (111p) +9p",
    "九子連環": "1112345678999m +5m",
    "十三么": "19m19p19s1234567z +1m",
    "大四喜": "5m111z (222z) (333z) (444z) +5m",
    "十八羅漢": "5m (2222m) (7777p) [4444s] (3333z) +5m",
    "天糊": "123m456p23789s55z +4s self-draw first-turn seat=E",
    "地糊": "123m456p23789s55z +4s first-turn from=E",
    "人糊": "123m456p23789s55z +4s self-draw first-turn human-hand=on",
}

NAMING = Naming(
    by_words="自摸 搶槓 槓上開花 海底撈月 河底撈魚 連槓開花 天糊 地糊 人糊",
    drawn="槓上開花 海底撈月 連槓開花 天糊 人糊",
    given="搶槓 河底撈魚 地糊",
    rivals=("平糊 對對糊 七對子", "混一色 清一色", "小三元 大三元 小四喜", "無花 正花", "無花 一台花"),
    most={"三元牌": 3, "正花": 2, "一台花": 2},
)

NICKNAMES = {
    "雞糊": "gai wu,chicken",
    "平糊": "ping wu,all chows,all sequences,common hand",
    "門前清": "門清,mun ching",
    "三元牌": "番子,紅中,發財,白板,dragon pung,dragon pon",
    "無花": "冇花,沒花,沒有花,no flower",
    "正花": "seat flower",
    "一台花": "一檯花",
    "槓上開花": "槓上自摸",
    "花么九": "混么九,mixed orphans",
    "對對糊": "對對,碰碰糊,deui deui wu,dui dui wu,dui dui hu,all pungs,all pongs,all pons",
    "混一色": "溝色,wan yat sik,hun yi se,mixed one suit,mixed flush",
    "七對子": "七對",
    "小三元": "siu saam yuen,little dragons,small three dragons",
    "小四喜": "siu sei hei,little winds,small four winds",
    "清一色": "ching yat sik,qing yi se,pure one suit,all one suit,pure flush",
    "大三元": "daai saam yuen,great dragons,big three dragons",
    "坎坎糊": "刻刻糊,四暗刻",
    "連槓開花": "槓上槓,kong on kong",
    "大花糊": "八仙過海",
    "字一色": "all honors",
    "九子連環": "九蓮寶燈",
    "十三么": "sap saam yiu,13 orphans",
    "大四喜": "daai sei hei,great winds,big four winds",
    "十八羅漢": "four kongs,all kongs",
}
