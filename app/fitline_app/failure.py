"""Logging a fault of the program's own."""

import logging
import traceback

log = logging.getLogger("fitline")


def log_failure(error: BaseException) -> None:
    """Where it failed but not the message, which may quote a visitor's data."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s\n%s", type(error).__name__, trace)
