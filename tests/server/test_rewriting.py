"""An edit changes its own text, and every comment stays with what it was written about."""

import copy
import random
import re
from itertools import count

import pytest
from yaml import CBaseLoader, load

from assetmatch.api.console.rewriting import rewritten

FILE = """\
# The shop.
entities:
  # About orders.
  - code: orders  # Beside orders.
    aliases:
      - order  # Beside an alias.
      # About sale.
      - sale
    fields:
      # About id.
      - {code: id, role: key}  # Beside id.
      # About paid.
      - code: paid  # Beside paid.
        name:   '实付 😀'
      # About tax.
      - {code: tax, name: VAT}
    owner: ada  # Until May.

  # About users.
  - code: users
    aliases: [user, buyer]  # Beside a list.

# About metrics.
metrics: []  # None yet.
"""
ID, PAID, TAX = load(FILE, CBaseLoader)["entities"][0]["fields"]


def edited(text, at, **changes):
    before = load(text, CBaseLoader)["entities"][at]
    after = {key: value for key, value in (before | changes).items() if value is not None}
    return rewritten(text, "entities", at, before, after)


@pytest.mark.parametrize(
    ("at", "changes", "was", "becomes"),
    [
        (0, {"aliases": ["order", "sale", "a, b"]}, "- sale\n", "- sale\n      - a, b\n"),
        (1, {"aliases": ["user", "buyer", "a, b"]}, "buyer]", "buyer, 'a, b']"),
        (1, {"aliases": ["user"]}, ", buyer]", "]"),
        (1, {"aliases": ["buyer"]}, "[user, ", "["),
        (1, {"aliases": []}, "[user, buyer]", "[]"),
        (0, {"owner": None}, "owner: ada  # Until", "# Until"),
        (0, {"owner": "a\nb"}, "ada  # Until May.\n", "|-  # Until May.\n      a\n      b\n"),
        (1, {"owner": "no"}, "a list.\n", "a list.\n    owner: 'no'\n"),
        (0, {"fields": [ID, PAID]}, "      # About tax.\n      - {code: tax, name: VAT}\n", ""),
        (0, {"fields": [PAID, TAX]}, "      # About id.\n      - {code: id, role: key}  # Beside id.\n", ""),
        (0, {"fields": [ID, PAID | {"code": "net"}, TAX]}, "code: paid", "code: net"),
        (0, {"fields": [ID, PAID | {"name": "net"}, TAX]}, "'实付 😀'", "'net'"),
        (0, {"fields": [ID, PAID, {"code": "tax"}]}, ", name: VAT", ""),
        (0, {"fields": [ID, PAID, TAX, {"code": "x"}]}, "VAT}\n", "VAT}\n      - {code: x}\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edit_changes_nothing_but_its_own_text(at, changes, was, becomes, newline):
    assert FILE.count(was) == 1
    expected = FILE.replace(was, becomes).replace("\n", newline)
    assert edited(FILE.replace("\n", newline), at, **changes) == expected


def test_a_node_goes_with_its_own_comments_and_no_others():
    first, second = FILE.index("  # About orders"), FILE.index("  # About users")
    assert rewritten(FILE, "entities", 0, {}, None) == FILE[:first] + "\n" + FILE[second:]
    assert rewritten(FILE, "entities", 1, {}, None) == FILE[:second] + FILE[FILE.index("# About metrics") :]


def test_a_field_that_is_renamed_beside_one_that_is_removed_keeps_its_own_comments():
    text = edited(FILE, 0, fields=[ID, TAX | {"code": "vat"}])
    assert "# Beside id.\n      # About tax.\n      - {code: vat, name: VAT}\n" in text
    assert "paid" not in text


def test_a_field_that_is_moved_takes_its_comments_along():
    text = edited(FILE, 0, fields=[PAID, TAX, ID])
    assert "VAT}\n      # About id.\n      # Beside id.\n      - {code: id, role: key}\n    owner" in text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "metrics:\n  - code: a\n"),
        ("# Only this.", "# Only this.\nmetrics:\n  - code: a\n"),
        ("metrics: []  # None yet.\n", "metrics:  # None yet.\n  - code: a\n"),
        ("metrics:\n# Next.\njoins:\n", "metrics:\n  - code: a\n# Next.\njoins:\n"),
        ("metrics:\n- code: b\n# Next.\njoins:\n", "metrics:\n- code: b\n- code: a\n# Next.\njoins:\n"),
        ("joins: []\n", "joins: []\nmetrics:\n  - code: a\n"),
        ('{"metrics": [{"code": "b"}]}', '{"metrics": [{"code": "b"}, {code: a}]}\n'),
    ],
)
def test_a_new_node_ends_its_section(text, expected):
    assert rewritten(text, "metrics", None, {}, {"code": "a"}) == expected


def test_those_who_share_an_anchored_value_keep_it():
    text = (
        "entities:\n  - {code: a, key: &k [x]}\n  - {code: b, key: *k}  # Shared.\n  - {code: c, key: *k}\n"
    )
    handed_on = text.replace("key: *k}  #", "key: &k [x]}  #")
    assert edited(text, 0, key=["x", "y"]) == handed_on.replace("a, key: &k [x]", "a, key: [x, y]")
    assert edited(text, 1, key=["x", "y"]) == text.replace("*k}  #", "[x, y]}  #")
    assert rewritten(text, "entities", 0, {}, None) == handed_on.replace("  - {code: a, key: &k [x]}\n", "")


class Writer:
    """Writes nodes in a random mix of styles. Each comment holds the code of its node or field."""

    def __init__(self, seed):
        self.random, self._numbers = random.Random(seed), count()

    def word(self):
        return f"w{next(self._numbers)}"

    def text(self):
        forms = ["{}", "{}", "{}, 订单 😀", "{} # no", "{}: [x]", "{}\n# no\n\nmore", "{}\nend\n", "- {}'s"]
        return self.random.choice(forms).format(self.word())

    def node(self, depth=0):
        values = {
            "name": self.text,
            "sql": self.text,
            "aliases": lambda: [self.text() for _ in range(self.random.randint(1, 3))],
            "values": lambda: {self.word(): [self.word()] for _ in range(self.random.randint(1, 2))},
            "fields": lambda: [self.node(1) for _ in range(self.random.randint(1, 3))],
        }
        keys = self.random.sample([*values][: 5 - depth], self.random.randint(1, 4))
        node = [("code", self.word()), *((key, values[key]()) for key in keys)]
        return dict(self.random.sample(node, len(node)) if self.chance(0.2) else node)

    def change(self, node):
        key = self.random.choice([key for key in node if key != "code"] or ["new"])
        value, at = node.get(key), self.random.randrange(len(node.get(key) or "x"))
        if key == "new" or self.chance(0.15):
            node |= {key: value for key, value in self.node(1).items() if key not in node}
        elif self.chance(0.2):
            del node[key]
        elif isinstance(value, str):
            node[key] = self.text()
        elif isinstance(value, dict):
            value[self.random.choice([*value, self.word()])] = [self.word()]
        elif value and self.chance(0.4):
            del value[at]
        elif key == "fields" and value and self.chance(0.6):
            self.change(value[at])
        else:
            value.insert(self.random.randint(0, len(value)), self.node(1) if key == "fields" else self.text())

    def chance(self, of):
        return self.random.random() < of

    def comment(self, owner):
        return f"# <{owner} {self.word()}> - a: [b,"

    def beside(self, owner):
        return f"  {self.comment(owner)}" if self.chance(0.4) else ""

    def above(self, owner, indent):
        return f"{indent}{self.comment(owner)}\n" if self.chance(0.4) else ""

    def entries(self, value, owner):
        """Each with the text before it, and the owner of its comments."""
        if isinstance(value, dict):
            return [(f"{key}:", item, owner) for key, item in value.items()]
        return [("", item, item["code"] if isinstance(item, dict) else owner) for item in value]

    def flow(self, value, owner, indent):
        if isinstance(value, str):
            return value if value.isalnum() else '"' + value.replace("\n", "\\n") + '"'
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        entries, inner = self.entries(value, owner), indent + "  "
        parts = [f"{key} {self.flow(item, own, inner)}".lstrip() for key, item, own in entries]
        if self.chance(0.6):
            return opening + ", ".join(parts) + closing
        commas = [*"," * (len(parts) - 1), self.random.choice([",", ""])]
        lines = [
            f"{self.above(own, inner)}{inner}{part}{comma}{self.beside(own)}\n"
            for (_, _, own), part, comma in zip(entries, parts, commas, strict=True)
        ]
        return f"{opening}{self.beside(owner)}\n{''.join(lines)}{inner}{closing}"

    def block(self, value, owner, indent):
        lines, inner = [], indent + "  "
        for key, item, own in self.entries(value, owner):
            lead = f"{self.above(own, indent)}{indent}{key or '-'}"
            if isinstance(item, str) and "\n" in item and self.chance(0.7):
                body = "".join(f"{inner}{line}\n" for line in item.splitlines())
                lines.append(f"{lead} {'|' if item[-1] == chr(10) else '|-'}{self.beside(own)}\n{body}")
            elif isinstance(item, str) or self.chance(0.35):
                under = self.above(own, inner + "    ") if self.chance(0.3) else ""
                lines.append(f"{lead} {self.flow(item, own, inner)}{self.beside(own)}\n{under}")
            elif key:
                is_flush = isinstance(item, list) and self.chance(0.3)
                lines.append(
                    f"{lead}{self.beside(own)}\n{self.block(item, own, indent if is_flush else inner)}"
                )
            else:
                lines.append(f"{lead} {self.block(item, own, inner).lstrip(' ')}")
            lines.append("\n" if self.chance(0.1) else "")
        return "".join(lines)


def comments_of(text):
    return re.findall(r"# <(\w+) (\w+)> - a: \[b,$", text, re.MULTILINE)


def codes_in(nodes):
    return {one["code"] for node in nodes for one in (node, *node.get("fields", ()))}


def in_order(text, words):
    """The codes and the comments among `words`, as they follow each other."""
    return [word for word in re.findall(r"w\d+", re.sub(r"# <\w+ ", "", text)) if word in words]


def test_after_any_edit_the_data_is_right_and_comments_stand_where_they_stood():
    for seed in range(1000):
        writer = Writer(seed)
        nodes = [writer.node() for _ in range(3)]
        document = {"entities": nodes, "joins": [writer.node(1)]}
        text = writer.block(document, "file", "")
        assert load(text, CBaseLoader) == document

        at, changed = writer.random.randrange(3), copy.deepcopy(nodes)
        if writer.chance(0.15):
            changed.append(writer.node())
            result = rewritten(text, "entities", None, {}, changed[-1])
        elif writer.chance(0.2):
            result = rewritten(text, "entities", at, changed.pop(at), None)
        else:
            for _ in range(writer.random.randint(1, 3)):
                writer.change(changed[at])
            result = rewritten(text, "entities", at, nodes[at], changed[at])
        shown = f"seed {seed}\n{text}\nbecame\n{result}"
        assert load(result, CBaseLoader) == document | {"entities": changed}, shown

        removed = codes_in(nodes) - codes_in(changed)
        lasting = [word for owner, word in comments_of(text) if owner not in removed]
        assert [word for owner, word in comments_of(result) if owner not in removed] == lasting, shown
        words = {*lasting, *(codes_in(nodes) - removed)}
        assert in_order(result, words) == in_order(text, words), shown
        deleted = {node["code"] for node in nodes} & removed
        assert not [owner for owner, _ in comments_of(result) if owner in deleted], shown
