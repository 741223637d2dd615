"""Runs `bot.py` against a loopback Discord: `python -m tests.support.loopback.launch PORT`."""

import runpy
import sys
from pathlib import Path

import discord
import yarl

from cogs.table import timing

address = f"127.0.0.1:{int(sys.argv.pop(1))}"
discord.http.Route.BASE = f"http://{address}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
# The pauses that a table makes on purpose would be measured as slowness.
timing.FALSE_PAUSE_SHARE = timing.COMPUTER_TURN = 0
runpy.run_path(str(Path(__file__).parents[3] / "bot.py"), run_name="__main__")
