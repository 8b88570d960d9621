"""Puts the engine's questions to a policy's Python function, and checks what comes back."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from threading import RLock
from typing import Any

from msgspec.structs import replace

from faceeater.simcore.engine._engine import Place, Question, Reply, Snapshot
from faceeater.simcore.engine.names import FIRST_KIND, NOBODY, card_names, mode_name
from faceeater.simcore.engine.view import Option, SeatEffect, View
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.game.cards import RANKS
from faceeater.simcore.reading.words import show
from faceeater.simcore.scenario.code import Code, user_traceback
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.policy import Policy

Q = Question
# on, pick, to, part, undo, rank, named, uses
RawPlay = tuple[int, int, int, int, int, int, int, tuple[tuple[int, int], ...]]
Move = bytes  # C ints: the question; then the cards laid, or else the choice, its detail and any play, flat

QUESTIONS = {
    Q.WHICH_PLAY: "play",
    Q.WHICH_ANSWER: "answer",
    Q.WHICH_OWED_PLAY: "play",
    Q.WHICH_CALL: "call",
    Q.WHICH_REPLY: "negotiate",
    Q.WHICH_SEIZURE: "possess",
    Q.TAKE_THE_DISCARD: "pickup",
    Q.RECALL_THE_CARD: "recall",
    Q.WHICH_LAYING: "meld",
    Q.WHICH_DISCARD: "discard",
    Q.WHICH_SHED: "shed",
    Q.WHICH_DEAD_CARD: "hand_back",
    Q.WHICH_FUTURE_CARD: "send",
    Q.WHICH_RANK: "name",
    Q.WHICH_NAME: "name",
    Q.WHICH_TO_GIVE: "give",
    Q.WHICH_TO_TAKE: "take",
    Q.WHICH_ON_TOP: "reorder",
    Q.WHETHER_TO_AGREE: "agree",
}
ALWAYS_ASKED = ("play", "answer")
NO_PASSING = ("call", "negotiate", "discard", "hand_back", "name")


class PolicyError(FaceEaterError):
    """A policy's function raised an exception, or chose what it may not. `view` is where, if it ran here."""

    view: View | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args

    def at(self, seed: int, game: int) -> "PolicyError":
        self.args = (f"In game {game} of seed {seed}, {self.args[0]}",)
        return self


class UnrepeatablePolicyError(PolicyError, InputError):
    """A policy's function played one game in two ways."""

    @classmethod
    def of(cls, policies: Iterable[Policy], seed: int, game: int) -> "UnrepeatablePolicyError":
        names = " or ".join(dict.fromkeys(show(policy.name) for policy in policies if policy.code))
        return cls(
            f"Game {game} of seed {seed} came out otherwise when it was played again, so the policy {names} "
            "remembers something between games, or has luck of its own. No figure would hold. Let its choice "
            "depend only on what it has seen in the same game, and take luck from view.random."
        )


class MoveNames(dict[Move, Option]):
    """One scenario's names for the engine's numbers. Each move is worded once, when it first comes up."""

    def __init__(self, scenario: Game) -> None:
        self._names, self._kinds = card_names(scenario), scenario.cards
        self.calls, self.rounds = [call.text for call in scenario.calls], scenario.rules.rounds_per_game

    def __missing__(self, move: Move) -> Option:
        question, *numbers = memoryview(move).cast("i")
        name = QUESTIONS[Q(question)]
        if name == "meld":  # too many to keep
            return Option(name, together=self.cards(numbers))
        choice, detail, *flat = numbers
        play: Any = flat and (*flat[:7], tuple(zip(flat[7::2], flat[8::2], strict=True)))
        if play and name == "name":
            said = {"rank": RANKS[choice - 1]} if question == Q.WHICH_RANK else {"named": self._names[choice]}
            option = replace(self.play(play, is_answer=False), move=name, **said)
        elif play:
            option = self.play(play, is_answer=name == "answer")
        elif name == "call":
            option = Option(name, pick=self.calls[choice])
        elif name == "negotiate":
            option = Option(Reply(choice).name.lower(), on=detail + 1 or None)
        elif name == "possess":
            option = Option("keep" if detail == Place.HAND else "throw_away", self._names[choice])
        else:
            option = Option(name, self._names.get(choice))
        self[move] = option
        return option

    def cards(self, numbers: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self._names.__getitem__, numbers))

    def play(self, raw: RawPlay, is_answer: bool) -> Option:
        on, pick, to, part, undo, rank, named, ((card, action), *others) = raw
        mode = mode_name(self._kinds[card - FIRST_KIND], action)
        return Option(
            "answer" if is_answer else "play",
            self._names[card],
            mode=None if mode == self._names[card] else mode,
            on=on + 1 or None,
            together=self.cards(other for other, _ in others),
            pick=self._names.get(pick),
            to=to if is_answer else None if undo == NOBODY else undo,
            part=part if is_answer else None,
            rank=RANKS[rank - 1] if rank else None,
            named=self._names.get(named),
        )

    def effect(self, raw: tuple[int, int, int, int, int, bool, bool]) -> SeatEffect:
        card, sender, seat, points, cards, stands, late = raw
        return SeatEffect(self._names.get(card), sender + 1, seat + 1, points, cards, stands, late)


class PythonPlayer:
    """What the engine holds of a seat that decides in Python."""

    def __init__(self, policy: Policy, code: Code, scenario: Game) -> None:
        if code.function is None:
            raise InputError(
                f"The policy {show(policy.name)} is Python code, which no file or stored result may run. "
                f"If you trust it, give it yourself: --policy {code.reference}, or in Python the function."
            )
        self.name, self.function, self.names = policy.name, code.function, MoveNames(scenario)
        asked = (*ALWAYS_ASKED, *code.questions)
        self.asked = sum(1 << question for question, name in QUESTIONS.items() if name in asked)

    def choose(self, snapshot: Snapshot, moves: list[Move], suggestion: Move | None) -> int:
        """The place of the function's choice among `moves`; one past them for the suggestion; -1 to pass."""
        names, question = self.names, QUESTIONS[snapshot.question]
        suggested, listed = names[suggestion] if suggestion else None, len(moves)
        if suggestion and suggestion not in moves:
            moves.append(suggestion)
        offered = tuple(map(names.__getitem__, moves))
        options = tuple(dict.fromkeys(offered)) if question == "hand_back" else offered  # a pile has twins
        view = View(
            question, options, suggested, question not in NO_PASSING or not suggested, snapshot, names
        )
        try:
            choice = self.function(view, options)
        except (Exception, SystemExit) as error:
            raise self._failure(f"raised {type(error).__name__}", view, user_traceback(error)) from error
        if choice is suggested:
            return listed if suggested else NOBODY
        if choice is None and view.may_pass:
            return NOBODY
        if not isinstance(choice, Option) or choice not in options:
            legal = "one of `options`, or None to pass" if view.may_pass else "one of `options`"
            raise self._failure(f"returned {choice!r:.200}", view, f"It must return {legal}.")
        return listed if choice == suggested else offered.index(choice)

    def _failure(self, what: str, view: View, detail: str) -> PolicyError:
        failure = PolicyError(f"the policy {show(self.name)} {what}.\n\n{view}\n\n{detail}")
        failure.view = view
        return failure


@contextmanager
def one_thread_at_a_time(policies: Iterable[Policy]) -> Iterator[None]:
    """Lock each function: threads would only fight over the interpreter, and mix its games."""
    with ExitStack() as held:
        for function in sorted({id(policy.code.function) for policy in policies if policy.code}):
            held.enter_context(_lock(function))
        yield


@lru_cache(maxsize=1024)
def _lock(function: int) -> RLock:
    return RLock()
