"""An example plug-in: catalogs from Markdown, and reports as Markdown."""
