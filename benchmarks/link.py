"""A relay on loopback that is as slow as a link to Binder."""

import asyncio
import time
from contextlib import contextmanager, suppress
from threading import Thread

ROUND_TRIP = 0.1  # seconds
BYTES_A_SECOND = 10_000_000 / 8  # each way, for each connection


async def _relay(reader, writer):
    on_the_way = asyncio.Queue()

    async def take():
        free = 0  # when the wire has sent all that it was given
        with suppress(ConnectionError):
            while data := await reader.read(16_384):
                free = max(free, time.monotonic()) + len(data) / BYTES_A_SECOND
                on_the_way.put_nowait((free + ROUND_TRIP / 2, data))
        on_the_way.put_nowait(None)

    async def deliver():
        while packet := await on_the_way.get():
            await asyncio.sleep(packet[0] - time.monotonic())
            writer.write(packet[1])
        writer.close()

    await asyncio.gather(take(), deliver())


@contextmanager
def slowed(port):
    """Yield a port that leads, slowly, to this one."""

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_relay(reader, far_writer), _relay(far_reader, writer))

    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
