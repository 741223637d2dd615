import asyncio
import os

import discord
import pytest
import yarl
from hypothesis import HealthCheck, settings

from tests.support.club import open_club
from tests.support.loopback.server import Discord

# The same examples in every run, and nothing that depends on how busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Many tests wait on timers, so a worker for each core would leave the cores idle."""
    return os.cpu_count() + 1


@pytest.fixture
async def club(tmp_path):
    # simcord must be left in the task that entered it, and pytest tears down in another.
    opened, finished = asyncio.Future(), asyncio.Event()

    async def keep_open():
        async with open_club(tmp_path / "mahjong.db") as club:
            opened.set_result(club)
            await finished.wait()

    keeper = asyncio.create_task(keep_open())
    await asyncio.wait([opened, keeper], return_when=asyncio.FIRST_COMPLETED)
    if opened.done():
        yield opened.result()
    finished.set()
    await keeper


@pytest.fixture
async def server(monkeypatch):
    """A loopback Discord, to which every client in this process is sent."""
    server = Discord(latency=0)
    await server.start()
    address = f"127.0.0.1:{server.port}"
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{address}/api/v10")
    monkeypatch.setattr(
        discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway")
    )
    yield server
    await server.stop()
