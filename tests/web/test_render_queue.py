"""Drawing gives way to other work once it has had its slice, and not before."""

import asyncio

import pytest

from derring.web.rendering.render_queue import SLICE, RenderQueue


def order_of_work(cost):
    """Five screens, each costing this much, are ready to be drawn just before a move is ready to be made."""
    now, done = [0.0], []

    def draw(screen):
        now[0] += cost
        done.append(screen)

    async def move():
        done.append("move")

    async def run():
        render_queue = RenderQueue(lambda: now[0])
        await asyncio.gather(*(render_queue.draw(lambda at=at: draw(at)) for at in range(5)), move())

    asyncio.run(run())
    return done


@pytest.mark.parametrize(
    ("cost", "order"), [(SLICE / 10, [0, 1, 2, 3, 4, "move"]), (SLICE * 0.6, [0, 1, "move", 2, 3, 4])]
)
def test_a_move_waits_for_one_slice_of_drawing_at_most(cost, order):
    assert order_of_work(cost) == order
