import pytest


def closely(row):
    """Numbers to nine digits. Text and NULL equal only themselves."""
    return tuple(pytest.approx(one, rel=1e-9) if isinstance(one, int | float) else one for one in row)
