"""The addresses that the server answers."""

import re

from tornado.web import Application, HTTPError, RedirectHandler

from fitline_app.pages.build import FIGURES
from fitline_app.server.assets import Asset
from fitline_app.server.base import SiteHandler
from fitline_app.server.live import MAX_MESSAGE, LiveSocket
from fitline_app.server.site import Site

# Nothing is fetched from, or sent to, another host. Bokeh needs inline styles and evaluation.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; base-uri 'none'"


class Handler(SiteHandler):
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
        name = "student" if "join" in query else self.get_query_argument("page", "fit")
        if name not in FIGURES:
            self.set_status(404)
            self.write('Fitline has no such page. <a href=".">Go to the first one.</a>')
            return
        # Unless the host names who may embed, anyone may frame the embed form and nothing else.
        anyone = "*" * ("embed" in query and name != "class")
        embedders = " ".join(self.site.settings.embedders) or anyone
        self.set_header("Content-Security-Policy", f"{_POLICY}; frame-ancestors 'self' {embedders}")
        self.send(await self.site.page(name), "no-cache")

    head = get


class Static(Handler):
    def get(self, name: str) -> None:
        if name not in self.site.assets:
            raise HTTPError(404)
        self.send(self.site.assets[name], "public, max-age=31536000, immutable")


class Health(Handler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.write("ok")

    head = get


def application(site: Site) -> Application:
    prefix, shared = re.escape(site.settings.prefix), {"site": site}
    return Application(
        [
            (f"{prefix}/", Page, shared),
            (f"{prefix}/{site.static}/(.+)", Static, shared),
            (f"{prefix}/live", LiveSocket, shared),
            (f"(?:{prefix})?/healthz", Health, shared),
            (
                f"(?:{prefix}|/)",
                RedirectHandler,
                {"url": f"{site.settings.prefix}/", "permanent": False},
            ),
        ],
        websocket_max_message_size=MAX_MESSAGE,
        websocket_ping_interval=25,
        # An address can hold a class's code, so requests are not logged.
        log_function=lambda handler: None,
    )
