"""Lets a result display as a table in Jupyter."""

from collections.abc import Iterable, Sequence


class Displayed:
    def _display(self) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
        """The table's columns and its rows."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        # The core's only use of a format, made only when a notebook asks.
        from .formats.html import notebook_table

        return notebook_table(*self._display())
