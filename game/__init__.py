"""Tilehold: build a town by day, hold it by night."""

__version__ = "0.1.0"
__all__ = ["__version__"]
