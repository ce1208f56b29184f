"""A share of trials, with its 95% Wilson interval."""

import math

Z = 1.96


def share(hits: int, trials: int) -> str:
    if not trials:
        return "none"
    spread = Z * math.sqrt(hits * (trials - hits) / trials + Z**2 / 4)
    low, high = ((hits + Z**2 / 2 + side * spread) / (trials + Z**2) for side in (-1, 1))
    return f"{hits / trials:.1%} ({abs(low):.1%} to {high:.1%})"
