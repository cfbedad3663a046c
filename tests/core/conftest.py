import warnings

import pytest


@pytest.fixture(autouse=True)
def no_numerical_warnings():
    """Overflow and 0 / 0 must be handled inside the core, not printed at its user."""
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        yield
