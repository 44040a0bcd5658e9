"""Other ways to get one draw's four risks. All of them sample with the library's own samplers."""

import warnings
from collections.abc import Callable

import numpy as np

from checker.ridge import LAWS, Array, Setting, sample_noise

Solver = Callable[[Array, Array, Array], Array]  # (X, y, alphas) -> an estimate in each row


def eigh_loop(X: Array, y: Array, alphas: Array) -> Array:
    """One `eigh` of the smaller Gram matrix serves every penalty."""
    if X.shape[0] <= X.shape[1]:
        values, vectors = np.linalg.eigh(X @ X.T)
        return np.asarray((y @ vectors / (values + alphas[:, None])) @ vectors.T @ X)
    values, vectors = np.linalg.eigh(X.T @ X)
    return np.asarray((y @ X @ vectors / (values + alphas[:, None])) @ vectors.T)


def sklearn_ridge(X: Array, y: Array, alphas: Array) -> Array:
    """One fit with a copy of y for each penalty, which shares the Gram matrix between them."""
    from sklearn.linear_model import Ridge

    copies = np.tile(y[:, None], len(alphas))
    return np.asarray(Ridge(alpha=alphas, fit_intercept=False).fit(X, copies).coef_)


def sklearn_ridge_cv(X: Array, y: Array, alphas: Array) -> Array:
    """Flattered: it refuses alpha = 0 and returns only its best estimate, so it does less."""
    from sklearn.linear_model import RidgeCV

    return np.array(RidgeCV(alphas[alphas > 0], fit_intercept=False).fit(X, y).coef_, ndmin=2)


def himalaya(X: Array, y: Array, alphas: Array) -> Array:
    """Its kernel solver, which is its fastest on a wide design."""
    from himalaya.kernel_ridge import solve_kernel_ridge_eigenvalues

    copies = np.tile(y[:, None], len(alphas))
    with warnings.catch_warnings(action="ignore"):
        return np.asarray(solve_kernel_ridge_eigenvalues(X @ X.T, copies, alpha=alphas).T @ X)


PEERS: dict[str, Solver] = {
    "eigh loop": eigh_loop,
    "RidgeCV": sklearn_ridge_cv,
    "Ridge": sklearn_ridge,
    "himalaya": himalaya,
}


def risks(solver: Solver, setting: Setting, etas: Array, draws: int) -> Array:
    """Indexed by draw, risk and penalty. Like the library, it works in the eigenbasis of Σ."""
    rng, n, table = np.random.default_rng(0), setting.features, []
    for _ in range(draws):
        noise = sample_noise(setting, rng)
        X = LAWS[setting.design](rng, (setting.samples, n))
        if setting.design != "gaussian":
            X = setting.covariance.to_eigenbasis(X)
        X *= setting.covariance.roots
        errors = solver(X, X @ setting.eigen_signal + noise, n * etas) - setting.eigen_signal
        fitted, squares = errors @ X.T, errors**2
        left = noise - fitted
        in_sample, residual = np.vecdot(fitted, fitted) / n, np.vecdot(left, left) / n
        table.append([squares @ setting.eigenvalues, squares.sum(axis=1), in_sample, residual])
    return np.array(table)
