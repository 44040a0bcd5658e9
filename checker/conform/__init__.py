"""Checks of somebody's ridge solver, as claims. The solver's own process imports this too."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checker.conform.testing import solver_checks

__all__ = ["solver_checks"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'checker.conform' has no attribute {name!r}")
        from checker.conform.testing import solver_checks

        return solver_checks
