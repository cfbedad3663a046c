"""Turn what a caller passes into checked arrays of our own."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array, dot
from .labels import check_same_rows

LARGEST = 1e150  # so that squares and products still fit in a float
FLOAT = np.dtype(np.float64)
_DIGITS = {"float16": 3, "halffloat": 3, "float32": 6, "float": 6}
_NUMBERS = (Real, Decimal, np.bool_, type(None))  # None becomes NaN, which is refused by name


def read_numbers(values: ArrayLike, name: str) -> Array:
    return checked_copy(_as_floats(values, name), name)


def _as_floats(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype is not FLOAT:
            if array.dtype.kind not in "biufO":
                raise TypeError(f"found values of type {array.dtype}")
            if array.dtype.kind == "O":
                _check_objects(array)
            array = array.astype(FLOAT)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers only: {error}") from None
    if type(values) is not np.ndarray:
        # A list of masked rows loses its masks on the way into an array.
        rows = values if array.ndim > 1 and isinstance(values, Sequence) else [values]
        if set(map(type, rows)) != {list} and any(map(np.ma.is_masked, rows)):
            raise ValueError(f"{name} must not have masked values.")
    return array


def _check_objects(array: NDArray[np.object_]) -> None:
    """NumPy would turn "12" into 12, and a missing date into -9e18."""
    for kind, example in dict(zip(map(type, array.flat), array.flat, strict=True)).items():
        # NumPy's durations count as whole numbers.
        if not issubclass(kind, _NUMBERS) or issubclass(kind, np.timedelta64):
            raise TypeError(f"found {example!r}")


def stored_digits(inputs: ArrayLike, count: int) -> list[int]:
    """How many decimal digits each input had room for, before it became 64-bit floats."""
    types = getattr(inputs, "dtypes", None)
    if types is None or not hasattr(inputs, "columns"):
        types = [np.asarray(inputs).dtype] * count
    # By name, so that pandas' Float32 and Arrow's float[pyarrow] count too.
    return [_DIGITS.get(str(each).lower().partition("[")[0], 15) for each in types]


def checked_copy(array: Array, name: str) -> Array:
    """A copy, so that later changes to the caller's data cannot reach a result."""
    array = array.copy(order="F")
    flat = array if array.ndim == 1 else array.ravel(order="F")
    if not dot(flat, flat) < LARGEST**2:  # one quick pass that notices NaN and infinity too
        unusable = flat[~(np.abs(flat) <= LARGEST)]
        if len(unusable):
            raise ValueError(
                f"{name} must hold finite numbers no larger than {LARGEST:g}, not {unusable[0]}."
            )
    return array


def read_points(inputs: ArrayLike, outputs: ArrayLike) -> tuple[Array, Array]:
    x, y = shape_points(inputs, outputs)
    return checked_copy(x, "x"), checked_copy(y, "y")


def shape_points(inputs: ArrayLike, outputs: ArrayLike) -> tuple[Array, Array]:
    """x and y, still the caller's own. One input has shape (n,), and several have shape (n, p)."""
    x, y = _as_floats(inputs, "x"), _as_floats(outputs, "y")
    if x.ndim != 1:
        if x.ndim != 2 or x.shape[1] == 0:
            raise ValueError(f"x must have shape (n,) or (n, p), not {x.shape}.")
        if x.shape[1] == 1:
            x = x[:, 0]
    if y.ndim != 1:
        if y.shape[1:] != (1,):
            raise ValueError(f"y must have shape (n,), not {y.shape}.")
        y = y[:, 0]
    if len(x) != len(y):
        raise ValueError(f"x and y must be equally long, not {len(x)} and {len(y)}.")
    check_same_rows(inputs, outputs)
    return x, y


def read_pairs(inputs: ArrayLike, outputs: ArrayLike) -> tuple[Array, Array]:
    """x and y, where only one input makes sense."""
    x, y = read_points(inputs, outputs)
    if x.ndim != 1:
        raise ValueError(f"x must be a single input, not {x.shape[1]} columns.")
    return x, y


def read_sigma(sigma: ArrayLike, outputs: object, count: int) -> Array:
    """One uncertainty for each point. A single number stands for them all."""
    check_same_rows(sigma, outputs, "sigma and y")
    values = read_numbers(sigma, "sigma")
    if values.ndim and values.shape not in ((count,), (count, 1)):
        raise ValueError(f"sigma must be one number, or {count} of them, not shape {values.shape}.")
    if (values < 1 / LARGEST).any():
        raise ValueError(f"sigma must be above zero (at least 1e-150), not {values.min()}.")
    return np.full(count, values.ravel())


def read_level(level: float) -> float:
    if not (isinstance(level, Real) and 0 < level < 1):
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
    return float(level)


def count_inputs(x: Array) -> int:
    return 1 if x.ndim == 1 else int(x.shape[1])


def read_names(inputs: ArrayLike, names: Sequence[str] | None, count: int) -> list[str]:
    """What messages call the inputs: the given names, a data frame's own, or x1, x2, ..."""
    if names is None:
        names = getattr(inputs, "columns", None)
    if names is None:
        if count > 1:
            return [f"x{number}" for number in range(1, count + 1)]
        names = [getattr(inputs, "name", None) or "x"]
    if isinstance(names, str) or len(names) != count:
        raise ValueError(f"names must list one name for each of {count} inputs, not {names!r}.")
    return [str(name) for name in names]
