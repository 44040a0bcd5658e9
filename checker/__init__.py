"""ridgecheck: prove or break the statements of a paper."""
