"""Why Cleave will not make a change."""


class RefusalError(Exception):
    """The message says why, as a clause."""
