"""The measures that a question asks for: 卖了多少件, "how many orders", "how much did we refund"."""

from msgspec.structs import replace

from assetmatch.intake.spec.items import read_items
from assetmatch.intake.spec.model import Item
from assetmatch.intake.spec.wordings import pattern, tidy

_HOW_MANY = (
    r"(?P<before>.*?)(?:了|过|到)?(?:多少|几)(?P<counter>[个位名家笔单件张次条台份人钱元]|万元?)?(?P<after>.*)"
)
_FILLING = r"各|分别|都|一共|总共|共|还有|还|有|是|被|大概|已经|了|^这些?|来$"
_COUNTED = {
    "人": "人数",
    "位": "人数",
    "件": "件数",
    "钱": "金额",
    "元": "金额",
    "万": "金额",
    "万元": "金额",
    "单": "单数",
    "笔": "笔数",
    "次": "次数",
    "张": "张数",
    "条": "条数",
}
_ENGLISH = (
    r"how (?P<how>many|much)\b ?(?P<noun>(?:(?!(?:do|does|did|were|was|are|is|have|has|had|we|they|in|on|at|for|from"
    r"|each|got|came|went|bought|sold|took|made|paid)\b|(?<=s )\w+ed\b)[\w'-]+ ?)*)(?P<rest>.*)"
)
_AUXILIARY = r"\b(?:do|does|did|were|was|are|is|have|has|had|we|they|there|it|each|us)\b"


def read_question(text: str) -> tuple[Item, str] | None:
    """The measure, and what else the words say of the rows."""
    text = pattern(r"\bwhat (?=did|do|does|have|has|we |they |those )").sub("how much ", text)
    if found := pattern(_ENGLISH).search(text):
        noun, rest = tidy(found["noun"]), tidy(pattern(_AUXILIARY).sub(" ", found["rest"]))
        name = tidy(f"how {found['how']} {noun}")
        if found["how"].lower() == "many":
            words = f"number of {noun}"
        else:
            verb = [word for word in rest.split()[:1] if not pattern("in|on|for|at|by|per").fullmatch(word)]
            name, words = tidy(f"{name} {''.join(verb)}"), noun or f"{''.join(verb)} amount"
        return _measure(name, words), tidy(f"{text[: found.start()]} {noun} {rest}")
    if not (found := pattern(_HOW_MANY).fullmatch(text)):
        return None
    rows, _, event = found["before"].rpartition("的")
    if not found["counter"] and not tidy(found["after"]):
        return None
    event = tidy(pattern(_FILLING).sub("", event))
    if pattern("各|分别").search(found["before"]) and pattern("[和、与]").search(event):
        rows, event = f"{rows} {found['before'].rpartition('的')[2]}", ""
    counter, after = found["counter"] or "", tidy(found["after"])
    if counter == "人" or len(after) > 5:
        # 有多少人付过款: what they did comes after them.
        noun, rest = ("", after) if counter == "人" else (after[:4], after[4:])
        event, after, rows = event + pattern("[过了]").sub("", rest) * (counter == "人"), noun, rows + rest
    if after:
        words = f"{event}{after}{_COUNTED.get(counter, '数') if counter in '件钱' and counter else '数'}"
    else:
        words = event + _COUNTED.get(counter, "数" if counter else "")
    return (_measure(tidy(text[len(found["before"]) - len(found["before"].rpartition("的")[2]) :]), words), rows) if words else None


def _measure(name: str, words: str) -> Item:
    return replace(read_items(words, role="measure")[-1], name=name, implied=True)
