"""The addresses of pages, relative to the first one."""

from collections.abc import Container
from urllib.parse import urlencode

from .scene import FIRST_PAGE

STUDENT_PAGE = "student"


def address_of(page: str, embed: bool = False, **fields: str) -> str:
    """Empty for the first page. Fields with no value are left out."""
    fields = {"page": "" if page == FIRST_PAGE else page, **fields}
    query = [urlencode({name: value}) for name, value in fields.items() if value]
    return f"?{'&'.join(query + ['embed'] * embed)}" if query or embed else ""


def way_to(page: str) -> str:
    """For a link, which an empty address cannot be."""
    return address_of(page) or f"?page={page}"


def joining(code: str = "") -> str:
    return f"?{urlencode({'join': code})}"


def page_at(fields: Container[str], named: str | None) -> str:
    """From the names of an address's fields, and the value of its "page"."""
    return STUDENT_PAGE if "join" in fields else FIRST_PAGE if named is None else named
