"""Where pictures are drawn. There is one worker, so what it remembers of a board serves every viewer."""

import asyncio

from cogs.delivery.worker import Worker
from images.pictures import Subject, draw

Outcome = list[bytes] | Exception

_worker = Worker("pictures")
_waiting: list[tuple[list[Subject], asyncio.Task[list[Outcome]]]] = []


async def drawn(subjects: list[Subject]) -> list[bytes]:
    """A trip to the worker costs as much as a picture, so the messages of one move share one."""
    trip, place = _waiting[0][1] if _waiting else asyncio.create_task(_make_trip()), len(_waiting)
    _waiting.append((subjects, trip))
    outcome = (await asyncio.shield(trip))[place]
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


async def _make_trip() -> list[Outcome]:
    messages = [subjects for subjects, _ in _waiting]
    _waiting.clear()
    return await _worker.run(_draw_each, messages)


def _draw_each(messages: list[list[Subject]]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for subjects in messages:
        try:
            outcomes.append(list(map(draw, subjects)))
        except Exception as error:  # the other messages keep their pictures
            outcomes.append(error)
    return outcomes


def use_second_core() -> None:
    _worker.use_process()
    _worker.executor.submit(int)  # starts it now, and not at the first tap
