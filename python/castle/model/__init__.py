"""Cards, rules, moves, boards and deals. This package imports nothing else of castle."""
