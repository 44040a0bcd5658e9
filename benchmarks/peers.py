"""Other ways to get one draw's four risks. All of them sample with the library's own samplers."""

from collections.abc import Callable

import numpy as np
from himalaya.kernel_ridge import solve_kernel_ridge_eigenvalues
from sklearn.linear_model import Ridge, RidgeCV

from checker.ridge import Array, Setting, sample_noise
from checker.ridge.setting import sample_in_eigenbasis

# (X, y, alphas) -> the estimates and the residuals y − Xμ̂, with a row for each penalty
Solver = Callable[[Array, Array, Array], tuple[Array, Array]]


def eigh_loop(X: Array, y: Array, alphas: Array) -> tuple[Array, Array]:
    """One `eigh` of the smaller Gram matrix serves every penalty."""
    if X.shape[0] <= X.shape[1]:
        values, vectors = np.linalg.eigh(X @ X.T)
        duals = (y @ vectors / (values + alphas[:, None])) @ vectors.T
        return duals @ X, alphas[:, None] * duals
    values, vectors = np.linalg.eigh(X.T @ X)
    estimates = (y @ X @ vectors / (values + alphas[:, None])) @ vectors.T
    return estimates, y - estimates @ X.T


def sklearn_ridge(X: Array, y: Array, alphas: Array) -> tuple[Array, Array]:
    """One fit with a copy of y for each penalty, which shares the Gram matrix between them."""
    copies = np.tile(y[:, None], len(alphas))
    estimates = Ridge(alpha=alphas, fit_intercept=False).fit(X, copies).coef_
    return estimates, y - estimates @ X.T


def sklearn_ridge_cv(X: Array, y: Array, alphas: Array) -> tuple[Array, Array]:
    """Flattered: it refuses alpha = 0 and returns only its best estimate, so it does less."""
    estimates = RidgeCV(alphas[alphas > 0], fit_intercept=False).fit(X, y).coef_[None]
    return estimates, y - estimates @ X.T


def himalaya(X: Array, y: Array, alphas: Array) -> tuple[Array, Array]:
    """Its kernel solver, which decomposes the m × m Gram matrix once."""
    copies = np.tile(y[:, None], len(alphas))
    duals = solve_kernel_ridge_eigenvalues(X @ X.T, copies, alpha=alphas).T
    return duals @ X, alphas[:, None] * duals


PEERS: dict[str, Solver] = {
    "eigh loop": eigh_loop,
    "RidgeCV": sklearn_ridge_cv,
    "Ridge": sklearn_ridge,
    "himalaya": himalaya,
}


def risks(solver: Solver, setting: Setting, etas: Array, draws: int) -> Array:
    """Indexed by draw, risk and penalty. Like the library, it works in the eigenbasis of Σ."""
    rng, n, table = np.random.Generator(np.random.SFC64(0)), setting.features, []
    for _ in range(draws):
        noise, X = sample_noise(setting, rng), sample_in_eigenbasis(setting, rng)
        estimates, residuals = solver(X, X @ setting.eigen_signal + noise, n * etas)
        squares, fitted = (estimates - setting.eigen_signal) ** 2, noise - residuals
        in_sample, residual = np.vecdot(fitted, fitted) / n, np.vecdot(residuals, residuals) / n
        table.append([squares @ setting.eigenvalues, squares.sum(axis=1), in_sample, residual])
    return np.array(table)
