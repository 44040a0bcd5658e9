"""Proofs of identities and inequalities. docs/proofs.md gives the rules.

`tracing` turns a claim into goals, `algebra` reduces arrays of any size to numbers, and `scalar`
holds the provers of statements about numbers. The names here are for an author's own algebra.

On arrays of any size a claim may use arithmetic, `@`, `.T`, `len` and `x[:, None]`; NumPy's sum,
mean, var, std, max, min, outer, trace, eye, ones, append, concatenate, vstack, diag of a vector and
prod of positive entries; and from `checker.exact`, inv, solve, pinv, det, rank, norm,
operator_norm, eigenvalues and singular_values (whole, first or last), eigenvectors, derivative,
gradient and evaluate. A test in `assuming` may use `and`, `or`, `if` and `all`: each way through
it is a case.

`symbolic=` takes one of these:

- A strategy, or {name: strategy}: a wider domain, laid out as the instances are, which `assuming`
  narrows.
- {name: SymPy symbol}, or a function that returns it, which is used only if `given` cannot be read.
  A Symbol is a number with its assumptions, and a MatrixSymbol an array of symbolic shape.
- The same with an object whose attributes and methods return SymPy expressions. Its unknowns must
  have values at which it answers as an instance does.
"""

from checker.provers.tracing.authors import arbitrary, is_traced, note, require

__all__ = ["arbitrary", "is_traced", "note", "require"]
