"""An address as a code that a phone can scan."""

import segno
from markupsafe import Markup

from .markup import tag


def qr_code(address: str, label: str) -> Markup:
    code = segno.make(address, error="l", micro=False)
    return tag("img", src=code.svg_data_uri(scale=8, light="white", border=4), alt=label)
