"""Cuts text into tokens. Every character ends up in one, or is white space."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from engine.notation.line import Line, Token
from engine.notation.vocabulary import (
    LEXICON,
    OFTEN_MISSPELT,
    VOCABULARY,
    Lexicon,
    Meaning,
    Role,
    fold,
    is_latin,
)
from engine.text import Refusal, Text
from engine.tiles import BY_CODE

MOST_CHARACTERS = 1000
CIRCLED = "①②③④⑤⑥⑦⑧⑨"
MISSPELT, NEAR_MISS = 0.8, 0.72  # how like a term a word must be to be taken for it, and to be asked about

_HONOUR_LETTERS = dict(zip("eswnpfc", ("1z", "2z", "3z", "4z", "5z", "6z", "7z"), strict=True))
_BREAKS = {mark: marks[0] for marks in (",、", ":=→", "-–—~〜/・·", "?", ".。;!|") for mark in marks}
_TALK = (Role.GAVE, Role.ASIDE, Role.TALK, Role.FILLER, Role.VERB, Role.UNSURE, Role.DOUBT, Role.OTHER)

# Backticks, spoiler bars, bold and invisible marks come along with pasted text, and mean nothing.
_NOISE = re.compile(r"[`\"“”\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]|\|\||\*\*")
_SUIT_FIRST = r"(man|pin|sou|[mpszf万筒饼索条])([0-9]+)"
_IN_LINK = r"[#-+\--:<-~]"  # not the marks that would end a clause after it
_SPECIAL = re.compile(
    "|".join(
        [
            rf"<?(?:https?://)?tenhou\.net/2/\?[a-z]=(?P<linked>[0-9mpsz]+){_IN_LINK}*",
            r"<?a?:(?:tile|mj)?_?(?P<emoji>(?=[0-9]*[a-z_])[a-z0-9_]{2,32}):(?:[0-9]+>|(?!//))",
            r"(?P<mention><@[!&]?[0-9]+>|@[a-z0-9_.]+)",
            rf"(?P<aside><?https?://{_IN_LINK}+|<[#t/][^<>]*>|~~[^~]+~~"
            # Money, times, thousands and ordinals
            r"|[$¥£€][0-9.]+|[0-9]+:[0-9]{2}(?![0-9a-z])"
            r"|[0-9]{1,3},[0-9]00(?![0-9mps])|[0-9]+(?:st|nd|rd|th|(?:\.[0-9])?k| ?am| ?pm)(?![a-z]))",
            r"(?P<setting>[a-z][a-z0-9-]* ?= ?(?:(?![,;][a-z][a-z0-9-]* ?=)[^\s=;?!()。、])+)",
            r"(?P<calculator>\|[eswn]{2}[01]{4}(?:\|(?:[0-8]|[a-h]*))?(?!\w))",
            rf"(?P<suit_first>(?<!\w)(?:{_SUIT_FIRST})+(?!\w))",
        ]
    )
)
_SETTING = re.compile(r" [a-z][a-z0-9-]*=")
_WORD = re.compile(r"[a-z]+(?:-[a-z0-9]+)*")
_LETTERS = re.compile(r"[a-z]+")
_DIGITS = re.compile(r"[0-9]+")
_HONOURS = re.compile(r"[ESWNCFP]+|[eswncfp]|(?:([eswncfp])\1+)+")


@dataclass(frozen=True)
class Dialect:
    """What one rule set adds to the vocabulary."""

    words: frozenset[str] = frozenset()  # canonical
    patterns: Lexicon | None = None  # each name means the pattern's key, or nothing if it is another game's
    lexicon: Lexicon = LEXICON
    hand_size: int = 13
    patterns_first: bool = False  # with no tiles written, 中 and `dora` are patterns


def clean(text: str) -> str:
    if len(text) <= MOST_CHARACTERS:
        pieces = re.split(f"([{CIRCLED}]+)", text)  # these would become plain digits
        pieces[::2] = [unicodedata.normalize("NFKC", piece.replace("…", ".")) for piece in pieces[::2]]
        text = _NOISE.sub("", "".join(pieces).replace("’", "'")).strip()
    if len(text) > MOST_CHARACTERS:
        raise Refusal(Text("that is longer than {most} characters", most=MOST_CHARACTERS))
    return " ".join(text.replace("\n", ";").split())


def comparable(name: str) -> str:
    """One form for a name, however it was typed."""
    return " ".join(fold(unicodedata.normalize("NFKC", name)).replace("-", " ").split())


def tokens(text: str, dialect: Dialect | None = None) -> Line:
    text = clean(text)
    return Line(text, _Scanner(text, dialect or Dialect()).found)


class _Scanner:
    def __init__(self, text: str, dialect: Dialect, is_expansion: bool = False) -> None:
        self.text, self.folded, self.dialect = text, fold(text), dialect
        self.is_expansion = is_expansion
        self.found: list[Token] = []
        self.at = 0
        while self.at < len(text):
            if text[self.at] == " ":
                self.at += 1
            elif not (self._special() or self._suit_letter() or self._known()):
                self._unknown()

    def _add(self, role: Role, value: str, end: int) -> Token:
        self.found.append(token := Token(role, value, self.at, end, self.text))
        if role is Role.TILE:
            if value not in BY_CODE:
                raise Refusal(Text("there is no tile {code}", code=value))
            token.tiles, token.value = (BY_CODE[value],), "named" * token.text[0].isalpha()
        self.at = end
        return token

    def _add_all(self, meant: str, end: int) -> None:
        """The tokens of other words, each quoted as what was written."""
        for token in _Scanner(meant, self.dialect, is_expansion=True).found:
            token.start, token.end, token.source = self.at, end, self.text
            self.found.append(token)
        self.at = end

    def _special(self) -> bool:
        if not (match := _SPECIAL.match(self.folded, self.at)):
            return False
        found, end = match[match.lastgroup or 0], match.end()
        match match.lastgroup:
            case "linked":
                self._add_all(found, end)
            case "emoji" if found == "mahjong":  # Discord's name for 🀄
                self._add(Role.TILE, "7z", end)
            case "emoji" if _is_term(name := found.replace("_", " ")):
                self._add_all(re.sub(rf"^{_SUIT_FIRST}$", r"\2\1", name), end)
            case "emoji" if match[0][0] != "<" and self.found and self.found[-1].end == self.at:
                if self.found[-1].role not in (Role.ASIDE, Role.LETTER):
                    return False  # labels, as in `melds:none:`
                self._add(Role.ASIDE, "", end)
            case "mention":
                self._add(Role.OTHER, "addressed" * (not self.found), end)
            case "setting" if " =" in found and not self._is_setting(found.split()[0]):
                return False
            case "setting":
                self._add(Role.WORDS, found.replace(" ", "").rstrip(",."), end)
            case "calculator":
                self._add_all(_calculator_suffix(found), end)
            case "suit_first" if (
                found in ("s1", "s2", "s3", "s4") and len(re.findall(r"\b[mps][0-9]", self.folded)) < 2
            ):
                return False  # a hand of the South round
            case "suit_first":
                for suit, digits in re.findall(_SUIT_FIRST, found):
                    self._add_all(digits + suit, self.at + len(digits + suit))
            case _:
                self._add(Role.ASIDE, "", end)
        return True

    def _is_setting(self, name: str) -> bool:
        """Not the `pinfu = 1000` or `total = 8000` of a sum."""
        is_pattern = self.dialect.patterns and self.dialect.patterns.longest(name, 0)[0] == len(name)
        is_talk = name in VOCABULARY and VOCABULARY[name].role in (*_TALK, Role.WIN)
        is_a_term = is_talk or (is_pattern and name not in VOCABULARY)
        return name in self.dialect.words or "-" in name or not is_a_term

    def _suit_letter(self) -> bool:
        """One that follows a number, and is not just the start of a word."""
        last = self.found[-1] if self.found else None
        letter, word = self.folded[self.at], _LETTERS.match(self.folded, self.at)
        if not (last and word):
            return False
        rest, is_glued = word[0][1:], last.end == self.at
        if letter == "r" and is_glued and last.role in (Role.NUMBER, Role.LETTER) and rest in ("", *"mps"):
            self._add(Role.RED, "", self.at + 1)
            return True
        if is_glued:
            is_suit = letter in "mpszfwtbcda"
        else:
            is_suit = (letter in "mpszf" and not rest) or (letter in "mps" and rest == "r")
        may_follow = rest == "r" or rest in VOCABULARY or set(rest) <= _HONOUR_LETTERS.keys()
        starts_a_word = rest and (word[0] in VOCABULARY or not may_follow)
        if last.role not in (Role.NUMBER, Role.RED) or not is_suit or starts_a_word:
            return False
        self._add(Role.LETTER, letter, self.at + 1)
        return True

    def _known(self) -> bool:
        # No phrase runs on into a setting, as it would in `riichi sticks=1`.
        setting = _SETTING.search(self.folded, self.at, self.at + 60)
        folded = self.folded[: setting.start()] if setting else self.folded
        end, meaning = self.dialect.lexicon.longest(folded, self.at)
        word = _WORD.match(self.folded, self.at)
        is_own = word and word[0] in self.dialect.words and word.end() >= end
        if word and is_own and (word.end() > end or (meaning and meaning.role in _TALK)):
            end, meaning = word.end(), Meaning(Role.WORDS, word[0])
        if self._pattern(folded, end, meaning):
            return True
        if meaning and meaning.role is Role.SHORT and not self.is_expansion:
            self._add_all(meaning.value, end)
        elif meaning:
            self._add(*meaning, end)
        return bool(meaning)

    def _pattern(self, folded: str, word_end: int, word: Meaning | None) -> bool:
        """A pattern's name, unless the word that begins in the same place is the better reading."""
        if not (names := self.dialect.patterns):
            return False
        end, name = names.longest(folded, self.at)
        is_first = self.dialect.patterns_first
        if is_first and word and word.role in (Role.TILES_AFTER, Role.RED) and end < word_end:
            end, name = word_end, names.longest(word.value.removesuffix("-tile") or "aka", 0)[1]
        if not name or end < word_end:
            return False
        rival = word if end == word_end else None
        if rival and rival.role in (Role.WORDS, Role.WIN):  # 自摸 is both
            self._add(*rival, end).pattern = name.value * is_first
            return True
        is_vague = rival == Meaning(Role.DOUBT)  # 地和 is only a doubt where it is no pattern
        if (rival and not ((is_first or is_vague) and name.value)) or (rival and rival.value.endswith("!")):
            return False
        at_end = [VOCABULARY.get(character, name).role for character in folded[end - 1 : end + 1]]
        takes_a_tile = at_end == [Role.NUMBER, Role.SUIT]  # 卡五筒
        if not is_first and (takes_a_tile or _says_how(folded[self.at : end])):
            return False
        is_counted = rival and rival.role in (Role.COUNT, Role.TILES_AFTER, Role.RED)
        self._add(Role.PATTERN, "counted" if is_counted else "", end).pattern = name.value
        return True

    def _unknown(self) -> None:
        character = self.folded[self.at]
        if digits := _DIGITS.match(self.folded, self.at):
            self._add(Role.NUMBER, digits[0], digits.end())
        elif character in CIRCLED:
            self._add(Role.NUMBER, str(CIRCLED.index(character) + 1), self.at + 1)
        elif character in _BREAKS:
            self._add(Role.BREAK, _BREAKS[character], self.at + 1)
        elif word := _LETTERS.match(self.folded, self.at):
            self._unknown_word(word[0], word.end())
        else:
            self._add(Role.UNKNOWN if character.isalnum() else Role.ASIDE, "", self.at + 1)

    def _unknown_word(self, word: str, end: int) -> None:
        written = self.text[self.at : end]
        last = self.found[-1] if self.found else Token(Role.EDGE, "", 0, 0, "")
        is_west = self.text.isascii() and (
            word == "w" or last.role in (Role.LETTER, Role.TILE, Role.OPEN, Role.CALL)
        )
        ends_group = last.role is Role.LETTER and last.end == self.at and set(word) <= _HONOUR_LETTERS.keys()
        if word == "r" and self.folded.startswith("5", end):
            self._add(Role.RED, "", end)
        elif not written.strip("w") and not is_west:  # Japanese laughter
            self._add(Role.ASIDE, "", end)
        elif ends_group or _HONOURS.fullmatch(written):
            for letter in word:
                self._add(Role.TILE, _HONOUR_LETTERS[letter], self.at + 1)
        else:
            whole = _WORD.match(self.folded, self.at)
            assert whole
            likeness, term, until = max(
                (*_nearest(each, self.dialect.words), self.at + len(each)) for each in (word, whole[0])
            )
            if MISSPELT <= likeness < 1:
                self._add_all(term, until)
            elif likeness >= NEAR_MISS:
                meaning = VOCABULARY.get(term, Meaning(Role.WORDS, term))
                self._add(Role.DOUBT, meaning.value * (meaning.role in (Role.WORDS, Role.WIN)), until)
            else:
                self._add(Role.UNKNOWN, "", end)


@lru_cache(maxsize=1024)
def _nearest(word: str, own: frozenset[str]) -> tuple[float, str]:
    """The term that it may be a slip for, and how alike the two are."""
    terms = [*OFTEN_MISSPELT, *(term for term in own if "-" in term)]
    near = [
        (SequenceMatcher(None, word, term.replace(" ", "-" * ("-" in word))).ratio(), term)
        for term in terms
        if term[0] == word[0] and 4 < len(word) <= len(term) + 2
    ]
    return max([*near, *((NEAR_MISS, term) for term in terms if term in word)], default=(0, ""))


def _is_term(name: str) -> bool:
    """Whether an emoji's name is a tile's, or says how a hand was won."""
    roles = [token.role for token in _Scanner(name, Dialect()).found]
    is_numbered = Role.NUMBER in roles and set(roles) <= {Role.NUMBER, Role.SUIT, Role.LETTER, Role.RED}
    return is_numbered if len(roles) > 1 else roles in ([Role.TILE], [Role.WORDS], [Role.WIN])


@lru_cache(maxsize=1024)
def _says_how(name: str) -> bool:
    """Beside tiles, a name such as `closed self-draw` or `open kan` must be read for what it says."""
    found = _Scanner(name, Dialect()).found
    is_call = [token.role for token in found] in ([Role.SETS, Role.CALL], [Role.CLOSED, Role.CALL])
    return is_call or any(t.role in (Role.WORDS, Role.WIN) and t.value and not t.is_everyday for t in found)


def _calculator_suffix(found: str) -> str:
    """GB-Mahjong's `|ES1000|2`: the round, the seat, four switches, and the flowers."""
    _, state, *flowers = found.split("|")
    round_wind, seat, *switches = list(state)
    self_draw, last_copy, last_tile, kan = (switch == "1" for switch in switches)
    words = [f"round={round_wind}", f"seat={seat}", "self-draw" if self_draw else "discard"]
    words += ["last-copy"] * last_copy + ["last-tile"] * last_tile
    words += ["after-kong" if self_draw else "robbed-kong"] * kan
    if (letters := "".join(flowers)).isalpha():
        words += ["56871234"["abcdefgh".index(letter)] + "f" for letter in letters]
    else:
        words.append(f"flower-count={letters or 0}")
    return ";".join(["", *words])


def is_word(token: Token) -> bool:
    """In Latin letters, where spaces part words and not clauses."""
    return is_latin(token.text[:1]) or is_latin(token.text[-1:])
