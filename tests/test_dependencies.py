import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
FOR_USERS = [
    *PYPROJECT["project"]["dependencies"],
    *(one for extra, listed in EXTRAS.items() if extra != "dev" for one in listed),
]


def name_of(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_the_package_imports_is_declared():
    folders = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    modules = {
        name for folder in folders for path in (ROOT / folder).rglob("*.py") for name in imported_by(path)
    }
    libraries, homes = modules - sys.stdlib_module_names - {"assetmatch"}, packages_distributions()
    declared = set(map(name_of, FOR_USERS))
    assert [name for name in libraries if declared.isdisjoint(map(name_of, homes.get(name, [name])))] == []


def test_every_library_has_a_lower_bound_to_be_tested_at():
    assert [name_of(one) for one in FOR_USERS if ">=" not in one] == ["tzdata"]
