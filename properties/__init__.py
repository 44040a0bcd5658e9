"""The claims, a package per paper."""
