"""The words that players use, for someone who has just met one."""

from typing import NamedTuple

from cogs.views.localizer import Localizer
from cogs.views.screen import MOST_ENTRIES, Button, Entry, Menu, Screen, Tap, lines, screen
from engine.text import Text


class Word(NamedTuple):
    name: Text
    spellings: str  # in any language, with commas between
    meaning: Text


GLOSSARY = (
    Word(
        Text("Set"),
        "sets,meld,run,sequence,triplet,pair,eyes,mentsu,面子,順子,顺子,刻子,雀頭,雀头,眼,將,将,對子,对子",
        Text("Three alike, or a run of three in one suit. Most winning hands are sets and one pair."),
    ),
    Word(
        Text("Chi, chow"),
        "chow,chii,sheung,吃,上,チー",
        Text("Taking the discard of the player before you to finish a run, which then lies face up."),
    ),
    Word(
        Text("Pon"),
        "pung,pong,peng,碰,ポン",
        Text("Taking anyone's discard to make three alike, which then lie face up. It comes before a chi."),
    ),
    Word(
        Text("Kan"),
        "kong,gang,quad,槓,杠,カン",
        Text("Four alike, laid down as one set. You draw an extra tile for it."),
    ),
    Word(
        Text("Honours"),
        "honors,honour,winds,dragons,wind,dragon,字牌,番子,風牌,风牌,三元牌,箭牌",
        Text("The four winds and the three dragons. They have no numbers, so they make no runs."),
    ),
    Word(
        Text("Terminals"),
        "terminal,simples,么九,幺九,老頭牌,老头牌,ヤオチュー",
        Text("The 1s and 9s of each suit. The tiles from 2 to 8 are called simples."),
    ),
    Word(
        Text("Flowers"),
        "flower,seasons,bonus tiles,animals,花,花牌,動物,动物",
        Text("Bonus tiles, in the games that have them. Each is set aside and replaced, and may add points."),
    ),
    Word(
        Text("Dealer"),
        "oya,seat wind,round wind,prevailing wind,莊,庄,莊家,庄家,親,門風,门风,圈風,圈风,自風,場風",
        Text(
            "The player who sits East, and goes first. Each seat has a wind, "
            "and in most games so has the round."
        ),
    ),
    Word(
        Text("Wall"),
        "dead wall,river,pond,discards,牌山,牌牆,牌墙,王牌,河",
        Text(
            "The face-down tiles that everyone draws from. If it runs out, "
            "nobody wins. Discards lie in the river."
        ),
    ),
    Word(
        Text("Ready hand"),
        "ready,tenpai,wait,waits,waiting,ting,聽牌,听牌,叫糊,聴牌,テンパイ,待ち",
        Text("A hand that is one tile from winning. The tiles that would finish it are its waits."),
    ),
    Word(
        Text("Shanten"),
        "distance,ukeire,向聽,向听,向聴,シャンテン,進張,进张",
        Text("How many useful tiles a hand still needs in order to be ready."),
    ),
    Word(
        Text("Closed hand"),
        "closed,concealed,open,open hand,menzen,call,calls,門清,门清,門前,副露,鳴き",
        Text(
            "A hand that has called no chi, pon or open kan. Some patterns need one, or are worth more in it."
        ),
    ),
    Word(
        Text("Self-draw"),
        "tsumo,zimo,自摸,ツモ",
        Text("Winning on a tile that you drew yourself. Every other player pays."),
    ),
    Word(
        Text("Deal in"),
        "dealt in,出銃,放銃,放炮,點炮,点炮,放槍,振り込み",
        Text(
            "To discard the tile that another player wins on (ron). In most games you then pay most, or all."
        ),
    ),
    Word(
        Text("Faan, fan, han"),
        "faan,fan,han,tai,doubles,番,翻,飜,台",
        Text(
            "The unit that patterns are worth. They add up, "
            "and the total sets the payment. Many games need a minimum."
        ),
    ),
    Word(
        Text("Fu"),
        "minipoints,符,副",
        Text(
            "Small points for triplets, hard waits and the way of winning. The patterns then multiply them."
        ),
    ),
    Word(
        Text("Limit"),
        "limit hand,mangan,haneman,baiman,yakuman,滿貫,满贯,満貫,役満,役滿,爆棚,封頂,封顶",
        Text(
            "The most that a hand can be paid. Riichi has steps of it, "
            "from mangan (8,000) to yakuman (32,000)."
        ),
    ),
    Word(
        Text("Yaku"),
        "pattern,patterns,役,番種,番种,牌型",
        Text("A pattern that scores. In riichi a hand needs at least one to win, and dora are not one."),
    ),
    Word(
        Text("Furiten"),
        "振聽,振听,振聴,フリテン,ふりてん,過水,过水",
        Text(
            "In riichi: if you have discarded any of your waits, "
            "or just let one pass, only a self-draw can win."
        ),
    ),
    Word(
        Text("Dora indicator"),
        "indicator,indicators,寶牌,宝牌,指示牌,表示牌,ドラ表示牌",
        Text(
            "In riichi, a tile turned up in the wall. The next tile in order is dora: "
            "each one adds a han to a win."
        ),
    ),
    Word(
        Text("Honba"),
        "streak,counter,counters,renchan,本場,本场,連莊,连庄,連荘,積み棒",
        Text(
            "A count of hands in a row that were drawn, or that the dealer won. "
            "Each adds a little to the next win."
        ),
    ),
    Word(
        Text("Uma"),
        "oka,placing bonus,ウマ,オカ,順位馬,顺位马,馬點,马点",
        Text(
            "Points for finishing place, added at the end of a riichi match. "
            "Oka is a further prize for first."
        ),
    ),
    Word(
        Text("Liability"),
        "pao,bao,liable,包,包牌,包自摸,責任払い,パオ",
        Text("Feeding the tile that makes a plainly big hand means paying for the other players too."),
    ),
    Word(
        Text("Void suit"),
        "void,que,缺門,缺门,定缺,缺",
        Text(
            "In Sichuan and some other games, the suit that you give up. "
            "You cannot win while you hold any of it."
        ),
    ),
    Word(
        Text("Wild tile"),
        "wild,gold,joker,金,金牌,百搭",
        Text(
            "In Fuzhou, the gold: a kind that is turned up at the deal, and stands for any tile in your hand."
        ),
    ),
    Word(
        Text("Win, ron"),
        "win,ron,hu,mahjong,食糊,胡,胡牌,和,和牌,糊,榮和,荣和,ロン,アガリ,あがり,和了",
        Text("Finishing your hand, with a tile that you draw, or with another player's discard (ron)."),
    ),
    Word(
        Text("False win"),
        "chombo,詐糊,詐胡,诈和,錯和,チョンボ",
        Text("Declaring a win that is not one. I refuse it, unless the house rules punish it."),
    ),
    Word(
        Text("Noten"),
        "not ready,ノーテン,未聽,未听",
        Text("Not ready. In some games, such a hand pays those that are when the wall runs out."),
    ),
    Word(
        Text("Kinds of wait"),
        "ryanmen,kanchan,penchan,tanki,shanpon,両面,リャンメン,嵌張,カンチャン,辺張,単騎,邊張,單釣,對碰",
        Text(
            "A run can wait on either end, on its middle, or on its edge. A hand can also wait for its pair."
        ),
    ),
    Word(
        Text("Deposit"),
        "sticks,stick,riichi stick,供託,立直棒,リーチ棒",
        Text("The 1,000 points put down for a riichi. The next winner takes them."),
    ),
    Word(
        Text("Tsumogiri"),
        "tedashi,ツモ切り,手出し,摸切,手切",
        Text("Discarding the tile that was just drawn. A riichi board shows such discards darker."),
    ),
    Word(
        Text("Kita"),
        "nuki,pei,抜きドラ,北抜き,拔北",
        Text("In three-player riichi, setting a North aside for a bonus han, and drawing another tile."),
    ),
    Word(
        Text("Bite"),
        "bites,咬,咬到",
        Text("In Singapore, a matching pair of animals or flowers. It is paid at once."),
    ),
    Word(
        Text("Time bank"),
        "bank,持ち時間,備用,备用",
        Text("Extra seconds for long turns, on top of each turn's clock. It is filled again at each deal."),
    ),
    Word(
        Text("Wall seal"),
        "seal",
        Text(
            "A code shown at the deal. With the game's record, it proves afterwards that no tile was moved."
        ),
    ),
)


def glossary_page(word: Word | None, lang: Localizer) -> Screen:
    entries = [
        Entry(lang.plain(each.name), str(number), description=lang.plain(each.meaning))
        for number, each in enumerate(GLOSSARY)
    ]
    return screen(
        lines(f"### {lang.say(word.name)}", lang.say(word.meaning))
        if word
        else f"### {lang.say('Glossary')}",
        Menu(lang.plain("Look up a word"), Tap.HELP.at(0, "word"), tuple(entries[:MOST_ENTRIES])),
        Menu(lang.plain("More words"), Tap.HELP.at(1, "word"), tuple(entries[MOST_ENTRIES:])),
        (Button(lang.plain("Help"), Tap.HELP.at(0, "start")),),
    )
