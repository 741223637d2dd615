"""Words such as `pon`, `pair` and `Melds:` make sets of the tiles beside them."""

from functools import partial

from engine.notation.groups import TAKES_TILE, is_playable, is_set, lay_down
from engine.notation.line import Line, Token
from engine.notation.vocabulary import Role
from engine.text import Refusal, Text
from engine.tiles import KIND, Tiles, write_tiles

_SIZES = {"chi": 3, "pon": 3, "kan": 4, "ankan": 4, "triplet": 3, "pair": 2}
_CONCEALED = {"kan": "ankan", "pon": "triplet"}


def _as_set(call: str, tiles: Tiles) -> Tiles:
    """The set that these tiles are, or that one of them names; or none."""
    size, kinds = _SIZES[call], {KIND[tile] for tile in tiles}
    if call == "chi":
        return tiles if len(kinds) == size and is_set(tiles) else ()
    if len(kinds) != 1 or len(tiles) not in (1, size) or not is_set((*kinds,) * 3):
        return ()
    return (*tiles, *(*kinds,) * (size - len(tiles)))


def _spell_out(call: Token) -> None:
    """A set may be written tile by tile after its call: `chi 1m 2m 3m`."""
    first, tiles = call.labelled, call.labelled.tiles
    last = first
    while first.role is Role.TILE and len(tiles) < _SIZES[call.value] and last.next.is_lone:
        last = last.next
        tiles += last.tiles
    if last is not first and len(tiles) == _SIZES[call.value] and _as_set(call.value, tiles):
        first.tiles = tiles
        first.absorb(last)


def _is_called_by(call: Token, group: Token) -> bool:
    owner = group.before
    is_taken = (
        group.is_lone and group.end <= call.start and owner.role in TAKES_TILE and not owner.is_everyday
    )
    return group.role is Role.TILE and not is_taken and bool(_as_set(call.value, group.tiles))


def give_calls(line: Line) -> None:
    for call in line.each(Role.CALL):
        is_everyday = call.is_everyday
        for word in (call.before, call.after):
            if word.role is Role.CLOSED and call.value in _CONCEALED:
                call.value = _CONCEALED[call.value]
                call.absorb(word)
            elif word.role is Role.SETS and word is call.before:
                call.absorb(word)
        _spell_out(call)
        sort = call.value
        if group := call.side(partial(_is_called_by, call), (Role.CALL,)):
            is_named, follows = group.is_lone, group is not call.before
            group.absorb(call)
            _make_set(group, sort)
            if follows and group.role is Role.MELD:
                _repeat_call(group, sort, is_named)
        elif laid := call.side(lambda token: token.role is Role.MELD, ()):
            laid.absorb(call)
            lay_down(laid, laid.tiles, concealed=sort == "ankan")
        elif is_everyday or sort in ("pair", "triplet") or call.previous.role is Role.COPIES:
            call.become(Role.TALK)
        elif call.labelled.role is Role.TILE:
            raise Refusal(
                Text('{tiles} is not a "{call}"', tiles=write_tiles(call.labelled.tiles), call=call.text)
            )
        else:
            call.become(*((Role.DOUBT, "after-kong|?") if "kan" in sort else (Role.SETS, "(")))


def _make_set(group: Token, sort: str) -> None:
    group.tiles = _as_set(sort, group.tiles)
    if sort not in ("pair", "triplet"):
        closed = group.after if group.after.role is Role.CLOSED and not group.after.labelled.tiles else None
        if not (closed and sort == "pon"):
            lay_down(group, group.tiles, concealed=sort == "ankan" or bool(closed))
        if closed:
            group.absorb(closed)


def _repeat_call(meld: Token, sort: str, is_named: bool) -> None:
    """One call may speak for several sets: `pon red and green`, 碰中發."""
    while True:
        link = meld.next
        means_and = link.role is Role.WIN and link.is_everyday and link.next.is_named and meld.touches(link)
        is_linked = link.role is Role.AND or link.text == "、" or (is_named and means_and)
        group = link.after if is_linked else link
        has_own_call = group.after.role is Role.CALL and not group.after.labelled.tiles
        if group.role is not Role.TILE or not _as_set(sort, group.tiles) or has_own_call:
            return
        following = group.next.next if group.next.is_break(",") else group.next
        if group.is_lone:
            is_joined = is_linked or (group.is_named and meld.touches(group))
            if not (is_named and is_joined) or group.next.tiles == group.tiles:
                return
        elif is_named or following.role is Role.TILE:
            return
        elif not is_linked:
            if meld.previous.role in (Role.TILE, Role.BREAK) and meld.previous.start:
                laid = write_tiles(group.tiles)
                group.become(Role.DOUBT, f"({laid})|{laid}|!")
            return
        if is_linked:
            link.become(Role.FILLER)
        _make_set(meld := group, sort)


def _is_a_set(group: Token) -> bool:
    return group.role is Role.MELD or (group.role is Role.TILE and is_set(group.tiles))


def _shows_a_set(group: Token) -> bool:
    """A single tile may name its pon."""
    return _is_a_set(group) or (is_playable(group) and group.before.role not in TAKES_TILE)


def give_labelled_sets(line: Line) -> None:
    """`Melds: 123m, 555z`, `open 999p` and `555z (called)`. Alone, the word says that the hand is open."""
    for label in line.each(Role.CLOSED):
        is_label = label.labelled.tiles or (label.before.tiles and label.previous.value == "(")
        is_label = is_label or (label.value == "held" and label.before.role is Role.TILE)  # 55m in hand
        label.become(*((Role.BREAK, ",") if is_label else (Role.WORDS, "closed")))
    for label in line.each(Role.SETS):
        is_list, groups = label.after is not label.labelled or label.value == "[", []
        if (group := label.side(_shows_a_set, (Role.SETS,))) is label.labelled:
            while _is_a_set(group):
                groups.append(group)
                group = group.next.after if group.next.is_link() else group.next
            if group.role is Role.TILE and not group.is_lone and len(groups) > 1:  # into the standing tiles
                if is_list:
                    raise Refusal(Text("put each called set in brackets, as in (123m)"))
                del groups[1:]
            groups = groups or [group]
        elif group:
            groups = [group]
        if label.is_everyday and not (groups and is_set(groups[0].tiles)):
            label.become(Role.TALK)
        elif not groups:
            label.become(Role.WORDS, "open")
        else:
            for each in groups:
                if each.role is Role.TILE:
                    lay_down(each, _as_set("pon", each.tiles) or each.tiles, concealed=label.value == "[")
            groups[0].absorb(label)
