"""Tells what a message says of the win from what it denies, supposes, or says of someone else.

A term is believed only if nothing in its clause casts doubt on it. One that is easily said of someone
else, such as `riichi` or `dealer`, must also have no unknown word before it, or in the rest of its clause.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from engine.notation.groups import is_playable
from engine.notation.line import Line, Token
from engine.notation.phrases import BY_DISCARD, SELF_DRAW
from engine.notation.tokens import is_word
from engine.notation.vocabulary import Role
from engine.tiles import BY_CODE, HONOURS, SEAT_LETTERS, WINDS, write_tiles

_DENIABLE = (
    *(Role.WORDS, Role.WIN, Role.COUNT, Role.TILES_AFTER, Role.INDICATOR, Role.RED),
    *(Role.CALL, Role.SETS, Role.CLOSED, Role.PATTERN, Role.DOUBT, Role.PARTY),
)
# What it says of the hand to deny each of these.
_OPPOSITES = {
    "seat=e": "non-dealer",
    "e": "non-dealer",
    SELF_DRAW: BY_DISCARD,
    "flower-count": "no-flowers",
    "(": "closed",
}
_UNCLEAR_OPPOSITES = {BY_DISCARD: SELF_DRAW, "non-dealer": "seat=e", "own-flowers=1": "", "no-flowers": ""}
_TERMS = (Role.WORDS, Role.WIN, Role.PATTERN)
_TILES = (Role.TILE, Role.MELD, Role.WINNING)
_CUES = (Role.NOT, Role.UNSURE)
_CUES_AFTER = (Role.NOT_AFTER, Role.UNSURE_AFTER)
_TALK = (Role.UNKNOWN, Role.OTHER, Role.PARTY, *_CUES, *_CUES_AFTER)
_ANYONES = ("round", "streak", "sticks", "from", "liable", "value", "fu", "worth", "open", "closed")
_VALUES = ("value=", "fu=", "worth=")
_REACH = 24  # tokens, which is more than any real clause has
_DECORATIONS = ("🀄", ":mahjong:")  # where no other tile is a picture
_ENDS_CLAUSE = (Role.BREAK, Role.EDGE, Role.ASIDE, Role.RETRACT)


def apply_denials(line: Line) -> None:
    """`no ippatsu`, `rinshan: no`, 冇自摸 and 一発なし."""
    for word in line.each(Role.NOT, Role.NOT_AFTER):
        if word.role is Role.NOT and word.after.role is Role.NOT:
            word.role = word.after.role = Role.UNSURE
        elif term := _denied_by(word):
            goes_on = term.start > word.start
            term.absorb(word)
            _deny(term)
            # no ippatsu or ura
            while (link := term.after if goes_on else term.before).role is Role.AND or link.text == "/":
                term = link.after if goes_on else link.before
                if not _is_deniable(term):
                    break
                if link.value == "or":
                    _deny(term)
                elif term.role in _TERMS:
                    _doubt(term)


def _is_deniable(token: Token) -> bool:
    if token.role is Role.DOUBT:
        return "|" not in token.value
    only_says_won = token.role is Role.WIN and not token.value
    return token.role in _DENIABLE and token.value not in ("+", "value") and not only_says_won


def _denied_by(word: Token) -> Token | None:
    is_answer = word.before.is_break(":-?") and _is_deniable(word.before.before)
    if is_answer and (word.next.is_stop or word.before.value == ":" or word.role is Role.NOT_AFTER):
        return word.before.before
    if word.role is Role.NOT_AFTER:
        return word.before if _is_deniable(word.before) else None
    if word.after.is_stop:
        return word.before if _is_deniable(word.before) and not word.after.is_break(":?") else None
    term = word.side(_is_deniable, (Role.NOT,))
    return None if term is word.before and not word.leans_to(term, word.after) else term


def _deny(term: Token) -> None:
    value, term.pattern = term.value, ""
    if term.role is Role.CLOSED:
        term.become(Role.WORDS, "open")
    elif term.role is Role.DOUBT:
        term.become(Role.DENIED)
    elif value in _OPPOSITES:
        term.become(Role.WORDS, _OPPOSITES[value])
    elif value in _UNCLEAR_OPPOSITES:
        term.become(Role.DOUBT, _UNCLEAR_OPPOSITES[value])
    else:
        term.become(Role.DENIED, value.split()[0] if term.role is Role.WORDS else "")


def sift(line: Line, has_tiles: bool) -> None:
    """Afterwards every token is part of the hand, a doubt, or talk that can be skipped."""
    for token in line.each(Role.OTHER):
        if token.value == "addressed" and token.next.role is not Role.VERB:
            token.become(Role.ASIDE)
    _sift_leftovers(line, has_tiles)
    denied = {token.value for token in line.each(Role.DENIED)}
    is_told = any(token.tiles for token in line.each(Role.WIN))
    doubted = [
        token
        for token in line.each(*_TERMS, Role.MELD)
        if (token.value in denied and token.role is Role.WORDS) or _is_doubtful(token, is_told)
    ]
    for token in line.each(Role.RETRACT, Role.NOT, Role.NOT_AFTER):
        if token.role is Role.RETRACT or _stands_alone(token):
            doubted += _terms_before(token)
    for token in takewhile(lambda each: each.role is not Role.TILE, line):
        if token.value == "now" and has_tiles and (token.previous.is_stop or token.previous.value == "but"):
            doubted += _terms_before(token)  # yesterday I had riichi. Today: …
    strays = [(tile, why) for tile in line.each(Role.TILE) if (why := _stray(tile))]
    for token in doubted:
        if token.role is not Role.DOUBT and not (token.role is Role.PATTERN and has_tiles):
            _doubt(token)
    for tile, meanings in strays:
        tile.become(Role.DOUBT, meanings)


def _doubt(token: Token) -> None:
    token.become(
        Role.DOUBT, str(token.meld or "") or token.pattern or token.value * (token.role is not Role.PATTERN)
    )
    token.pattern, token.tiles = "", ()


def _sift_leftovers(line: Line, has_tiles: bool) -> None:
    """Words that found nothing to speak of."""
    has_patterns = any(line.each(Role.PATTERN))
    for token in line:
        beside = (token.before, token.labelled)
        is_by_flowers = any(each.is_lone and not is_playable(each) for each in beside)
        if token.role is Role.SUIT and token.text.lower() == "bamboo" and is_by_flowers:
            token.role, token.value, token.tiles = Role.TILE, "named", (BY_CODE["8f"],)
        elif token.role is Role.COUNT and (token.value in ("value", "fu") or is_by_flowers):
            token.become(Role.ASIDE)
        elif token.role is Role.COUNT and "=" in token.value:
            token.role = Role.WORDS
        elif token.role is Role.WIN and token.value and token.is_everyday and not token.tiles:
            token.role = Role.DOUBT  # 摸到一手好牌
        elif token.role in (Role.COUNT, Role.RED) and token.is_everyday:
            token.become(Role.UNKNOWN)
        elif token.role in (Role.COUNT, Role.RED):
            meant = {"flower-count": "own-flowers", "": "red-count"}.get(token.value, token.value)
            token.become(Role.DOUBT, f"{meant}=1" + "|seat=e" * (meant == "streak"))
        elif token.role is Role.SUIT or (
            token.role is Role.WIN and token.is_everyday and not token.tiles and len(token.text) == 1
        ):
            token.become(Role.ASIDE)
        elif token.role is Role.WORDS and token.value.startswith(_VALUES) and "=" not in token.text:
            is_asked = has_patterns and token.after.is_break("?") and not token.value.startswith("fu=")
            if has_tiles or is_asked:  # is this 3 faan?
                token.become(Role.ASIDE, "claim")
        elif token.role is Role.UNKNOWN and _may_be_a_bonus(token, has_tiles):
            while token.next.role is Role.UNKNOWN:
                token.absorb(token.next)
            token.become(Role.DOUBT)


def _may_be_a_bonus(word: Token, has_tiles: bool) -> bool:
    """`… ron 6m with tsubame gaeshi`; or, among the names of patterns, any word that is not one."""
    lead, last = word.before, word
    if lead.role is Role.UNKNOWN:
        return False
    while last.next.role is Role.UNKNOWN:
        last = last.next
    if not last.next.is_stop:
        return False
    if lead.role is Role.PLUS:
        lead = lead.before.before if lead.before.is_break(",") else lead.before
        return lead.role in (*_TERMS, *_TILES)
    return not has_tiles and lead.is_stop and Role.PATTERN in (lead.before.role, last.next.after.role)


def _is_apart(one: Token, other: Token) -> bool:
    """In Chinese and Japanese, a space parts clauses."""
    return not one.touches(other) and not (is_word(one) and is_word(other))


def _is_doubtful(term: Token, is_told: bool) -> bool:
    """`is_told` if some word names the winning tile."""
    name = term.value.partition("=")[0]
    if "=" in term.text or (term.role is Role.WIN and not name):
        return False
    # A round is the same for everyone, and only the winner takes the winning tile, whoever they are.
    is_win = term.role is Role.WIN
    is_the_winners = is_win and (bool(term.tiles) or name != SELF_DRAW)
    is_settled = name in _ANYONES or term.before.role is Role.ME or is_the_winners
    if _has_cue(term, may_be_theirs=not is_settled and (is_told or not is_win)) or _has_cue_after(term):
        return True
    if is_settled or term.role is Role.MELD:
        return False
    if is_win and not is_told:
        return _is_by_unknown(term, on_both_sides="ぁ" <= term.next.text[:1] <= "ん")  # Japanese denies last
    goes_on = term.next.role is Role.VERB or is_win or term.after is term.next
    if goes_on and term.after.role in (*_TALK, Role.TALK, Role.NUMBER, Role.COPIES):
        return not _is_apart(term, term.next)  # ippatsu was one turn too late; self-draw pays double
    if name == "seat":
        return _is_by_unknown(term) or _is_anothers_seat(term)
    is_bare = "=" not in term.value or name.endswith("-count")
    return is_bare and (_is_by_unknown(term) or _is_anothers_deed(term))


def _has_cue(term: Token, may_be_theirs: bool) -> bool:
    last = term
    for token in islice(term.backwards(), _REACH):
        if token.role in _ENDS_CLAUSE or (token.role is Role.TILE and not token.is_lone):
            break
        if token.role in _CUES:
            return True
        if _is_apart(token, last) and not (token.role is Role.OTHER and last is term):
            return False
        may_be_theirs &= token.role is not Role.ME
        is_subject = token.value.startswith(("from=", "seat=")) and token.next.role is Role.VERB
        is_subject &= token.before.role is not Role.ME and not term.value.startswith("worth=")
        if may_be_theirs and (token.role in (Role.OTHER, Role.PARTY) or is_subject):
            return True
        last = token
    return False


def _has_cue_after(term: Token) -> bool:
    last, is_subject = term, term.next.role is Role.VERB
    for token in islice(term.onwards(), _REACH):
        if token.role in _CUES_AFTER or (
            token.role in _CUES and not term.tiles and (token.role is Role.NOT or is_word(token))
        ):
            return (last is term and token.role in _CUES_AFTER) or not _is_apart(last, token)
        is_another = token.role in _TERMS and not is_subject
        ends_clause = token.role in (*_ENDS_CLAUSE, Role.TILE, Role.MELD, Role.ME) or _is_apart(last, token)
        if is_another or ends_clause:
            break
        last = token
    return False


def _is_by_unknown(term: Token, on_both_sides: bool = True) -> bool:
    is_object = term.previous.role is Role.FILLER and term.previous.value != "seat"
    if term.role is Role.WORDS and term.before.role is Role.TALK and is_object:
        return True  # my first time at riichi
    if term.before.role is Role.UNKNOWN and not _is_apart(term, term.before):
        return True
    return on_both_sides and any(token.role in (Role.UNKNOWN, Role.OTHER) for token in _rest_of_clause(term))


def _rest_of_clause(term: Token) -> Iterator[Token]:
    """As far as the next term or tile."""
    last = term
    for token in islice(term.onwards(), _REACH):
        if token.role in (*_ENDS_CLAUSE, *_TERMS, *_TILES, Role.PLUS, Role.AND) or _is_apart(last, token):
            return
        yield (last := token)


def _is_anothers_seat(seat: Token) -> bool:
    """`dealer pays`, `west was in riichi`, 点炮的是庄家, and `dealer riichi, but I…`."""
    deed, is_subject = seat.after, seat.next.role is Role.VERB
    if seat.before.role is Role.WIN and seat.previous.role is Role.VERB:
        return True
    if seat.previous.value == "seat" or _is_apart(seat, seat.next):  # as dealer
        return False
    if deed.role is Role.AND and deed.after.role in (Role.TALK, Role.UNKNOWN, Role.OTHER):
        return True
    if deed.role in (Role.TALK, Role.UNKNOWN) or (deed.role is Role.ASIDE and is_subject):
        return not _is_apart(deed.previous, deed)
    if deed.role is not Role.WORDS or deed.value.startswith(_VALUES):
        return False
    turn = deed.after.after if deed.after.is_break(",") else deed.after
    is_past = deed.next.text == "'d" or deed.text.endswith("ed")
    return is_subject or ("=" not in deed.value and (is_past or turn.role is Role.ME or turn.value == "but"))


def _is_anothers_deed(term: Token) -> bool:
    """`riichi from the dealer`."""
    is_sourced = term.after.role is Role.WORDS and term.after.value.startswith("from=")
    return is_sourced and term.role is Role.WORDS and not term.tiles and term.before.is_stop


def _stands_alone(denial: Token) -> bool:
    """`…but I didn't`, which can only be of what came before."""
    before, after = denial.before, denial.after
    has_object = before.role in (Role.UNKNOWN, Role.TALK) or before.value == "claim"
    has_object |= before.role is Role.ASIDE and not is_word(before) and before.value != "but"  # 食得未
    return after.is_stop and not after.is_break(":") and not has_object


def _terms_before(word: Token) -> list[Token]:
    """Those of the nearest clause that has any."""
    terms: list[Token] = []
    for token in islice(word.backwards(), 4 * _REACH):
        if terms and token.is_stop:
            break
        if token.role in _TERMS and token.value:
            terms.append(token)
    return terms


def _stray(tile: Token) -> str:
    """What a single tile may mean, if it lies among talk and not among the hand's tiles."""
    if not tile.is_lone:
        return ""
    beside = [tile.before, tile.after if tile.next.role is Role.VERB else tile.next]
    talk = [each for each in beside if each.role in _TALK and not _is_apart(tile, each)]
    neighbours = [tile.before, tile.after]
    linked = [
        getattr(each, way) if each.is_link(",-") or each.role is Role.PLUS else each
        for each, way in zip(neighbours, ("before", "after"), strict=True)
    ]
    is_among_tiles = any(each.role in _TILES for each in (neighbours if talk else linked))
    code, kind = write_tiles(tile.tiles), tile.tiles[0]
    if not is_playable(tile):
        return code if talk or _has_cue(tile, may_be_theirs=True) else ""
    if tile.text in _DECORATIONS and not any("🀀" <= each <= "🀫" for each in tile.source.replace("🀄", "")):
        is_at_an_end = Role.EDGE in (tile.previous.role, tile.next.role) and not tile.previous.is_lone
        return code if is_at_an_end or not is_among_tiles else ""
    is_in_a_word = tile.is_named and not is_word(tile) and any(each.role is Role.UNKNOWN for each in talk)
    if is_in_a_word and len(tile.text) == 1:
        return code  # the 中 of 中文
    stands_alone = not talk and all(each.role in (*_TERMS, Role.BREAK, Role.EDGE) for each in neighbours)
    if is_among_tiles or (stands_alone and not tile.is_named):
        return ""
    if tile.is_named and kind in WINDS:
        seat = SEAT_LETTERS[kind - WINDS[0]].lower()
        return f"{code}|seat={seat}|round={seat}|from={seat}" + "|kita=1" * (kind == WINDS[-1])
    if tile.text.lower() == "red":
        return f"{code}|red-count=1"
    return code if tile.is_named and kind in HONOURS else f"win {code}|{code}|?"
