"""The addresses that the server answers."""

import re

from tornado.web import HTTPError, RedirectHandler

from fitline_app.model.addresses import page_at
from fitline_app.visit.registry import PAGES
from .assets import Asset
from .listener import Site
from .socket import MAX_MESSAGE, LiveSocket
from .worker import Worker, WorkerHandler

# Nothing is fetched from, or sent to, another host. Bokeh needs inline styles and evaluation.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; base-uri 'none'"


class Handler(WorkerHandler):
    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")

    def compute_etag(self) -> None:
        return None

    def send(self, asset: Asset, caching: str) -> None:
        compressed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        if compressed:
            self.set_header("Content-Encoding", "gzip")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Content-Type", asset.media_type)
        self.set_header("Cache-Control", caching)
        self.write(asset.compressed if compressed else asset.plain)


class Page(Handler):
    async def get(self) -> None:
        query = self.request.query_arguments
        name = page_at(query, self.get_query_argument("page", None))
        if name not in PAGES:
            self.set_status(404)
            self.write('Fitline has no such page. <a href=".">Go to the first one.</a>')
            return
        # Unless the host names who may embed, anyone may frame the embed form and nothing else.
        anyone = "*" * ("embed" in query and PAGES[name].may_be_embedded)
        embedders = " ".join(self.worker.settings.embedders) or anyone
        self.set_header("Content-Security-Policy", f"{_POLICY}; frame-ancestors 'self' {embedders}")
        self.send(await self.worker.page(name), "no-cache")

    head = get


class Static(Handler):
    def get(self, name: str) -> None:
        if name not in self.worker.assets:
            raise HTTPError(404)
        self.send(self.worker.assets[name], "public, max-age=31536000, immutable")


class Health(Handler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.write("ok")

    head = get


def application(worker: Worker) -> Site:
    prefix, shared = re.escape(worker.settings.prefix), {"worker": worker}
    first_page = {"url": f"{worker.settings.prefix}/", "permanent": False}
    return Site(
        [
            (f"{prefix}/", Page, shared),
            (f"{prefix}/{worker.static}/(.+)", Static, shared),
            (f"{prefix}/live", LiveSocket, shared),
            (f"(?:{prefix})?/healthz", Health, shared),
            (f"(?:{prefix}|/)", RedirectHandler, first_page),
        ],
        websocket_max_message_size=MAX_MESSAGE,
        websocket_ping_interval=25,
        # An address can hold a class's code, so requests are not logged.
        log_function=lambda handler: None,
    )
