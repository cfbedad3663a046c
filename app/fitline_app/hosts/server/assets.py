"""Scripts, styles and pages, held in memory ready compressed."""

import gzip
import hashlib
import mimetypes
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from fitline_app.hosts.pages.build import SCRIPTS


@dataclass(frozen=True)
class Asset:
    media_type: str
    plain: bytes
    compressed: bytes

    @classmethod
    def of(cls, name: str, content: bytes) -> "Asset":
        # A fresh table of types: the system's own can call a script text/plain, as on Windows.
        media_type = _TYPES.guess_type(name)[0]
        return cls(f"{media_type}; charset=utf-8", content, gzip.compress(content, 6, mtime=0))


_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")


def load_assets() -> tuple[str, dict[str, Asset]]:
    """The assets by name, and the folder to serve them from, which changes whenever one does."""
    app, bokeh, panel = (Path(str(files(name))) for name in ("fitline_app", "bokeh", "panel"))
    paths = {
        path.relative_to(app / "static").as_posix(): path for path in (app / "static").rglob("*.*")
    }
    scripts = SCRIPTS | {"transport.js": Path(__file__).with_name("transport.js")}
    paths |= {f"js/{name}": path for name, path in scripts.items()}
    for path in (
        bokeh / "server/static/js/bokeh.min.js",
        bokeh / "server/static/js/bokeh-widgets.min.js",
        bokeh / "server/static/js/bokeh-tables.min.js",  # Panel 1.9 does not start without it
        panel / "dist/panel.min.js",
    ):
        paths[path.name] = path
    assets = {name: Asset.of(name, path.read_bytes()) for name, path in sorted(paths.items())}
    # The source counts too: an open page that another version built must load again.
    digest = hashlib.sha256(b"".join(asset.plain for asset in assets.values()))
    for path in sorted([*app.rglob("*.py"), *app.rglob("*.html")]):
        digest.update(path.read_bytes())
    return f"static/{digest.hexdigest()[:12]}", assets
