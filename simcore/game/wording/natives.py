"""The native verbs in words, as the rulings and the table leave them."""

from collections.abc import Mapping

from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.language.expression import Expression, Fact
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.phrases import THEY, YOU, Speaker, fixed_now

_ON_THEIR_USER = (A.TRUMP_MINUS, A.CHICKEN, A.DISCARD, A.TERMINATE)


def native_text(action: A, numbers: Mapping[str, Expression], game: Ruleset, speaker: Speaker) -> str:
    """One or two whole sentences."""
    others = speaker.about(THEY, "each", "target")
    speaker = speaker.about(YOU, "each", "target") if action in _ON_THEIR_USER else others
    points, cards = speaker.points(numbers.get("points", 0)), speaker.things(numbers.get("cards", 0), "card")
    factor, rulings = speaker.number(numbers.get("factor", 1)), game.rulings
    match action:
        case A.TAKE_CARDS:
            return f"One opponent draws {cards}. Or, once a round on your turn, you do."
        case A.COLLECT:
            return (
                f"One opponent gets everyone else's FaceEaters and, for each, scores {points}. "
                f"If there are none, they score {speaker.points(numbers['points_if_none'])}."
            )
        case A.PUG:
            return f"One opponent loses every other turn this round, and scores {points}."
        case A.LOBOTOMIZE:
            bonuses = (
                "" if rulings["lobotomized_bonuses"] else " They earn no bonus for setting down or going out."
            )
            barred = "they cannot attack, defend or score a minus"
            return f"One opponent is afflicted for the round: {barred}.{bonuses}"
        case A.GAS:
            whose = (
                "of their own turns" if rulings["nerve_gas_turns"] == "own" else "turns, whoever plays them"
            )
            turns = f"the next {game.players} {whose}"
            return f"One opponent is afflicted, and cannot take a turn, attack or defend for {turns}."
        case A.CHICKEN:
            draw = cards + fixed_now(numbers["cards"])
            return f"You score {points}. Until you are down, your draw each turn is {draw}."
        case A.TRUMP_MINUS:
            return f"You score {points}, which nobody can steal, flip or cancel."
        case A.DISCARD:
            return f"On your turn, once you are down, shed up to {cards} besides your discard."
        case A.TERMINATE:
            penalty = others.points(numbers.get("penalty", Fact("pool")))
            points += ", counted before you go out" if fixed_now(numbers["points"]) else ""
            bonus = f" If nobody is down, you also score {points}." * (numbers["points"] != 0)
            return f"You go out at once. In place of their own hand, every opponent scores {penalty}.{bonus}"
        case A.REJUVENATE:
            at_once = ", and play it at once" * (rulings["rejuvenator"] == "play_now")
            return f"Take back a Power Card spent this round{at_once}."
        case A.FUTURE_SHAFT:
            return "Before the last round, set aside a card from your hand to use in a later round."
        case A.CANCEL:
            salt = "with its penalty" if rulings["cancel_on_salt"] == "whole" else "but not its penalty"
            return f"Stop a plain penalty, a minus score, an extra discard or a reversal; or Salt, {salt}."
        case A.JOKING:
            return _joking(game)
        case A.NEGOTIATE:
            outcome = "lands" if rulings["negotiator_refused"] == "attack_lands" else "still misses"
            return (
                "Your attacker backs off, picks someone else, or insists. "
                f"If they insist, the attack {outcome} and they score {points}."
            )
        case A.REVERSE_DOUBLE:
            return f"Send a regular penalty on you to a player of your choice, multiplied by {factor}."
        case A.SALT:
            return f"Multiply an opponent's point penalty by {factor}."
    return _FIXED[action]


def _joking(game: Ruleset) -> str:
    rulings = game.rulings
    cards = (
        "almost any Power Card"
        if rulings["ymbj_scope"] == "any"
        else "almost any attack but a lone regular penalty"
    )
    shared = "a group attack" + " or Terminator" * (rulings["terminator_ymbj"] == "shields_self")
    twin = "" if rulings["ymbj_stops_ymbj"] else " It cannot stop another You Must Be Joking."
    return f"Stop {cards}; of {shared}, only your own share.{twin}"


_FIXED = {
    A.POSSESS: "Look at an opponent's hand, and play, keep or discard one card of it.",
    A.FRENZY: "Choose a victim. For the rest of the round, your other opponents may attack nobody else.",
    A.SKIP: "Any player loses a turn. Or stop Steal the Turn.",
    A.STEAL_TURN: "End an opponent's turn and take one yourself. Or stop Skip the Turn or Steal the Turn.",
    A.STEAL_JOKER: "Take a Joker as it is announced.",
    A.LAST_CHANCE: "A player going out loses their Power Cards, and gets a discard that they cannot lay.",
    A.VOID: "The game ends with no winner.",
    A.ZOMBIFY: "On your turn, lay any cards as up to three named melds of three, whatever the call.",
    A.MUTATE: "On your turn, one card that you lay counts as a rank higher or lower.",
    A.TIME_WARP: "Answer an earlier attack on you with a defence that you have gained since.",
    A.ESCAPE: "When someone else ends the round, your hand counts nothing.",
    A.IMMUNITY: "End your Afflictions, and take no new ones this round.",
    A.CURE_DEATH: "Cure yourself of the Grim Reaper.",
    A.CANCEL_GAIN: "Stop a minus score or an extra discard.",
    A.TRUMP: "Stop any Power Card or combination.",
    A.REVERSE: "Send a regular penalty on you back to its sender.",
    A.FATE: (
        "Move a regular penalty, an Alien Abduction or Collect All FaceEaters "
        "from you to a player of your choice."
    ),
    A.FLIP: (
        "Turn plus into minus, draw into discard, Pug into Chicken or Time Warp into Future Shaft, "
        "or the other way."
    ),
    A.STEAL_MINUS: "Take a minus score as it is claimed.",
    A.STEAL_DISCARD: "Take an extra-discard card as it is played.",
}
