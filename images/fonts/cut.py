"""Cuts the bundled fonts from Noto CJK: `python -m images.fonts.cut FOLDER_OF_TTC_FILES`."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from images.fonts import FACES, LABELS

FACE_CHARACTERS = "一二三四伍六七八九萬東南西北發中春夏秋冬梅蘭菊竹"
TRADITIONAL_CHINESE = 3  # the font's place in each collection


def label_characters() -> set[str]:
    """Latin, Greek, Cyrillic, kana, and the everyday characters of Chinese, Japanese and Korean.

    Also the rarer ones that names have, and any others that the translations use.
    """
    blocks = [
        (0x20, 0x24F),
        (0x370, 0x4FF),
        (0x1EA0, 0x1EFF),
        (0x2010, 0x2027),
        (0x2190, 0x2193),
        (0x2212, 0x2212),
    ]
    blocks += [(0x3000, 0x30FF), (0xFF01, 0xFF5E)]
    characters = {chr(code) for first, last in blocks for code in range(first, last + 1)}
    for catalogue in Path(__file__).parents[2].glob("cogs/locales/*.po"):
        characters.update(catalogue.read_text(encoding="utf-8"))
    everyday = [("gb2312", 0xB0, 0xD7), ("big5", 0xA4, 0xC6), ("euc_jp", 0xB0, 0xCF), ("euc_kr", 0xB0, 0xC8)]
    in_names = [("gb2312", 0xD8, 0xF7), ("euc_jp", 0xD0, 0xF4), ("cp932", 0xFA, 0xFC)]
    for encoding, first, last in everyday + in_names:
        for lead in range(first, last + 1):
            for trail in range(0x40, 0xFF):
                characters.update(bytes([lead, trail]).decode(encoding, "ignore"))
    return characters


def cut(collection: Path, characters: str, target: Path) -> None:
    source = TTFont(collection, fontNumber=TRADITIONAL_CHINESE)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    cutter.populate(text=characters)
    cutter.subset(source)
    source.save(target)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    cut(folder / "NotoSerifCJK-Bold.ttc", FACE_CHARACTERS, FACES)
    cut(folder / "NotoSansCJK-Bold.ttc", "".join(label_characters()), LABELS)
