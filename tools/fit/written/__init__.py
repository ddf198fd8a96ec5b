"""Catalogs and questions that a language model wrote and labelled, for fitting. All are fiction.

Each file in `data` is lines of four kinds:

    database NAME [of SET]          with `of`, its tables are that public set's
    table NAME [TITLE]
      FIELD[*][:n|:t][>TABLE.FIELD] [TITLE] | ...       * a primary key, :n a number, :t a time
    ask TEXT [|| ANOTHER WORDING] => TABLE(FIELD, FIELD) TABLE()

`python -m tools.fit.written SETS FILE...` checks files.
"""
