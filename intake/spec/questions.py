"""What a question asks for, as a noun phrase: 卖了多少件 is 卖件数."""

from assetmatch.intake.spec import chinese_questions, english_questions
from assetmatch.intake.spec.draft import Asked
from assetmatch.intake.spec.phrases import Phrase

_ASKS = ("wh", "which", "how_many", "count_verb", "how_many_zh", "how_long", "what_share")


def read_question(phrase: Phrase) -> Asked | None:
    if not phrase.has(*_ASKS):
        return None
    phrase = phrase.dropping("aside")
    readers = chinese_questions.READERS if phrase.is_chinese else english_questions.READERS
    return next(filter(None, (read(phrase) for read in readers)), None)
