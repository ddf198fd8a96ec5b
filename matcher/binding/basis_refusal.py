"""Refuses an amount that is asked for on a basis, such as without tax, which its column may not have."""

from assetmatch.matcher.binding.basis import Basis, basis_of, held_by
from assetmatch.matcher.binding.choice import Choice
from assetmatch.vocab.normalise import Language


def refuse_unconfirmed_bases(choice: Choice, language: Language) -> None:
    """One column cannot be both with and without tax, nor in another currency than its silence implies."""
    amounts = {
        ask: binding
        for ask, (_, binding) in choice.served.items()
        if binding.places[0].label.column.role == "measure"
    }
    asked = {ask: basis_of(f"{ask.words}; {ask.remark}") for ask in amounts}
    home_currency = "cny" if language == "zh" else "usd"
    for ask, binding in amounts.items():
        held = held_by(binding.places[0].label.column)
        unconfirmed = {part: value for part, value in asked[ask].items() if part not in held}
        rivals = [
            asked[other]
            for other in amounts
            if other != ask and amounts[other].value == binding.value and other.window == ask.window
        ]
        is_foreign = unconfirmed.get("currency") not in (None, home_currency)
        if is_foreign or any(_differs(unconfirmed, rival) for rival in rivals):
            choice.refuse(ask, "other_basis")


def _differs(unconfirmed: Basis, rival: Basis) -> bool:
    """Another ask for the same column means something else, as "amount" does beside "amount with tax"."""
    if not rival:
        return "tax" in unconfirmed or "currency" in unconfirmed
    return any(part in rival and rival[part] != value for part, value in unconfirmed.items())
