"""How a command ends."""

DONE = 0
FINDINGS = REFUSED = UNWELL = 1
ERROR = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class CommandError(Exception):
    """The command cannot go on. The message is for the user."""
