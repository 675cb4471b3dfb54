"""The errors that a player is meant to read. Each message is a whole sentence that names its subject."""


class GameError(Exception):
    """Shown as it is, in the window or on standard error, and never with a traceback."""


class InputError(GameError):
    """A file, a rule or a typed value is wrong. The command line exits with 2."""


class WorkError(GameError):
    """Good input, but the work failed: a full disk, no memory. The command line exits with 1."""


class StoppedError(Exception):
    """The player stopped a task that has no partial result."""
