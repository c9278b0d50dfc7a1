"""The exceptions. Their messages are those of the command line."""


class SproutsError(Exception):
    """A task could not be done, as when a file cannot be written."""


class InputError(SproutsError, ValueError):
    """A position, a game, a file or an argument makes no sense."""


class LimitError(SproutsError):
    """A search reached its limit of time or memory before it had the answer."""


class ProofError(SproutsError):
    """A proof does not hold."""
