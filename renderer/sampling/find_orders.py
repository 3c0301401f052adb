"""Prints the table of orders in sobol.simd.hpp. Run it with the environment's Python; it takes a minute.

An order is a triangular matrix over the bits of a sample's index, so each set of dimensions still visits whole blocks
of the sequence. Hill climbing finds those under which the sets are stratified against each other too: it lowers the
variance that Owen-scrambled points leave of a product of rough functions, at each power of two from 8 to 1,024 samples.
"""

import numpy as np
from numpy.typing import NDArray

BITS = 10
# Of a function's variance, the share that is left at each finer level of strata.
ROUGHNESS = 0.6
# How much each dimension of each set tends to matter: camera, time, then the light and the BSDF of four vertices.
IMPORTANCE = [
    (0.18, 0.18, 0.03, 0.03),
    (0.06, 0, 0, 0),
    (0.24, 0.24, 0.18, 0.06),
    (0.9, 0.9, 0.24, 0.24),
    (0.12, 0.12, 0.12, 0.06),
    (0.6, 0.6, 0.24, 0.18),
    (0.06, 0.06, 0.06, 0.03),
    (0.3, 0.3, 0.18, 0.09),
    (0.03, 0.03, 0.03, 0.012),
    (0.15, 0.15, 0.12, 0.048),
]
SAMPLE_COUNTS = 2 ** np.arange(3, BITS + 1)
SAMPLE_COUNT_WEIGHTS = np.array([4, 4, 3, 2, 1.5, 1, 0.7, 0.5])


def direction_numbers(coefficients: int, initial: list[int]) -> list[int]:
    degree = len(initial)
    columns = [number << (31 - i) for i, number in enumerate(initial or [1] * BITS)]
    for i in range(len(columns), BITS):
        columns.append(columns[i - degree] ^ (columns[i - degree] >> degree))
        for k in range(1, degree):
            columns[i] ^= (coefficients >> (degree - 1 - k) & 1) * columns[i - k]
    return columns


def images_of(columns: list[int]) -> NDArray[np.int64]:
    """What a matrix makes of each index."""
    images = np.zeros(1, dtype=np.int64)
    for column in columns:
        images = np.concatenate([images, images ^ column])
    return images


def covariances() -> list[NDArray[np.float64]]:
    """For each set, between its first point and each of the others. A digital net looks the same from all of them."""
    polynomials = [(0, []), (0, [1]), (1, [1, 3]), (1, [1, 3, 1])]
    points = np.array([images_of(direction_numbers(*polynomial)) for polynomial in polynomials])
    shared_digits = 32 - np.frexp(points)[1]
    alone = 1 - (2 - ROUGHNESS) * ROUGHNESS**shared_digits
    return [np.prod(1 + np.array(weights)[:, None] * alone, axis=0) for weights in IMPORTANCE]


def variance_of(covariance: NDArray[np.float64]) -> float:
    return float(SAMPLE_COUNT_WEIGHTS @ np.cumsum(covariance)[SAMPLE_COUNTS - 1])


def random_column(bit: int, random: np.random.Generator) -> int:
    return 1 << bit | int(random.integers(1 << bit))


def climb(seed: int) -> tuple[float, list[list[int]]]:
    random = np.random.default_rng(seed)
    sets = covariances()
    orders = [[random_column(bit, random) for bit in range(BITS)] for _ in sets]
    for chosen in list(np.argsort([-weights[0] for weights in IMPORTANCE], stable=True)) * 6:
        others = np.prod([sets[i][images_of(order)] for i, order in enumerate(orders) if i != chosen], axis=0)
        least = variance_of(others * sets[chosen][images_of(orders[chosen])])
        for attempt in range(600):
            order = list(orders[chosen])
            first = int(random.integers(1, BITS))
            for bit in range(first, BITS if attempt % 2 else first + 1):
                order[bit] = random_column(bit, random)
            if (variance := variance_of(others * sets[chosen][images_of(order)])) < least:
                least, orders[chosen] = variance, order
    return least, orders


if __name__ == "__main__":
    for order in min(map(climb, range(8)))[1]:
        print("{" + ", ".join(map(str, order)) + "},")
