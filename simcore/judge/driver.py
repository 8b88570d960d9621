"""Runs a situation through the engine's rules.

A situation leaves the passing of time unsaid. This file supplies it: an exchange resolves, a meld is laid,
a turn begins or a round is scored as soon as the next step is not one that reacts to it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from faceeater.simcore.engine._engine import Ending, Phase, Place, Reply
from faceeater.simcore.engine.names import FIRST_COMPOSED, NO_CARD, NOBODY
from faceeater.simcore.engine.refusals import Refusal, rule_for
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import RANKS
from faceeater.simcore.game.language.words import Move
from faceeater.simcore.judge import plays as cards
from faceeater.simcore.judge.choices import Choices
from faceeater.simcore.judge.forks import Forks, Pass, Path, furthest
from faceeater.simcore.judge.melds import announce, preset_meld
from faceeater.simcore.judge.situation import Situation, Step, Verdict
from faceeater.simcore.judge.table import IllegalStepError, JudgedTable, forbid, index_of, require
from faceeater.simcore.measures.games import ENDINGS
from faceeater.simcore.reading.words import located

A = Action


def run_situation(situation: Situation) -> Verdict:
    """The outcome of the steps; or the first illegal one, with the outcome of those before it."""
    # Steps are told apart by identity, and a caller may have repeated one.
    situation = replace(situation, steps=tuple(replace(step) for step in situation.steps))
    return _judge_from(situation, ())


def _judge_from(situation: Situation, start: Path) -> Verdict:
    (verdict, _, forks), sure = furthest(partial(_attempt, situation), start)
    if verdict.step is None:
        return verdict
    earlier = replace(situation, steps=situation.steps[: verdict.step - 1])
    if not sure:
        advice = 'Not every placing of the earlier cards was tried: fix some with "onto" or "Joker as 7r".'
        verdict = replace(verdict, reason=f"{verdict.reason} {advice}")
    before = _judge_from(earlier, forks.path)
    if not before.legal:
        return before
    # The story stops where the step was tried. Left to themselves, the earlier ones might end the round.
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(before.events, verdict.events, strict=False))
    events = [event for event, _ in shared]
    return replace(before, legal=False, step=verdict.step, reason=verdict.reason, events=events)


def _attempt(situation: Situation, forks: Forks) -> Pass:
    judge = _Judge(_set_up(situation, forks))
    try:
        judge.run()
    except IllegalStepError as illegal:
        numbers = (number for number, step in enumerate(situation.steps, 1) if step is illegal.step)
        number = next(numbers, judge.played_last)
        verdict = replace(
            _verdict(judge.table), legal=False, step=number, reason=_reason(judge.table, illegal)
        )
        return Pass(verdict, illegal.shortfall or int(judge.asked_what_plays), forks)
    return Pass(_verdict(judge.table), 0, forks)


def _reason(table: JudgedTable, illegal: IllegalStepError) -> str:
    """A ban is told with those that the seat is under."""
    seat, reason = illegal.step.seat, str(illegal)
    if reason == rule_for(Refusal.FORBIDDEN, seat, None):
        for move, allow, card in table.arbiter.bans(index_of(seat)):
            beyond = f" beyond {allow} a turn" if allow else ""
            reason += (
                f" Under {table.names.get(card, 'a house rule')}, they may not {Move(move).row}{beyond}."
            )
    return reason


def _set_up(situation: Situation, forks: Forks) -> JudgedTable:
    table = JudgedTable(situation, forks)
    arbiter = table.arbiter
    kept = [table.encode(names) for names in situation.future]
    seed = situation.scenario.seed or 0
    arbiter.start(seed, situation.round, situation.turn - 1, situation.scores, kept, situation.at_deal)
    for seat, melds in enumerate(situation.melds):
        for meld in melds:
            for card in table.encode(meld.cards):
                arbiter.put(card, Place.HAND, seat)
            preset_meld(table, seat, meld)
    for seat, hand in enumerate(situation.hands):
        for card in table.encode(hand):
            arbiter.put(card, Place.HAND, seat)
    for seat, placed in enumerate(situation.placed):
        for card in table.encode(placed):
            arbiter.put(card, Place.IN_PLAY, seat)
    piles = {
        Place.DISCARDS: situation.discards,
        Place.POWER_PILE: situation.power_pile,
        Place.DECK: situation.deck,
    }
    for place, pile in piles.items():
        for card in table.encode(reversed(pile)):
            arbiter.put(card, place)
    if situation.deck_size is not None:
        arbiter.cut_deck(situation.deck_size)
    for seat, progress in enumerate(zip(situation.turns, situation.round_scores, strict=True)):
        arbiter.set_progress(seat, *progress)
    if situation.at_deal:
        arbiter.begin_round()
    return table


def _verdict(table: JudgedTable) -> Verdict:
    state, told = table.arbiter.state(), table.arbiter.events()
    placed = [] if state["phase"] == Phase.SCORED_OUT else state["placed"]  # the round's end clears them
    table.forks.effort += 500 + 5 * len(told)
    return Verdict(
        legal=True,
        step=None,
        reason=None,
        scores=state["totals"],
        hand_sizes=[len(hand) for hand in state["hands"]],
        turn=state["turn"] + 1,
        ending=None if state["ending"] == Ending.UNFINISHED else ENDINGS[state["ending"]],
        hands=[[table.names[card] for card in hand] for hand in state["hands"]],
        down=[bool(down) for down in state["down"]],
        placed=[
            [table.names[card] for seat, card in placed if seat == holder]
            for holder in range(table.scenario.players)
        ],
        events=table.decoder.read(told),
    )


class _Judge:
    """Takes the steps in order. Each verb has a method of its name."""

    def __init__(self, table: JudgedTable) -> None:
        self.table = table
        self.arbiter = self.table.arbiter
        self.choices = Choices(self.table)
        self.number = 0  # of the step in hand
        self.played_last = 0  # the step that opened the latest exchange
        self.rolled_last = 0  # the latest step with rolls
        self.exchange: dict[int, int] = {}  # the open exchange's steps, by their number in the situation
        self.clocks: dict[int, int] = {}  # the exchange that each step belonged to
        self.waiting_meld: Step | None = None  # until the card played with it has resolved
        self.asked_what_plays = False  # Last Chance has, so all after it may turn on how the melds lie

    def run(self) -> None:
        for step in self.table.situation.steps:
            self.number += 1
            with located(f"step {self.number}"):
                getattr(self, step.verb)(step)
        with located(f"step {self.number}"):
            self.move_on(None)
        self.close_until(Phase.SCORED_OUT)
        self.check_rolls()

    def foretell(self, step: Step, place: int) -> None:
        """What a step names and rolls, once all before it is through. `place` is its own in the exchange."""
        self.check_rolls()
        self.rolled_last = self.number if step.rolls else self.rolled_last
        rank = RANKS.index(step.rank) + 1 if step.rank else 0
        named = self.table.codes[step.named] if step.named else NO_CARD
        agreeing = NOBODY if step.agree is None else sum(1 << index_of(seat) for seat in set(step.agree))
        self.arbiter.foretell(rank, named, step.rolls, agreeing, place)

    def check_rolls(self) -> None:
        if self.rolled_last and (sides := self.table["too_high"]):
            raise InputError(f"The rolls of step {self.rolled_last} do not fit a die that has {sides} sides.")

    # The passing of time

    def resolve(self, following: Step | None) -> None:
        """Close the exchange, and any that it brings about."""
        while self.table["steps"]:
            while self.table["awaiting_reply"]:
                self.arbiter.reply(Reply.WITHDRAW)
            junk = self.table["junk"][self.table["turn"]]
            sheds = any(cards.picks_with(effect["action"]) for effect in self.table["pending"])
            self.choices.resolve()
            self.exchange = {}
            if sheds and junk:
                self.declare_if_empty()
            if implied := self.choices.follow_up(following):
                self.open_implied(*implied)
        meld, self.waiting_meld = self.waiting_meld, None
        if meld and (self.table["mutations"] or self.table["zombifying"]):
            self.announce(meld)

    def open_implied(self, step: Step, actions: Sequence[int]) -> None:
        """The play of a borrowed or fetched card. One that is owed, but has no use, goes back to its pile."""
        try:
            self.open(step, actions)
        except IllegalStepError:
            if self.table["follower"] == NOBODY or step.on is not None:
                raise
        self.arbiter.close_follow_up(return_owed=not self.table["steps"])

    def lay(self) -> None:
        if cards.is_announced(self.table):
            self.arbiter.finish_laying()
            self.declare_if_empty()

    def declare_if_empty(self) -> bool:
        """A player who is down and has nothing left to discard is going out."""
        empty = self.table.phase != Phase.GOING_OUT and not self.table["junk"][self.table["turn"]]
        return empty and self.arbiter.declare_out()

    def move_on(self, following: Step | None) -> None:
        """Let all that is pending happen, short of the round's end."""
        self.resolve(following)
        self.lay()
        if Phase.TURN_OVER <= self.table.phase <= Phase.TURN_START:
            self.arbiter.next_turn()

    def reach_a_draw(self) -> None:
        """A rule may end a turn as it starts, and then the next one begins."""
        while Phase.TURN_OVER <= self.table.phase <= Phase.TURN_START:
            self.arbiter.next_turn()

    def close_until(self, phase: Phase) -> None:
        while Phase.GOING_OUT <= self.table.phase < phase:
            self.arbiter.close_window()

    def enter_turn(self, step: Step) -> None:
        """Get ready for a move of the seat in turn."""
        self.move_on(step)
        if self.table.phase == Phase.DEALT:
            self.arbiter.next_turn()
        if step.seat is not None:
            self.reach_a_draw()
        if self.table.phase > Phase.GOING_OUT:
            forbid(step, Refusal.ROUND_IS_OVER)
        self.foretell(step, NOBODY)

    # Power Cards

    def play(self, step: Step) -> None:
        step = self.choices.lead_first(step)
        self.resolve(step)
        self.played_last = self.number
        actions = self.actions(step)
        moments = {action: self.table.moment(step.card, action) for action in actions}
        reacts = step.verb == "answer"
        if not (reacts or A.STEAL_JOKER in moments.values()):
            self.lay()
        early = [self.table.modes(step.card)[action].before_draw for action in actions]
        if early and all(early) and not step.when and self.table.phase <= Phase.TURN_START:
            self.arbiter.next_turn(draws=False)
        else:
            self.pass_time(step, counters=reacts and bool({A.SKIP, A.STEAL_TURN} & {*moments.values()}))
        in_turn = index_of(step.seat) == self.table["turn"]
        if self.table.phase >= Phase.GOING_OUT and not in_turn:
            actions.sort(key=lambda action: (moments[action] != A.LAST_CHANCE, moments[action] != A.ESCAPE))
        if self.table.phase >= Phase.ESCAPING:
            actions.sort(key=lambda action: moments[action] != A.ESCAPE)
        if actions and moments[actions[0]] == A.ESCAPE and not in_turn:
            self.close_until(Phase.ESCAPING)
        snatches_late = self.table.scenario.rulings["soul_snatcher"] == "after_scoring"
        if snatches_late and {*moments.values()} == {A.SWAP_SCORES}:
            self.close_until(Phase.GOING_OUT if reacts or step.when else Phase.AFTER_SCORING)
        self.choices.borrow(step)
        self.foretell(step, 0)
        self.open(step, actions)
        self.exchange = {self.number: 0}
        self.clocks[self.number] = self.table["clock"]

    def pass_time(self, step: Step, counters: bool) -> None:
        """Up to the moment at which a card is played: after the draw, unless the step says otherwise."""
        phase = self.table.phase
        if step.when == "between_turns" or (counters and phase == Phase.TURN_OVER):
            if phase > Phase.TURN_OVER:
                raise IllegalStepError(step, "This moment is not between two turns.")
        elif step.when == "before_draw":
            self.arbiter.next_turn(draws=False)
            if self.table.phase != Phase.TURN_START:
                raise IllegalStepError(step, "At this moment nobody is about to draw.")
        elif phase <= Phase.TURN_START and (phase != Phase.DEALT or step.when == "after_draw"):
            self.arbiter.next_turn()
            self.reach_a_draw()

    def actions(self, step: Step) -> list[int]:
        """The modes in which the step's card may open an exchange."""
        table = self.table
        if not table.actions(step.card):
            blank = step.card in table.kinds and table.kinds[step.card].blank
            if not blank and table.is_power(str(step.card)):
                raise IllegalStepError(step, f"{step.card} has no effects, so it cannot be played.")
            raise IllegalStepError(step, f"{step.card} is {'blank' if blank else 'no Power Card'}.")
        actions = table.actions(step.card, step.mode)
        if not actions and (
            cards.named_card(table, step) or any(table.actions(c, step.mode) for c in step.together)
        ):
            actions = table.actions(step.card)
        if step.verb == "answer" and step.mode != "points":  # Not a Chance was meant to stop something
            actions = [action for action in actions if action != A.TRUMP_MINUS]
        if not step.together and not cards.named_card(table, step):
            actions.sort(key=lambda action: action != A.CURE_DEATH)
        return actions

    def open(self, step: Step, actions: Sequence[int]) -> None:
        clock = None if step.to is None else self.clocks.get(step.to, NOBODY)
        action = cards.open_exchange(self.table, step, actions, clock)
        self.asked_what_plays |= action == A.LAST_CHANCE
        self.choices.note(step, action)

    def answer(self, step: Step) -> None:
        table = self.table
        addressed = step.to or self.number - 1
        if addressed not in self.exchange:
            if step.to in self.clocks and not self.choices.warps(step):
                forbid(step, Refusal.STEP_CLOSED)
            return self.play(step)
        if not table.actions(step.card):
            return self.play(step)  # which says why it cannot be played at all
        to = self.exchange[addressed]
        effect = cards.own_share(table, step)
        if step.to is None and step.on is None and effect not in (None, table["step_parts"][to]):
            to = 0
        self.foretell(step, table["steps"])
        try:
            cards.answer(table, step, to)
        except IllegalStepError:
            if self.waiting_meld is None and not self.escapes(step):
                raise
            return self.play(step)
        self.choices.note_answer(step)
        self.exchange[self.number] = table["steps"] - 1
        self.clocks[self.number] = table["clock"]

    def escapes(self, step: Step) -> bool:
        """Whether the step saves a hand from a round that is ending, rather than answering a card."""
        actions = [effect["action"] for effect in self.table["pending"]]
        terminating = any(action == A.TERMINATE or action >= FIRST_COMPOSED for action in actions)
        ending = terminating or self.table.phase >= Phase.GOING_OUT
        return ending and A.ESCAPE in self.table.actions(step.card, step.mode)

    def negotiate(self, step: Step) -> None:
        if not self.table["awaiting_reply"] or step.seat != self.choices.player:
            raise IllegalStepError(step, "Only an attacker who faces a Negotiator can reply to one.")
        refusal = self.arbiter.reply(Reply[str(step.choice).upper()], index_of(step.on))
        if refusal:
            forbid(step, refusal, "this attack")
        self.exchange[self.number] = 0

    def take(self, step: Step) -> None:
        self.resolve(step)
        self.choices.keep(step)

    # The moves of a turn

    def meld(self, step: Step) -> None:
        self.enter_turn(step)
        for name in step.together:
            actions = [action for action in self.table.actions(name) if action in (A.MUTATE, A.ZOMBIFY)]
            if not actions:
                raise IllegalStepError(step, "Only Mutation and Zombification are played with a meld.")
            self.resolve(None)
            self.played_last = self.number
            self.open(Step("play", step.seat, name), actions)
            self.exchange = {self.number: 0}
        if step.together:
            self.waiting_meld = step
        else:
            self.announce(step)

    lay_off = meld

    def announce(self, step: Step) -> None:
        announce(self.table, step)
        if not cards.is_announced(self.table):
            self.declare_if_empty()

    def discard(self, step: Step) -> None:
        self.resolve(step)
        if not self.choices.throw_away(step):
            self.enter_turn(step)
            require(step, self.arbiter.discard(index_of(step.seat), self.table.codes[str(step.card)]))

    def end_turn(self, step: Step) -> None:
        self.enter_turn(step)
        if step.seat is not None and index_of(step.seat) != self.table["turn"]:
            forbid(step, Refusal.OWN_TURN_ONLY)
        if self.table.phase != Phase.GOING_OUT and not self.declare_if_empty():
            self.arbiter.end_turn()

    def draw(self, step: Step) -> None:
        self.resolve(step)
        self.foretell(step, NOBODY)
        while self.table.phase < Phase.TURN_START:  # a rule may end a turn as it starts
            self.arbiter.next_turn(draws=False)
        if self.table.phase != Phase.TURN_START or index_of(step.seat) != self.table["turn"]:
            raise IllegalStepError(step, "Only the seat whose turn is beginning may take the top discard.")
        refusal = self.arbiter.next_turn(takes_discard=True)
        if refusal:  # what it could be laid on turns on how the melds lie
            raise IllegalStepError(step, rule_for(refusal, step.seat, None), shortfall=1)

    def recall(self, step: Step) -> None:
        self.enter_turn(step)
        require(step, self.arbiter.recall(index_of(step.seat), self.table.codes[str(step.card)]))

    def shafting(self, step: Step) -> None:
        self.resolve(step)
        if not self.arbiter.shaft(index_of(step.seat)):
            raise IllegalStepError(
                step,
                "A shafting is declared at the deal (at_deal = true), before any card is played, by a player "
                "who holds only Power Cards, and never under turns_before_out.",
            )
