"""The distribution and the risks of the estimator: Sections 2, 3.1, 3.3 and 10."""
