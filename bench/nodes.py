"""The nodes spent on fixed deals. A test pins the total, so any change to a search shows."""

import castle

DEALS = {
    "beleaguered-castle": range(1, 1001),
    "streets-and-alleys": range(1, 1001),
    "citadel": range(1, 1001),
    "freecell": range(1, 101),
    "bakers-game": range(1, 101),
    "stronghold": range(1, 101),
    "siegecraft": range(1, 101),
    "exiled-kings": range(1, 101),
    "forecell": range(1, 101),
    "eight-off": range(1, 101),
    "seahaven-towers": range(1, 101),
    "beetle": range(1, 301),
    "klondike": range(1, 101),
}


def node_totals() -> dict[str, int]:
    limits, totals = castle.Limits(nodes=200_000, seconds=None), {}
    for game, numbers in DEALS.items():
        boards = [castle.deal(game, f"pysol:{number}") for number in numbers]
        results = [*castle.solve_many(boards, limits)]
        results += castle.solve_many(boards[:5], limits, strategy="dfs")
        results += castle.solve_many(boards[:5], limits, shorten=True)
        totals[game] = sum(result.nodes for result in results)
    return totals


if __name__ == "__main__":
    totals = node_totals()
    for name, nodes in {**totals, "total": sum(totals.values())}.items():
        print(f"{name:20}{nodes:>12,}")
