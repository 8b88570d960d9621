"""What a composed answer, or a rule at `targeted`, does to the attack on its seat."""

from dataclasses import dataclass

from referee.cards.expressions import evaluate, held
from referee.cards.modes import MOST_POINTS
from referee.exchanges.parts import LARGEST_SCALE, WHOLE
from referee.language.shares import CHANGES

MOST_PERCENT = 1000


@dataclass
class Changes:
    seat: int  # that makes them
    stops: bool = False
    scale: int = WHOLE
    addition: tuple | None = None  # (what, amount)
    to: int | None = None

    @property
    def only_scale(self):
        return not (self.stops or self.addition or self.to)

    @property
    def as_told(self):
        """In a `parry`."""
        amount = self.addition[1] if self.addition else 0
        return {"stops": self.stops, "percent": self.scale * 100 // WHOLE, "add": amount, "on": self.to}

    def make(self, part):
        if not part.is_aimed_at_holder:
            return
        part.gone |= self.stops
        part.scale(self.scale)
        if self.to and not part.is_tied_to_a_moment:
            part.redirect(self.seat, self.to)
        if self.addition:
            part.add(*self.addition)


def changes_of(effects, scope):
    """Those whose conditions hold, or None if there is no such verb."""
    changes = None
    for deed in effects:
        if deed["do"] not in CHANGES or not evaluate(deed.get("only_if") or 1, scope):
            continue
        changes = changes or Changes(scope.me)
        if deed["do"] == "stop":
            changes.stops = True
        elif deed["do"] == "scale":
            percent = held(evaluate(deed["percent"], scope), 0, MOST_PERCENT)
            changes.scale = min(changes.scale * percent // 100, LARGEST_SCALE)
        elif deed["do"] == "add":
            changes.addition = (deed["what"], held(evaluate(deed["amount"], scope), 0, MOST_POINTS))
            scope.table.judged[f"additions of {deed['what']}"] += 1
        elif (seat := scope.seat(deed["to"])) != scope.me and scope.table.may_attack(scope.me, seat):
            changes.to = seat
    return changes
