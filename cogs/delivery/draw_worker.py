"""Where pictures are drawn. One worker keeps their order, and draws a shared board only once."""

from cogs.delivery.worker import Worker
from images.pictures import Subject, draw

_worker = Worker("pictures")


def _draw_each(subjects: list[Subject]) -> list[bytes]:
    return list(map(draw, subjects))


async def drawn(subjects: list[Subject]) -> list[bytes]:
    """All of a message's pictures make one trip to the worker."""
    return await _worker.run(_draw_each, subjects)


def use_second_core() -> None:
    _worker.use_process()
    _worker.executor.submit(int)  # starts it now, and not at the first tap
