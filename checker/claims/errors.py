"""The two kinds of mistake that are reported without a traceback."""


class UsageError(Exception):
    """The request cannot be carried out: a bad option, id or file."""


class ClaimError(UsageError):
    """A claim is written wrongly. The message gives the remedy."""
