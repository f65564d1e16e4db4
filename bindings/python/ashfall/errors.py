"""The library's failures. Each is also the built-in exception that Python would raise for it."""


class AshfallError(Exception):
    """Why a call failed. The message names the file and line where there is one."""

    line: int = 0
    """Counted from 1; 0 when the cause is not on a line of a file."""


class ArgumentError(AshfallError, ValueError):
    """A value makes no sense, a handle is stale, or an object has been closed."""


class LimitError(AshfallError, ValueError):
    """A size is past a documented limit."""


class OutOfMemoryError(AshfallError, MemoryError):
    """An allocation failed."""


class FileError(AshfallError, OSError):
    """A file could not be read or written."""


class FormatError(AshfallError, ValueError):
    """A file's content is wrong."""


class UnsupportedError(AshfallError):
    """This build or processor cannot do it."""


BY_STATUS = dict(
    enumerate(
        (ArgumentError, LimitError, OutOfMemoryError, FileError, FormatError, UnsupportedError), 1
    )
)
"""In the order of ash_status."""
