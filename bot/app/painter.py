"""Drawing a message's picture off the event loop, or leaving it out."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.text.message import Message

log = logging.getLogger(__name__)

# Long enough for the first picture, which loads Pillow.
WAIT_SECONDS = 0.7
MAX_WAITING = 50


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "painter")
        self._waiting = 0

    async def finish(self, message: Message) -> Message:
        """The message with its picture drawn, or else the text that stands in for it."""
        picture = message.picture
        if picture is None or self._waiting >= MAX_WAITING:
            return message.without_picture()
        self._waiting += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                png = await asyncio.get_running_loop().run_in_executor(self._thread, picture.draw)
        except TimeoutError:
            return message.without_picture()
        except Exception:
            log.exception("Could not draw a picture")
            return message.without_picture()
        finally:
            self._waiting -= 1
        return replace(message, picture=picture._replace(png=png))
