"""What the page is sent: its own words, and each message as parts that it can draw."""

from collections.abc import Iterator
from io import BytesIO

from discord import AppCommandType, ButtonStyle, ComponentType, MessageFlags
from PIL import Image
from simcord.backend.models import Interaction, Message

from cogs.demo.commands import Json, localized
from cogs.demo.markdown import to_html
from cogs.demo.simulation import Simulation
from cogs.locales import COMMAND_NAME, translator
from cogs.views.localizer import Localizer
from engine.rule_set import RuleSet

MOST_MESSAGES = 60  # in each chat


def introduction(simulation: Simulation, rules: RuleSet, lang: Localizer) -> Json:
    """All that stays the same while the page is open."""
    return {
        "locale": lang.locale,
        "words": {
            "title": lang.plain("Mahjong demo"),
            "server": f"#{simulation.channel.name}",
            "dm": lang.plain("Your DM"),
            "serverTip": lang.plain(
                "You are the moderator. Computers played the season so far, your games included."
            ),
            "dmTip": lang.plain("You play against computers. Tap a move below your tiles."),
            "prompt": lang.plain("Type / for commands"),
            "send": lang.plain("Send"),
            "attach": lang.plain("Import your own file"),
            "done": lang.plain("Done"),
            "cancel": lang.plain("Cancel"),
            "private": lang.plain("Shown to you alone"),
            "thinking": lang.plain("Thinking…"),
            "unread": lang.plain("New messages"),
            "again": lang.plain("Edit this command"),
            "stopped": lang.plain("The demo has stopped. Start it again from the terminal."),
        },
        "examples": _examples(simulation, rules, lang),
        "messageCommands": {
            command["name"]: localized(command, lang.locale)
            for command in simulation.synced
            if command["type"] == AppCommandType.message.value
        },
    }


def _examples(simulation: Simulation, rules: RuleSet, lang: Localizer) -> dict[str, str]:
    """Commands to try with one tap: each one's name, and all that it types."""
    local, start = translator(lang.locale, COMMAND_NAME), rules.first_position().scores[0]
    winds, step = ("east", "south", "west", "north"), start // 10 or 8
    members, leads = (
        simulation.members[: rules.seat_count],
        range(rules.seat_count - 1, -rules.seat_count, -2),
    )
    seats = [f"{local(wind)}:@{each.name}" for wind, each in zip(winds, members, strict=False)]
    finals = [f"{seat} {start + lead * step}" for seat, lead in zip(seats, leads, strict=True)]
    options = {"score": [rules.example], "record pad": seats, "record scores": finals}
    options |= {
        "import": [],
        "tournament create": [f"{local('name')}:Open", f"{local('online')}:false"],
        "tournament join": [", ".join([*(f"@{each.name}" for each in simulation.members), "Li", "Wu", "Xu"])],
        "tournament next": [],
    }
    plain = "learn", "leaderboard", "stats", "history", "review", "quiz"
    return {
        name: " ".join([name, *options.get(command, ())])
        for command in (*plain, *options, "settings", "help")
        for name in ["/" + " ".join(map(local, command.split()))]
    }


def chats(simulation: Simulation) -> Json:
    """A thread's messages are shown among those of its channel."""
    backend, messages = simulation.backend, sorted(simulation.visible(), key=lambda message: message.id)
    names = {user.id: f"@{user.name}" for user in backend.users.values()}
    names |= {channel.id: f"#{channel.name}" for channel in backend.channels.values()}
    server = [message for message in messages if message.channel_id != simulation.dm.id]
    dm = [message for message in messages if message.channel_id == simulation.dm.id]
    return {
        chat: [_Drawing(simulation, message, names).whole() for message in shown[-MOST_MESSAGES:]]
        for chat, shown in (("server", server), ("dm", dm))
    }


def form(opener: Interaction) -> Json | None:
    if not opener.modal:
        return None
    fields = [
        {
            "label": label["label"],
            "value": field.get("value") or "",
            "required": field.get("required", True),
            "maxLength": field.get("max_length") or 4000,
        }
        for label in opener.modal["components"]
        for field in [label["component"]]
    ]
    return {"id": str(opener.id), "title": opener.modal["title"], "fields": fields}


class _Drawing:
    def __init__(self, simulation: Simulation, message: Message, names: dict[int, str]) -> None:
        self.simulation, self.message, self.names = simulation, message, names

    def whole(self) -> Json:
        message, flags = self.message, MessageFlags._from_value(self.message.flags)
        is_own = message.author_id == self.simulation.visitor.id
        parts: list[Json] = []
        if message.content:
            parts.append(
                {"kind": "plain", "text": message.content} if is_own else self._text(message.content)
            )
        if not flags.components_v2:
            parts += [self._file(file["url"], file["description"]) for file in message.attachments]
        return {
            "id": str(message.id),  # too large for a JavaScript number
            "own": is_own,
            "command": self.simulation.typed.get(int((message.interaction_metadata or {}).get("id", 0)), ""),
            "private": flags.ephemeral,
            "thinking": flags.loading,
            "parts": [*parts, *self._parts(message.components)],
        }

    def _parts(self, components: list[Json]) -> Iterator[Json]:
        for each in components:
            match ComponentType(each["type"]):
                case ComponentType.text_display:
                    yield self._text(each["content"])
                case ComponentType.media_gallery:
                    yield from (self._file(it["media"]["url"], it.get("description")) for it in each["items"])
                case ComponentType.action_row:
                    yield {"kind": "row", "parts": list(self._parts(each["components"]))}
                case ComponentType.button:
                    yield _control("button", each) | _face(each) | {"style": ButtonStyle(each["style"]).name}
                case _:
                    yield self._menu(each)

    def _text(self, text: str) -> Json:
        return {"kind": "text", "html": to_html(text, self.names)}

    def _menu(self, menu: Json) -> Json:
        entries = [
            _face(each)
            | {"value": each["value"], "detail": each.get("description"), "chosen": bool(each.get("default"))}
            for each in self.simulation.entries(menu)
        ]
        return _control("menu", menu) | {
            "label": menu.get("placeholder") or "",
            "least": menu.get("min_values", 1),
            "most": menu.get("max_values", 1),
            "entries": entries,
        }

    def _file(self, url: str, alt: str | None) -> Json:
        for file in self.message.attachments:
            if url in (file["url"], f"attachment://{file['filename']}"):
                address = f"files/{file['id']}"
                if file["content_type"] != "image/png":
                    return {"kind": "file", "url": address, "name": file["filename"]}
                # With its size known, nothing below a picture moves when it loads.
                width, height = Image.open(BytesIO(self.simulation.backend.cdn.get(file["url"]) or b"")).size
                return {"kind": "picture", "url": address, "alt": alt or "", "width": width, "height": height}
        return {"kind": "plain", "text": alt or url}  # the page loads nothing from elsewhere


def _control(kind: str, component: Json) -> Json:
    return {"kind": kind, "id": component.get("custom_id"), "disabled": bool(component.get("disabled"))}


def _face(labelled: Json) -> Json:
    emoji, label = labelled.get("emoji") or {}, labelled.get("label") or ""
    if emoji.get("id"):
        return {"label": label, "emoji": f"emojis/{emoji['id']}"}
    return {"label": f"{emoji.get('name', '')} {label}".strip(), "emoji": None}
