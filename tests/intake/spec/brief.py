"""A spec on one line, so that a table of cases can say what each request means."""

from assetmatch.intake.sentence import read_sentence
from assetmatch.intake.spec.calendar import describe_window
from assetmatch.intake.spec.model import Number, Operand
from assetmatch.intake.spec.reader import read_spec


def spec_of(text):
    return read_spec(read_sentence("", text))


def formula(one):
    if isinstance(one, Operand):
        return f"{one.aggregation}({one.words})" if one.aggregation else one.words
    if isinstance(one, Number):
        return f"{one.value:g}"
    return f"({formula(one.left)} {one.operator} {formula(one.right)})"


def days(window):
    return describe_window(window, "en") if window else ""


def items(spec):
    """A grouping is marked with #."""
    return " | ".join("#" * (item.role == "group") + item.words for item in spec.items)


def limits(spec):
    """Those that are stated, and not only implied."""

    def limit(one):
        values = one.other or ",".join(map(str, one.values))
        said = (one.subject if "|" not in one.subject else "", one.operator, values)
        return " ".join(filter(None, ("not" * one.negated, *said)))

    return " & ".join(limit(one) for one in spec.conditions if not one.implied)
