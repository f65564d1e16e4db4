"""Ashfall: a deterministic falling-sand and fire engine.

>>> world = World(64, 48)
>>> world.draw(rect(20, 0, 8, 8), "sand")
>>> world.step(60)
>>> world.paint().shape
(48, 64, 4)
"""

from ._api import *  # noqa: F403
from ._api import version as _version
from .errors import ArgumentError as ArgumentError
from .errors import AshfallError as AshfallError
from .errors import FileError as FileError
from .errors import FormatError as FormatError
from .errors import LimitError as LimitError
from .errors import OutOfMemoryError as OutOfMemoryError
from .errors import UnsupportedError as UnsupportedError
from .materials import Materials as Materials
from .world import World as World

__version__ = _version()
