"""The table model, catalog readers, diffs and the example catalogs."""
