"""Section 4 and its proofs: estimating the fixed point, cross-validation and inference."""
