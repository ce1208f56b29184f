"""Small boards that are lost only because of which suit lies where, found by trying seeds."""

import random

from boards import late_board

_SEEDS = {
    "rows=6 cells=0 build=any": (250, 994),
    "rows=6 cells=0 build=any worry_back=true": (250, 994),
    "rows=7 cells=0 build=any empty_row=king": (923, 2137),
    "rows=5 cells=1 build=any": (322,),
    "rows=5 cells=1 build=any worry_back=true": (322, 425),
    "rows=4 cells=2 build=any": (183, 335),
    "rows=5 cells=2 build=any empty_row=king": (5007,),
    "rows=7 cells=0": (627,),
    "rows=7 cells=0 worry_back=true": (627,),
    "rows=5 cells=1 runs=any": (320,),
    "rows=7 cells=1 empty_row=king": (502,),
    "rows=5 cells=2": (3929,),
    "rows=5 cells=2 worry_back=true": (3619, 3929),
    "rows=4 cells=2 runs=any": (3854,),
    "rows=4 cells=2 runs=any worry_back=true": (3854,),
    "rows=6 cells=2 empty_row=king worry_back=true": (158,),
}
CLOSE_LOSSES = [
    late_board(random.Random(seed), f"freecell {variation}", lowest=4)
    for variation, seeds in _SEEDS.items()
    for seed in seeds
]
