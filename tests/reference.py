"""Public data with known answers, which lives beside the checkout. Only CI must have it."""

import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "reference"
assert FOLDER.is_dir() or not os.environ.get("CI"), f"CI needs the reference data in {FOLDER}"
needs_reference = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="no reference data beside the checkout"
)
