"""Cards, rules, moves, boards and deals. This package imports nothing else of castle."""

TYPE_CHECKING = False  # To import `typing` for it would slow `import castle`.
if TYPE_CHECKING:
    from collections.abc import Callable

    from castle.model.rules import Rules
    from castle.model.view import View

read_view: "Callable[[str | bytes, Rules | str | None], View]"
"""Serves `View.parse`. The package supplies it, since the model knows no format."""
