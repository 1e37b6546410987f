"""Thinking about a move, off the thread that draws."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from threading import Thread

from textual.message import Message
from textual.message_pump import MessagePump

from tablekit import Move


class Thought(Message):
    """A bot's move or a hint, posted to a screen once it is known and `seconds` have passed."""

    def __init__(self, think: Callable[[], list[Move]], seconds: float = 0) -> None:
        super().__init__()
        self._think, self._seconds = think, seconds
        self._outcome: Future[list[Move]] = Future()

    def start(self, screen: MessagePump) -> None:
        """Begin. Textual's workers would not do: quitting would have to wait for a slow bot."""
        run = copy_context().run
        Thread(target=run, args=[self._run, screen], name="thought", daemon=True).start()

    def moves(self) -> list[Move]:
        """The moves. An error in the thinking is raised here."""
        return self._outcome.result()

    def _run(self, screen: MessagePump) -> None:
        due = time.monotonic() + self._seconds
        try:
            self._outcome.set_result(self._think())
        except Exception as error:
            self._outcome.set_exception(error)
        time.sleep(max(due - time.monotonic(), 0))
        with suppress(RuntimeError):  # The app has ended meanwhile.
            screen.post_message(self)
