"""Riichi's own notation words."""

from engine.notation import flag, number_word, seat_word, tiles_word
from engine.text import Text

RIICHI = flag("riichi", Text("The winner had declared riichi."))
DOUBLE_RIICHI = flag("double-riichi", Text("They declared it with their first discard, before any call."))
IPPATSU = flag("ippatsu", Text("Won before the next discard after riichi, with no call between."))
DORA = tiles_word("dora", Text("Every dora indicator that was turned."))
URA = tiles_word("ura", Text("The indicators under those, which count only after riichi."))
STICKS = number_word("sticks", Text("Every deposit on the table, the winner's own too."))
PAO = seat_word("pao", Text("Who fed the last set of big three dragons or big four winds."))
KAN_PAO = seat_word("kan-pao", Text("Who fed the kan whose replacement won, under rinshan-pao."))
OPEN = flag("open", Text("With no tiles written: the winner had called a chi, pon or open kan."))
NAGASHI = flag("nagashi", Text("With mangan and no tiles: a nagashi mangan, which has no honba or deposits."))

RIICHI_WORDS = (RIICHI, DOUBLE_RIICHI, IPPATSU, DORA, URA, STICKS, PAO, KAN_PAO, OPEN, NAGASHI)
