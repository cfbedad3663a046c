"""What every request handler shares."""

from types import TracebackType

from tornado.web import HTTPError, RequestHandler

from fitline_app.failure import log_failure
from .worker import Worker


class WorkerHandler(RequestHandler):
    def initialize(self, worker: Worker) -> None:
        self.worker = worker

    def log_exception(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        if error and not isinstance(error, HTTPError):
            log_failure(error)
