"""Backward-stable solvers, and solvers with one planted fault each."""

import json
import os
import signal
import sys
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import scipy.linalg


def augmented(X, y, alpha):
    columns = X.shape[1]
    return np.r_[X, np.sqrt(float(alpha)) * np.eye(columns)], np.r_[y, np.zeros(columns)]


def svd(X, y, alpha, cutoff=None, dtype=float):
    left, values, right = np.linalg.svd(X.astype(dtype), full_matrices=False)
    kept = values > (cutoff or max(X.shape) * np.finfo(dtype).eps) * values[0]
    gains = values[kept] / (values[kept] ** 2 + dtype(alpha))
    return (y.astype(dtype) @ left[:, kept] * gains) @ right[kept]


def qr(X, y, alpha):
    """Needs alpha > 0."""
    A, b = augmented(X, y, alpha)
    Q, R = np.linalg.qr(A)
    return scipy.linalg.solve_triangular(R, Q.T @ b)


def lstsq(X, y, alpha, driver="gelsd", dtype=float):
    A, b = (part.astype(dtype) for part in augmented(X, y, alpha))
    return scipy.linalg.lstsq(A, b, cond=len(A) * np.finfo(dtype).eps, lapack_driver=driver)[0]


def numpy_lstsq(X, y, alpha):
    return np.linalg.lstsq(*augmented(X, y, alpha))[0]


def single(X, y, alpha):
    return lstsq(X, y, alpha, "gelsy", np.float32)


def noisy(X, y, alpha):
    print("\x1b[2J chatter")
    os.write(1, b"chatter\n")
    warnings.warn("chatter", stacklevel=1)
    return list(svd(X, y, alpha))


class Model:
    def __init__(self, alpha=1.0, fit_intercept=True, scale=1):
        self.alpha, self.fit_intercept = alpha * scale, fit_intercept

    def fit(self, X, y):
        self.coef_ = (intercept if self.fit_intercept else svd)(X, y, self.alpha)


def penalty(X, y, alpha, rule):
    return svd(X, y, eval(rule, {"a": alpha, "m": len(X), "n": X.shape[1]}))


def intercept(X, y, alpha):
    return svd(X - X.mean(axis=0), y - y.mean(), alpha)


def centred_y(X, y, alpha):
    return svd(X, y - y.mean(), alpha)


def column_of_ones(X, y, alpha):
    return svd(np.c_[X, np.ones(len(X))], y, alpha)[:-1]


def standardised(X, y, alpha):
    scales = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    return svd(X / scales, y, alpha) / scales


def basic_solution(X, y, alpha):
    if alpha:
        return svd(X, y, alpha)
    b, kept = np.zeros(X.shape[1]), []
    for column in range(X.shape[1]):
        if np.linalg.matrix_rank(X[:, [*kept, column]]) > len(kept):
            kept.append(column)
    b[kept] = svd(X[:, kept], y, 0) if kept else []
    return b


def no_cutoff(X, y, alpha):
    return svd(X, y, alpha, cutoff=1e-300)


def normal_equations(X, y, alpha):
    return np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)


def conjugate_gradients(X, y, alpha, steps):
    b, residual = np.zeros(X.shape[1]), X.T @ y
    direction, first = residual, residual @ residual
    for _ in range(steps):
        if (size := residual @ residual) <= 1e-34 * first:
            break
        image = X.T @ (X @ direction) + alpha * direction
        step = size / (direction @ image)
        b, residual = b + step * direction, residual - step * image
        direction = residual + (residual @ residual) / size * direction
    return b


def rounded_input(X, y, alpha):
    return svd(X.astype(np.float32), y.astype(np.float32), alpha)


def absolute_cutoff(X, y, alpha):
    left, values, right = np.linalg.svd(X, full_matrices=False)
    kept = values > 1e-13 * max(1, values[0])
    return (y @ left[:, kept] * values[kept] / (values[kept] ** 2 + alpha)) @ right[kept]


def small_y_is_zero(X, y, alpha):
    return svd(X, y * (not np.allclose(y, 0)), alpha)


def clipped(X, y, alpha):
    return svd(X, y, alpha).clip(-1e20, 1e20)


def non_negative(X, y, alpha):
    return svd(X, y, alpha).clip(0)


def integer_buffer(X, y, alpha):
    A, b = augmented(X, y, alpha)
    return svd(A.astype(X.dtype), b, 0)


def integer_overflow(X, y, alpha):
    return normal_equations(X, y, float(alpha) or 1e-300)


def overwrites_x(X, y, alpha):
    b = svd(X, y, alpha)
    X *= 2
    return b


def overwrites_y(X, y, alpha):
    b = svd(X, y, alpha)
    y -= X @ b
    return b


def overwrites_fortran(X, y, alpha):
    b = svd(X, y, alpha)
    if min(X.shape) > 1:
        scipy.linalg.qr(X, overwrite_a=True)
    return b


def assumes_c_order(X, y, alpha):
    return svd(X.ravel(order="K").reshape(X.shape), y, alpha)


def ignores_strides(X, y, alpha):
    return svd(X, np.lib.stride_tricks.as_strided(y, strides=(y.itemsize,)), alpha)


def needs_writable(X, y, alpha):
    y *= 1
    return svd(X, y, alpha)


def divides_by_norms(X, y, alpha):
    norms = np.linalg.norm(X, axis=0)
    return svd(X, y, alpha) * norms / norms


def divides_by_y(X, y, alpha):
    return svd(X, y / abs(y).max(), alpha) * abs(y).max()


def squeezed(X, y, alpha):
    return svd(X, y, alpha).squeeze()


def column_vector(X, y, alpha):
    return svd(X, y, alpha)[:, None]


def complex_output(X, y, alpha):
    return svd(X, y, alpha) + 0j


def whole_tuple(X, y, alpha):
    return np.linalg.lstsq(*augmented(X, y, alpha))


def subsamples(X, y, alpha):
    return svd(X[:2000], y[:2000], alpha)


def single_when_wide(X, y, alpha):
    return svd(X, y, alpha, dtype=np.float32 if X.shape[1] > 1000 else float)


_KEPT = {}


def caches_by_shape(X, y, alpha):
    return svd(_KEPT.setdefault(X.shape, X.copy()), y, alpha)


def caches_by_identity(X, y, alpha):
    return svd(_KEPT.setdefault(id(X), (X, X.copy()))[1], y, alpha)


def forgets_alpha(X, y, alpha):
    return svd(X, y, _KEPT.setdefault(X.tobytes(), alpha))


def reuses_buffer(X, y, alpha):
    buffer = _KEPT.setdefault(X.shape[1], np.empty(X.shape[1]))
    buffer[:] = svd(X, y, alpha)
    return buffer


def random(X, y, alpha):
    return svd(X, y, alpha) * (1 + 1e-9 * np.random.default_rng().standard_normal())


def fails(X, y, alpha, how, columns=1):
    if X.shape[1] >= columns:
        {
            "raise": lambda: 1 / 0,
            "exit": sys.exit,
            "vanish": lambda: os._exit(3),
            "segfault": lambda: os.kill(os.getpid(), signal.SIGSEGV),
            "hang": lambda: time.sleep(600),
            "dawdle": lambda: time.sleep(0.3),
        }[how]()
    return svd(X, y, alpha)


def chosen(X, y, alpha, file):
    """The solver that a file names, so that many tests can share one process."""
    if "solver" not in _KEPT:
        name, params = json.loads(Path(file).read_text())
        _KEPT["solver"] = partial(globals()[name], **params)
    return _KEPT["solver"](X, y, alpha)
