"""The routes that the bot uses, with the limits and delays that simcord lacks."""

import asyncio
import json
import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from random import Random
from time import monotonic

from aiohttp import web
from discord.utils import time_snowflake

BOT = {"id": "1", "username": "mahjong", "discriminator": "0", "avatar": None, "bot": True}
GUILD = 2
DM_OFFSET = 10**9  # a user's DM channel is their id plus this
EPHEMERAL, LOADING = 64, 128
BOT_SCOPE = {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "0"}}
NO_BOT_SCOPE = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


class Refused(Exception):
    """Its arguments are the status and Discord's error code, and perhaps its errors by field."""


@dataclass
class Message:
    id: int
    channel: int
    reader: int | None  # None if it is public
    flags: int = 0
    components: list = field(default_factory=list)
    edited: str | None = None
    files: dict = field(default_factory=dict)  # by id: the name, and a hash of the bytes

    def payload(self):
        blank = {"content": "", "tts": False, "mention_everyone": False, "pinned": False, "type": 0}
        lists = {key: [] for key in ("mentions", "mention_roles", "attachments", "embeds")}
        ids = {"id": str(self.id), "channel_id": str(self.channel), "author": BOT, "flags": self.flags}
        return blank | lists | ids | {"components": self.components, "edited_timestamp": self.edited}


@dataclass
class Interaction:
    user: int
    channel: int
    message: Message | None
    sent_at: float = 0
    answered: bool = False
    first_answer: int | None = None  # its callback type
    followups: list[Message] = field(default_factory=list)


def reply(data, status=200, headers=None):
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **(headers or {})}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _person(user):
    return {**BOT, "id": str(user), "username": f"player{user}", "bot": False}


def _private_thread():
    times = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": datetime.now(UTC).isoformat(),
    }
    counts = {"message_count": 0, "member_count": 1}
    return {"type": 12, "parent_id": "4", "owner_id": "5", "thread_metadata": times, **counts}


class Discord:
    def __init__(self, latency=0.1, upload_seconds=(0, 0), shards=1, user_install=False):
        """`latency` is the round trip in seconds, and `upload_seconds` the range of each file's scan."""
        self.latency, self.upload_seconds, self.shards = latency, upload_seconds, shards
        self._chance = Random(1)
        self.messages, self.interactions, self.nonces = {}, {}, {}
        self.commands, self.emojis = [], []
        installs = dict.fromkeys("01" if user_install else "0", NO_BOT_SCOPE)  # a new one has no bot scope
        self.application = {"integration_types_config": installs}
        self.guilds = [GUILD]  # those that have the bot itself, and not only its commands
        self.members = set()  # whoever has used the bot
        self.private_threads = {}  # whether the bot is in each
        self.upload_refusal = None  # the code that any request with a file gets
        self.member_delay = 0  # seconds that a look-up takes
        self.counts = Counter()
        self.answer_times = []
        self.on_write = lambda message, arrived: None
        self.fault = None  # given a request and a way to carry it out, it may answer in the server's place
        self.is_down = False
        self.starts_left, self.starts_reset_in = 1000, 86_400_000
        self._recent = defaultdict(deque)
        self._serial, self._sequence = count(), count(1)
        self.socket = None

    async def start(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        await self._runner.cleanup()

    def snowflake(self):
        return time_snowflake(datetime.now(UTC)) + next(self._serial) % 4096

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match (sent := json.loads(frame.data))["op"]:
                case 1:
                    await asyncio.sleep(self.latency)
                    await socket.send_json({"op": 11})
                case 8:  # a search for members by name
                    nobody = {"guild_id": str(GUILD), "members": [], "chunk_index": 0, "chunk_count": 1}
                    await asyncio.sleep(0.01)
                    await self.dispatch("GUILD_MEMBERS_CHUNK", nobody | {"nonce": sent["d"]["nonce"]})
                case 2:
                    self.socket = socket
                    self.counts["identify"] += 1
                    ready = {"user": BOT, "session_id": "s", "shard": sent["d"]["shard"]}
                    ready["guilds"] = [{"id": str(guild), "unavailable": True} for guild in self.guilds]
                    ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                    await self.dispatch("READY", ready | {"application": {"id": "1", "flags": 0}})
                case 6:
                    self.socket = socket
                    self.counts["resume"] += 1
                    await self.dispatch("RESUMED", {})
        return socket

    @property
    def is_connected(self):
        return self.socket is not None and not self.socket.closed and not self.is_down

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def interact(self, user, channel, data, message=None, /, **extra):
        """A tap on `message`, or else a command. None if the bot is not there to hear it."""
        number, person = self.snowflake(), _person(user)
        self.members.add(user)
        event = {
            "id": str(number),
            "application_id": "1",
            "token": f"token{number}",
            "version": 1,
            "data": data,
        }
        event |= {"type": 3 if message else 2, "locale": "en-US", "attachment_size_limit": 10**7}
        event |= {"message": message.payload()} if message else {}
        if channel > DM_OFFSET:
            event |= {"user": person, "channel": {"id": str(channel), "type": 1, "recipients": [person]}}
            event |= {"context": 1}
        else:
            event |= {"guild_id": str(GUILD), "guild_locale": "en-US", "app_permissions": str(2**40 - 1)}
            event |= {"channel": {"id": str(channel), "type": 0, "name": "table", "position": 0}}
            event |= {"member": {"user": person, "roles": [], "flags": 0, "permissions": "0"}, "context": 0}
        if channel in self.private_threads:
            event["channel"] |= _private_thread()
        event |= extra
        await asyncio.sleep(self.latency / 2)
        if not self.is_connected:
            return None
        interaction = self.interactions[event["token"]] = Interaction(user, channel, message, monotonic())
        asyncio.get_running_loop().call_later(3.1, self._check_answered, interaction)
        try:
            await self.dispatch("INTERACTION_CREATE", event)
        except ConnectionError:
            return None
        return interaction

    def _check_answered(self, interaction):
        self.counts["missed"] += not interaction.answered

    # HTTP

    async def _handle(self, request):
        if self.is_down:
            return reply({"code": 0}, 503)
        if request.path == "/gateway":
            return await self._gateway(request)
        try:
            raw = await request.content.read()
        except ConnectionError:
            return reply({}, 400)
        self.counts["bytes"] += len(raw)
        self.counts[request.method] += 1
        arrived, files, path = monotonic(), [], request.path.split("/", 3)[3]
        if request.content_type.startswith("multipart"):  # the JSON is the first part
            raw, *files = (
                part.split(b"\r\n\r\n", 1)[1][:-2] for part in raw.split(raw[: raw.index(b"\r\n")])[1:-1]
            )
        body = json.loads(raw or "{}")
        (body.get("data") or body if isinstance(body, dict) else {})["files"] = files
        await asyncio.sleep(self.latency / 2)
        headers, too_many = self._limits(request.method, path)
        scan = sum(self._chance.uniform(*self.upload_seconds) for _ in files)
        if delay := not too_many and scan + self.member_delay * ("/members/" in path):
            await asyncio.sleep(delay)

        def carry_out():
            try:
                if files and self.upload_refusal:
                    raise Refused(403, self.upload_refusal)
                return reply(self._route(request.method, path, body, arrived), headers=headers)
            except Refused as refusal:
                return self._refusal(refusal, headers)

        response = self.fault(request, carry_out) if self.fault else None
        if response is None:
            response = reply(too_many, 429, headers) if too_many else carry_out()
        await asyncio.sleep(self.latency / 2)
        return response

    def _limits(self, method, path):
        """The headers that tell of them, and the body of a 429 if one has been passed."""
        if not path.startswith(("interactions", "webhooks")) and (wait := self._wait("global", 50, 1)):
            self.counts["global 429"] += 1
            return {"X-RateLimit-Global": "true"}, {"retry_after": wait, "global": True}
        if not path.startswith(("channels", "webhooks")):
            return {}, None
        sort, number, token, *_ = *path.split("/"), ""
        bucket, seconds = ((method, number, token), 5) if sort == "channels" else (token, 2)
        wait = self._wait(bucket, 5, seconds) or (
            sort == "webhooks" and self._wait((token, "minute"), 30, 60)
        )
        recent = self._recent[bucket]
        headers = {"X-RateLimit-Limit": "5", "X-RateLimit-Remaining": str(5 - len(recent))}
        headers["X-RateLimit-Reset-After"] = f"{recent[-1] + seconds - monotonic():.3f}"
        headers["X-RateLimit-Bucket"] = f"{method}{sort}"
        self.counts["route 429"] += bool(wait)
        return headers, wait and {"retry_after": wait, "global": False}

    def _refusal(self, refusal, headers=None):
        status, code, *errors = refusal.args
        self.counts[f"error {code}"] += 1
        return reply(
            {"code": code, "message": "refused", "errors": next(iter(errors), None)}, status, headers
        )

    def _wait(self, bucket, most, seconds):
        recent, now = self._recent[bucket], monotonic()
        while recent and recent[0] <= now - seconds:
            recent.popleft()
        if len(recent) >= most:
            return recent[0] + seconds - now
        recent.append(now)
        return 0

    def _route(self, method, path, body, arrived):
        match [method, *path.split("/")]:
            case ["POST", "interactions", number, token, "callback"]:
                return self._callback(number, self.interactions[token], body, arrived)
            case [_, "webhooks", _, token, "messages", "@original"]:
                if monotonic() - self.interactions[token].sent_at > 15 * 60:
                    raise Refused(401, 50027)
                return self._change(method, self.interactions[token].message, body, arrived)
            case ["POST", "webhooks", _, token]:
                return self._follow_up(self.interactions[token], body, arrived)
            case [_, "channels", channel, *_] if not self.private_threads.get(int(channel), True):
                raise Refused(403, 50001)
            case ["POST" | "PUT", "channels", _, "thread-members", "@me"]:
                return {}
            case ["GET", "guilds", _, "members", user]:
                if int(user) not in self.members:
                    raise Refused(404, 10007)
                return {"user": _person(user), "roles": [], "flags": 0}
            case ["POST", "channels", channel, "messages"]:
                if body["nonce"] not in self.nonces:
                    reader = int(channel) - DM_OFFSET if int(channel) > DM_OFFSET else None
                    self.nonces[body["nonce"]] = self._create(int(channel), reader, body, arrived)
                if self.nonces[body["nonce"]].id not in self.messages:
                    raise Refused(404, 10008)
                return self.nonces[body["nonce"]].payload()
            case [_, "channels", _, "messages", number]:
                return self._change(method, self.messages.get(int(number)), body, arrived)
            case ["POST", "users", "@me", "channels"]:
                user = {**BOT, "id": str(body["recipient_id"])}
                return {"id": str(DM_OFFSET + int(user["id"])), "type": 1, "recipients": [user]}
        return self._application_route(method, path, body)

    def _application_route(self, method, path, body):
        match method, re.sub(r"\d+", "ID", path):
            case "GET", "users/@me":
                return BOT
            case "GET", "oauthID/applications/@me":
                about = {"name": "mahjong", "description": "", "icon": None, "verify_key": "", "owner": BOT}
                return {
                    "id": "1",
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    **about,
                } | self.application
            case "GET", "users/@me/guilds":
                return [{"id": str(guild), "name": "club"} for guild in self.guilds]
            case "GET", "gateway/bot":
                starts = {"remaining": self.starts_left, "reset_after": self.starts_reset_in}
                return {
                    "url": f"ws://127.0.0.1:{self.port}/gateway",
                    "shards": self.shards,
                    "session_start_limit": starts,
                }
            case _, "applications/ID/commands":
                if method == "PUT":
                    self._check_installs(body)
                    self.counts["sync"] += 1
                    self.commands = [
                        {"id": "3", "application_id": "1", "description": "", **each} for each in body
                    ]
                return self.commands
            case "GET", "applications/ID/emojis":
                return {"items": self.emojis}
            case "POST", "applications/ID/emojis":
                self.emojis.append({"id": str(self.snowflake()), "name": body["name"]})
                return self.emojis[-1]
        raise Refused(404, 0)

    def _check_installs(self, commands):
        allowed = set(map(int, self.application["integration_types_config"]))
        for number, command in enumerate(commands):
            if not allowed.issuperset(command["integration_types"]):
                error = {"code": "INVALID", "message": "The application does not support this type"}
                raise Refused(400, 50035, {str(number): {"integration_types": {"_errors": [error]}}})

    def _follow_up(self, interaction, body, arrived):
        """Straight after a defer it fills the first answer, whoever it was meant for."""
        if (first := interaction.message) and first.flags & LOADING and first.id in self.messages:
            self.counts["follow-up after a defer"] += 1
            return self._change("PATCH", first, body, arrived)
        interaction.followups.append(self._answer_with_new(interaction, body, arrived))
        return interaction.followups[-1].payload()

    def _callback(self, number, interaction, body, arrived):
        if interaction.answered:
            raise Refused(400, 40060)
        if monotonic() - interaction.sent_at > 3:
            raise Refused(404, 10062)
        interaction.answered, sort, data = True, body["type"], body.get("data") or {}
        interaction.first_answer = sort
        self.answer_times.append(arrived - interaction.sent_at)
        answer = {"interaction": {"id": number, "type": 3}}
        if sort in (4, 5):
            interaction.message = self._answer_with_new(interaction, data, arrived)
            interaction.message.flags |= LOADING * (sort == 5)
        elif sort == 7:
            self._change("PATCH", interaction.message, data, arrived)
        return (
            answer | {"resource": {"type": sort, "message": interaction.message.payload()}}
            if sort in (4, 7)
            else answer
        )

    def _answer_with_new(self, interaction, body, arrived):
        is_private = interaction.channel > DM_OFFSET or body.get("flags", 0) & EPHEMERAL
        return self._create(interaction.channel, interaction.user if is_private else None, body, arrived)

    def _create(self, channel, reader, body, arrived):
        message = Message(self.snowflake(), channel, reader, body.get("flags", 0))
        self._fill(message, body)
        self.messages[message.id] = message
        self.on_write(message, arrived)
        return message

    def _fill(self, message, body):
        """Its files are those listed: new ones by their place, and kept ones by their id."""
        files = {}
        for listed in body.get("attachments", ()):
            if (number := int(listed["id"])) < len(body["files"]):
                files[self.snowflake()] = listed["filename"], (digest := hash(body["files"][number]))
                self.counts["pictures"] += 1
                self.counts["unchanged pictures"] += digest in [old for _, old in message.files.values()]
            elif number in message.files:
                files[number] = message.files[number]
            else:
                raise Refused(400, 50035)
        ids = {f"attachment://{name}": number for number, (name, _) in files.items()}
        for part in body.get("components", ()):
            for item in part.get("items", ()):
                if item["media"]["url"] not in ids:
                    raise Refused(400, 50035)
                item["media"]["attachment_id"] = str(ids[item["media"]["url"]])
        message.components, message.files = body.get("components", message.components), files

    def _change(self, method, message, body, arrived):
        if message is None or message.id not in self.messages:
            raise Refused(404, 10008)
        if method == "DELETE":
            del self.messages[message.id]
        else:
            self._fill(message, body)
            message.edited = datetime.now(UTC).isoformat()
            message.flags &= ~LOADING
            self.on_write(message, arrived)
        return message.payload()
