import asyncio
from types import SimpleNamespace

import pytest

from cogs.hosting import load, uplink
from tests.support.club import open_club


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
def clock(monkeypatch):
    """The time as `Load` sees it, which moves only when a test adds to `now`."""
    clock = SimpleNamespace(now=1000.0)
    for module in (load, uplink):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock
