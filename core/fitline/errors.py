"""The error for points that have no best fit."""

from collections.abc import Iterable


class NoFit(ValueError):
    """No single best fit exists. The message is a sentence that a learner can read.

    `columns` names the inputs at fault, if particular inputs are.
    """

    def __init__(self, message: str, columns: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.columns = tuple(columns)
