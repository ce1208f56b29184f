"""The checkers of the games with a stock, by the name of their method.

"waits" is in waits.py, easy.py and clash.py, and "positions" in positions.py. Both use sets.py and
talon.py, which are best read first. docs/proofs.md has an example.
"""

from castle.proofs.reach import Checker
from castle.proofs.stock.positions import check_positions
from castle.proofs.stock.waits import check_waits

METHODS: dict[str, Checker] = {"waits": check_waits, "positions": check_positions}
