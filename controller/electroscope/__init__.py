"""Drive and debug Electron apps."""

from electroscope.version import __version__

__all__ = ["__version__"]
