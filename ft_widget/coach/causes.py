"""What goes wrong for the worse of two plans, as a sentence that applies a principle to a table."""

from ..engine import WASTE
from ..strategies import Aim, PlacedCard
from ..texts import Phrase, percent, say
from .contrasts import Contrast
from .differences import Consequence
from .losses import MAJOR, Loss, find_gains

_COUNTED = {"spaces": "space", "waste": "waste", "breaks": "buried"}  # gains that are numbers
_MOST_FOR_A_LOOK = 0.3  # seeing one more card cannot explain a greater lead than this


def state_cause(
    contrast: Contrast, form: str, rival: str = "", left: PlacedCard | None = None
) -> list[Phrase]:
    """The text `losses.<form>` with the cause in it: at length, and then briefly.

    If the `rival` is to leave a card, it is no cause that the card is `left`.
    """
    loss = _showing_principle(contrast)
    if contrast.fatal_cards:
        clauses, loss = _name_proof(contrast, None if _restates(loss, left) else loss), None
    elif loss and contrast.principle == "rescue" and _restates(loss, left):
        return _in_form(contrast, form, rival, loss, [say(f"losses.{loss.kind}_left")])
    elif loss and loss.kind not in MAJOR and contrast.principle != "rescue":
        # These principles say where to look, and the harm that follows may be greater.
        first, harms = _name_loss(contrast, loss), _name_harm(contrast, loss, left)
        clauses = [*(say("losses.both", first=first, second=it) for it in harms), first]
        if loss.kind == "wait":  # "Let it wait" says nearly all that `first` does
            is_explained = contrast.figures.lead < _MOST_FOR_A_LOOK
            clauses = [*clauses[:-1], *harms, first] if is_explained else harms
    elif not loss and contrast.consequence:
        clauses = _with_gains(contrast, _name_consequence(contrast.consequence))
    elif loss := loss or contrast.main_loss:
        clauses = _with_gains(contrast, _name_loss(contrast, loss), loss.kind)
    else:
        return []
    return [] if _restates(loss, left) else _in_form(contrast, form, rival, loss, clauses)


def _in_form(
    contrast: Contrast, form: str, rival: str, loss: Loss | None, clauses: list[Phrase]
) -> list[Phrase]:
    """A loss that the player could still avoid is said to follow from the best play."""
    if loss in contrast.losses and loss not in contrast.certain_losses:
        form += "_at_best"
    return [say(f"losses.{form}", loss=it, rival=rival) for it in clauses]


def names_another_column(contrast: Contrast, aim: Aim) -> bool:
    """Is the aim to empty one column, while the cause may speak of another?"""
    losses = _showing_principle(contrast), *contrast.losses
    piles = (it.pile for it in losses if it and it.kind in ("column", "cleared"))
    return aim.kind == "empty" and next(piles, None) not in (None, str(aim.number))


def _showing_principle(contrast: Contrast) -> Loss | None:
    shown = contrast.showing(contrast.principle)
    aim = Loss("column", pile=str(contrast.ours.aims[0].number))
    return aim if aim in shown else next(iter(shown), None)


def _name_proof(contrast: Contrast, loss: Loss | None) -> list[Phrase]:
    card, *more = contrast.fatal_cards
    proof = say("losses.fatal_cards" if more else "losses.fatal_card", card=card)
    seen = [_name_loss(contrast, it) for it in contrast.certain_losses if it == loss]
    return [*(say("losses.both", first=it, second=proof) for it in seen), proof]


def _name_harm(contrast: Contrast, named: Loss, left: PlacedCard | None) -> list[Phrase]:
    """What else goes wrong, if anything does: the consequence, a major loss, or a closed door."""
    if contrast.consequence:
        return [_name_consequence(contrast.consequence)]
    kinds = {*MAJOR, "door"} - {named.kind}
    harms = (it for it in contrast.certain_losses if it.kind in kinds and not _restates(it, left))
    return [_name_loss(contrast, it) for it in harms][:1]


def _restates(loss: Loss | None, left: PlacedCard | None) -> bool:
    """Would it read "If you leave 3♥ in the waste, 3♥ stays in the waste"?"""
    if not (loss and left and loss.kind in ("waste", "low", "pair", "buried")):
        return False
    return (left.card, left.pile) == (loss.card, loss.pile or WASTE)


def _name_loss(contrast: Contrast, loss: Loss) -> Phrase:
    if loss.kind in ("waste", "home") and loss.theirs > 1:
        loss = loss._replace(kind=f"{loss.kind}_many")
    is_played = any(loss.card in it.cards for it in contrast.other.gestures)
    if is_played and loss.kind in ("waste", "low", "buried"):
        return _worded("losses", loss, card=say("events.other", what=loss.card))
    return _worded("losses", loss)


def _worded(topic: str, loss: Loss, **values: object) -> Phrase:
    return say(f"{topic}.{loss.kind}", **(loss._asdict() | values))


def _with_gains(contrast: Contrast, loss: Phrase, kind: str = "") -> list[Phrase]:
    """The loss with what the other plan gets in return, if that is worth naming, and then alone."""
    tempts = contrast.own if contrast.exception else contrast.other
    counts = find_gains(contrast.view, contrast.ours.end, tempts.end)
    gains = {it: say(f"gains.{it}{'_many' * (n > 1)}", count=n) for it, n in counts.items()}
    if contrast.exception == "spaces" and 0 < len(tempts.end.spaces) <= len(contrast.view.spaces):
        return [say("gains.kept", loss=loss), loss]
    if gain := gains.get(_COUNTED.get(contrast.exception or "", "")):
        return [say("gains.but", gain=gain, loss=loss), loss]
    if (name := contrast.exception) and name != "wait":
        tempting = (_worded("gains", it) for it in contrast.tempting(name)[:1])
        return [*(say("gains.but", gain=it, loss=loss) for it in tempting), loss]
    if len(gains) == 1 and contrast.principle == "spaces" and kind in ("space", "spaces"):
        return [say("gains.only", loss=loss, gain=gains.popitem()[1]), loss]
    return [loss]


def _name_consequence(found: Consequence) -> Phrase:
    kind, card, pile, _ = found.event
    within = say("events.within", draws=found.draws) if found.draws else say("events.by_the_end")
    chance = say(f"events.{kind}", card=card, number=pile, within=within, draws=found.draws)
    ours, theirs = percent(found.ours), percent(found.theirs)
    return say("events.shares", chance=chance, ours=ours, theirs=theirs)
