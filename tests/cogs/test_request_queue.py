"""Whose request goes next."""

import asyncio

from cogs.delivery.request_queue import RequestQueue, Urgency


async def test_the_most_urgent_goes_next_and_equals_go_in_order():
    queue, order = RequestQueue(turns=1), []
    urgencies = {"first": Urgency.REST, "board": Urgency.REST, "news": Urgency.NEWS, "panel": Urgency.PROMPT}

    async def ask(name):
        await queue.wait(queue.ask(urgencies.get(name, Urgency.REST)))
        order.append(name)
        await asyncio.sleep(0)
        queue.give_back()

    await asyncio.gather(*map(ask, [*urgencies, "last"]))
    assert order == ["first", "panel", "news", "board", "last"]


async def test_only_prompts_take_the_turns_that_are_kept_for_them():
    queue = RequestQueue(turns=3, kept_for_prompts=1)
    tickets = [queue.ask(urgency) for urgency in [Urgency.REST] * 3 + [Urgency.PROMPT] * 2]
    assert [ticket.done() for ticket in tickets] == [True, True, False, True, False]


async def test_giving_up_a_wait_loses_no_turn():
    queue = RequestQueue(turns=1)
    _, withdrawn, *tickets = (queue.ask(Urgency.PROMPT) for _ in range(5))
    before_its_turn, at_its_turn, patient = (asyncio.create_task(queue.wait(ticket)) for ticket in tickets)
    await asyncio.sleep(0)
    withdrawn.set_result(False)
    before_its_turn.cancel()
    queue.give_back()
    at_its_turn.cancel()
    assert await asyncio.wait_for(patient, 5)
