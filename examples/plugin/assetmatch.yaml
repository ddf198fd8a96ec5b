catalog:
  reader: markdown
stages:
  report_writers: [html, markdown]
