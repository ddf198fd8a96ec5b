"""The built-in catalog readers, a module for each format."""

from assetmatch.catalogs.readers.auto import AutoReader

__all__ = ["AutoReader"]
