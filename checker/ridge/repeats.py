"""Find the rows that are not new samples: copies, near copies and combinations of other rows.

Such a row is predicted by the rows that it came from, so any estimate of the error that counts it
favours interpolation. Rows are compared with every column at unit variance.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from checker.decomposition import EPSILON
from checker.ridge.gram import Fit
from checker.ridge.samples import Rows, Samples
from checker.validation import Array

# Rows that usually differ in fewer columns than this, as categories do, coincide by chance.
MANY_COLUMNS = 10
# Fewer rows than this say too little about how far apart new samples lie.
FEWEST_SAMPLES = 5
# With more rows than this for each column, a row has too little leverage to predict its twin.
TALL = 3
# Near copies lie this many times closer together than any other two rows.
NEAR = 3
# Larger clusters than this, on average, are the structure of the population.
LARGEST_CLUSTER = 3
# A combination is this many times closer to the span of the others than any other row is.
DEPENDENT = 100
# Centred columns have means this many standard errors from 0, even after rounding to 3 digits.
CENTRED = 0.02
DERIVED = -1


class Independent(NamedTuple):
    """One sample for each set of copies, with their total weight, and none for a combination."""

    samples: Samples
    sources: Rows  # for each original row, its number in `samples`, or DERIVED


def independent(samples: Samples) -> Independent:
    """`samples` itself if its rows are independent. Centred columns count as an intercept."""
    sources = np.arange(len(samples.y))
    if not samples.intercept and _centred(samples.X):
        samples = replace(samples, intercept=True)
    for reduce in _copies, _near_copies, _combinations:
        if len(samples.y) > FEWEST_SAMPLES and (found := reduce(samples)):
            samples, sources = found.samples, found.sources[sources]
    return Independent(samples, sources)


def without_repeats(fit: Fit) -> Fit:
    """The same path with each independent sample counted once, as Section 4 assumes.

    Rows are compared with each column at unit variance.
    Centred: every column's mean is within 0.02 standard errors of 0. This counts as an intercept.
    Copies: X and y are equal, and X is too fine for chance, since a column has no other ties or
    rows differ in 10 columns. They become one row with their total weight.
    Near copies: in X they lie 3 times closer than any other rows, and a third of the rows remain.
    They become their mean, with their total weight.
    Combinations: the other rows span them in X and y, 100 times more closely than they span each
    other, and the rank is at least m/2 and below n. A basis of the span is kept.
    The last two are sought only when m ≤ 3n and rows differ in 10 columns or more. For the score
    of (4.3) on the rows as they stand, use `estimate_gamma(fit(X, y, etas))`.
    """
    given = Samples(fit.X, fit.y, np.ones(len(fit.y)), intercept=False)
    found = independent(given).samples
    if found is given:
        return fit
    once = replace(found, weights=np.ones(len(found.y)))
    return replace(once.fit(fit.etas), columns=fit.columns)


def _centred(X: Array) -> bool:
    if min(len(X), X.size // MANY_COLUMNS) <= FEWEST_SAMPLES:  # small sums may then be chance
        return len(X) > 2 and bool(np.all(np.abs(X.sum(axis=0)) <= 1e-6 * np.abs(X).max(axis=0)))
    return bool(np.all(X.sum(axis=0) ** 2 <= CENTRED**2 * np.einsum("ij,ij->j", X, X)))


def _copies(samples: Samples) -> Independent | None:
    """Rows that are equal in X and in y, unless X is so coarse that chance explains them."""
    if len(np.unique(samples.y)) == len(samples.y):
        return None
    rows = np.ascontiguousarray(np.column_stack([samples.X, samples.y]) + 0.0)  # −0 becomes 0
    groups = _in_order(rows.view(f"V{rows[0].nbytes}").ravel())
    distinct = samples.X[np.unique(groups, return_index=True)[1]]
    if not FEWEST_SAMPLES <= len(distinct) < len(rows):
        return None
    continuous = np.diff(np.sort(distinct, axis=0), axis=0).all(axis=0).any()
    return _merged(samples, groups) if continuous or _finely_spread(distinct) else None


def _near_copies(samples: Samples) -> Independent | None:
    """The clusters of single linkage, cut at the highest gap between its distances."""
    m, n = samples.X.shape
    if m > TALL * n or not _finely_spread(samples.X):
        return None
    gram = samples.standard_gram
    squares = np.diag(gram)[:, None] + np.diag(gram) - 2 * gram
    pairs = scipy.spatial.distance.squareform(squares, checks=False)
    if squares[0].max() <= NEAR**2 * pairs.min():  # no link is longer than a path through row 0
        return None
    tree = scipy.cluster.hierarchy.linkage(np.maximum(pairs, m * n * EPSILON), "single")
    heights = tree[: m - max(m // LARGEST_CLUSTER, FEWEST_SAMPLES) + 1, 2]
    gaps = np.flatnonzero(heights[1:] > NEAR**2 * heights[:-1])
    if not len(gaps):
        return None
    clusters = scipy.cluster.hierarchy.fcluster(tree, heights[gaps[-1]], "distance")
    return _merged(samples, _in_order(clusters))


def _combinations(samples: Samples) -> Independent | None:
    """Rows that the others span, in y as closely as in X, although X has columns to spare.

    If they are most of the rows, the population has low rank and no noise, and they are samples.
    """
    m, n = samples.X.shape
    if m > TALL * n or not _finely_spread(samples.X):
        return None
    gram = samples.standard_gram + samples.intercept * n
    # The pivoting takes long rows first. Shortened, a total comes last and is the one derived.
    typical = np.median(np.diag(gram)) or 1.0
    scales = typical / np.maximum(np.diag(gram), typical)
    factor, order, found, _ = scipy.linalg.lapack.dpstrf(scales * gram * scales[:, None], lower=1)
    pivots = np.append(np.diag(factor)[:found], 0)
    gaps = 1 + np.flatnonzero(pivots[:-1] > DEPENDENT * pivots[1:])
    ranks = gaps[(2 * gaps >= m) & (gaps < min(m, n + samples.intercept))]
    if not len(ranks):
        return None
    rank = ranks[0]
    kept, derived = order[:rank] - 1, order[rank:] - 1
    mix = scipy.linalg.solve_triangular(
        factor[:rank, :rank], factor[rank:, :rank].T, lower=True, trans="T"
    ).T * (scales[kept] / scales[derived, None])
    in_x, in_y = (
        np.mean(np.square(rows[derived] - mix @ rows[kept]))
        for rows in (samples.standardised(samples.X), samples.standardised(samples.y))
    )
    if in_y > DEPENDENT**2 * max(in_x, (m * EPSILON) ** 2):
        return None
    ascending, spanning = np.argsort(kept), np.zeros((m, rank))
    spanning[kept, np.arange(rank)], spanning[derived] = 1, mix
    sources = np.full(m, DERIVED)
    sources[kept[ascending]] = np.arange(rank)
    return Independent(_rotated(samples, spanning[:, ascending], kept[ascending]), sources)


def _rotated(samples: Samples, spanning: Array, kept: Rows) -> Samples:
    """The same problem on the orthonormal basis of `spanning` that is nearest the kept rows.

    Dropping the other rows would not do: all but one of some centred rows nearly sum to 0.
    """
    roots = np.sqrt(samples.weights)
    basis = np.linalg.qr(roots[:, None] * spanning)[0]
    mixing = scipy.linalg.polar(basis[kept])[0] @ basis.T * roots
    if samples.intercept:
        sizes, origin = mixing.sum(axis=1), samples.X[0]
    else:
        sizes = roots[kept] * np.linalg.norm(roots) / np.linalg.norm(roots[kept])
        origin = np.zeros(samples.X.shape[1])
    mixing /= sizes[:, None]
    X = origin + mixing @ (samples.X - origin)
    return replace(samples, X=X, y=mixing @ samples.y, weights=sizes**2)


def _finely_spread(X: Array) -> bool:
    return bool(np.count_nonzero(X[1:] != X[:-1]) >= MANY_COLUMNS * (len(X) - 1))


def _in_order(keys: NDArray[Any]) -> Rows:
    """A number for each distinct key, counting from 0 in the order of first appearance."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[groups]


def _merged(samples: Samples, groups: Rows) -> Independent:
    """The mean of each group, with its total weight."""
    totals = np.bincount(groups, samples.weights).astype(np.float64)
    means = scipy.sparse.csr_array(
        (samples.weights / totals[groups], (groups, np.arange(len(groups))))
    )
    origin = samples.X[0]  # measured from a row, a constant column stays exactly constant
    X, y = origin + means @ (samples.X - origin), np.asarray(means @ samples.y)
    return Independent(replace(samples, X=X, y=y, weights=totals), groups)
