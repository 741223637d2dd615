"""Whose request goes next."""

import asyncio

from cogs.delivery.request_queue import RequestQueue, Urgency
from cogs.delivery.tasks import Tasks


async def test_the_most_urgent_goes_next_even_if_it_became_so_while_waiting():
    traffic, order = RequestQueue(Tasks(), turns=1), []
    urgencies = {"first": Urgency.REST, "board": Urgency.BOARD, "news": Urgency.NEWS, "panel": Urgency.REST}

    async def ask(name):
        async with traffic.turn(lambda: urgencies[name]):
            order.append(name)
            await asyncio.sleep(0)
            urgencies["panel"] = Urgency.PROMPT

    await asyncio.gather(*map(ask, urgencies))
    assert order == ["first", "panel", "board", "news"]


async def test_only_prompts_take_the_turns_that_are_kept_for_them():
    traffic, sent = RequestQueue(Tasks(), turns=3, kept_for_prompts=1), []

    async def send(urgency):
        sent.append(urgency)
        traffic.withhold_turn(60)

    for urgency in [Urgency.BOARD] * 3 + [Urgency.PROMPT] * 2:
        traffic.submit(lambda urgency=urgency: urgency, lambda urgency=urgency: send(urgency))
    await asyncio.sleep(0.01)
    assert sent == [Urgency.BOARD, Urgency.BOARD, Urgency.PROMPT]


async def test_a_withheld_turn_comes_back():
    traffic = RequestQueue(Tasks(), turns=1)
    traffic.withhold_turn(0.05)
    sent = asyncio.Event()

    async def send():
        sent.set()

    traffic.submit(lambda: Urgency.PROMPT, send)
    await asyncio.sleep(0)
    assert not sent.is_set()
    await asyncio.wait_for(sent.wait(), 5)


async def test_giving_up_a_wait_loses_no_turn():
    traffic = RequestQueue(Tasks(), turns=1)

    async def ask():
        async with traffic.turn():
            return "sent"

    async with traffic.turn():
        before_its_turn, at_its_turn, patient = (asyncio.create_task(ask()) for _ in range(3))
        await asyncio.sleep(0)
        before_its_turn.cancel()
        await asyncio.sleep(0)
    at_its_turn.cancel()
    assert await asyncio.wait_for(patient, 5) == "sent"
