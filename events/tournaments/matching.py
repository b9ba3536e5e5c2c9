"""The heaviest matching of a graph, for a Swiss round or a round robin that has to catch up."""

from collections.abc import Iterable

Edge = tuple[int, int]


def heaviest_matching(edges: Iterable[tuple[Edge, int]], is_fullest: bool = False) -> list[Edge]:
    """Its edges in order, each with its lower end first. The same input gives the same answer.

    edges: each with its weight. rustworkx adds those in 128 bits, so keep them under 1e30.
    is_fullest: more edges come before more weight.
    """
    import rustworkx  # only the worker that pairs needs its 3 MB

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    for edge, weight in edges:  # one at a time, since a list of 80,000 would take 10 MB
        graph.extend_from_weighted_edge_list([(*edge, weight)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=is_fullest, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)
