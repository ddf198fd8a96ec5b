from assetmatch.workspace.address import Address

__all__ = ["Address"]
