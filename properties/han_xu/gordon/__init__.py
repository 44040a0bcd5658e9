"""The proof for Gaussian designs, by the convex Gaussian min-max theorem: sections 6 to 9."""
