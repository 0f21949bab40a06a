"""Pairing players who stand in an order, at the least total cost."""

from collections.abc import Callable

Cost = Callable[[int, int], int | None]
"""Of pairing two places, the earlier one first. None forbids it."""


def cheapest_pairs(count: int, cost: Cost, reach: int) -> list[tuple[int, int]]:
    """Return as many pairs of places as there can be, in order. No pair is more than `reach` apart."""
    # It loads NumPy, which a server that pairs nobody has no use for.
    import rustworkx

    edges = [
        (one, other, price)
        for one in range(count)
        for other in range(one + 1, min(count, one + reach + 1))
        if (price := cost(one, other)) is not None
    ]
    dearest = max([price for _, _, price in edges], default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, True, lambda price: dearest + 1 - price)
    return sorted((min(pair), max(pair)) for pair in found)
