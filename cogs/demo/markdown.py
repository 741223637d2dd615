"""Discord's markdown as HTML. Raw HTML is off, so whatever a user wrote stays text."""

import re
from collections.abc import Callable, Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_TAG = re.compile(
    r"<(?:a?:(?P<name>\w+):(?P<emoji>\d+)|[@#][!&]?(?P<id>\d+)|t:(?P<time>\d+)(?::(?P<style>\w))?)>"
)
# Unlike CommonMark, Discord ends bold between a full stop and a letter, as Chinese and Japanese need.
_BOLD = re.compile(r"\*\*((?:\\.|[^\\])+?)\*\*(?!\*)")
_SMALL = re.compile(r"^-# (.+)", re.MULTILINE)
# And its lists and quotes end with their last marked line.
_LAST_ITEM = re.compile(r"^((?:[-*>]|\d+\.) .*\n)(?![-*>] |\d+\. | )", re.MULTILINE)


def to_html(text: str, names: Mapping[int, str]) -> str:
    """`names` has what to show for each user and channel that may be mentioned."""
    return str(_PARSER.render(_LAST_ITEM.sub(r"\1\n", text), {"names": names}))


def _tag(state: StateInline, silent: bool) -> bool:
    if not (found := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    if found["emoji"]:
        html = f'<img class="emoji" src="emojis/{found["emoji"]}" alt=":{found["name"]}:">'
    elif found["time"]:
        html = f'<time data-at="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    else:
        html = f'<span class="mention">{escape(state.env["names"].get(int(found["id"]), found[0]))}</span>'
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = found.end()
    return True


def _span(pattern: re.Pattern[str], tag: str) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        end = state.posMax
        if not (found := pattern.match(state.src, state.pos, end)):
            return False
        if not silent:
            state.push(f"{tag}_open", tag, 1)
            state.pos, state.posMax = found.span(1)
            state.md.inline.tokenize(state)
            state.push(f"{tag}_close", tag, -1)
        state.pos, state.posMax = found.end(), end
        return True

    return rule


_PARSER = MarkdownIt("zero", {"breaks": True, "html": False}).enable(
    ["heading", "list", "blockquote", "fence"]
)
_PARSER.enable(["newline", "escape", "backticks", "emphasis", "strikethrough", "link", "autolink"])
_PARSER.inline.ruler.before("emphasis", "tag", _tag)
_PARSER.inline.ruler.before("emphasis", "bold", _span(_BOLD, "strong"))
_PARSER.inline.ruler.before("emphasis", "small", _span(_SMALL, "small"))
