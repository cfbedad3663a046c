"""What every request handler shares."""

from types import TracebackType

from tornado.web import HTTPError, RequestHandler

from fitline_app.failure import log_failure
from fitline_app.server.site import Site


class SiteHandler(RequestHandler):
    def initialize(self, site: Site) -> None:
        self.site = site

    def log_exception(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        if error and not isinstance(error, HTTPError):
            log_failure(error)
