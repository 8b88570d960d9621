"""Why a move is illegal. `{card}` is the card played, and `{seat}` its player."""

from faceeater.simcore.game.limits import MAX_IN_PLAY
from faceeater.simcore.game.numbered import Numbered


# fmt: off
class Refusal(Numbered):
    LEGAL = ""
    NOT_HELD = "Seat {seat} does not hold every card that this step uses."
    NO_SUCH_MODE = "{card} cannot be played that way at this table."
    GASSED = "Under Nerve Gas, seat {seat} may play only minus cards and Immunity."
    LOBOTOMIZED = "Seat {seat} is lobotomized, and may not attack, defend or take a minus score."
    ROUND_IS_OVER = "The round is over: only an Escape can still be played, before the hands are scored."
    TERMINATED = "Once Terminator stands, its user's opponents may play nothing but an Escape."
    ONLY_AN_ANSWER = "{card} only answers a Power Card that has not yet taken effect, and none is pending."
    NOT_A_COMBINATION = ("These cards do not combine. A combination holds one-off point or card penalties on "
                         "one opponent, with or without Salt; the two Alien cards take no third.")
    NEEDS_TARGET = "{card} needs a seat to be played on."
    NOT_ON_ONESELF = "{card} cannot be aimed at its own player: only Take Cards and Skip the Turn can."
    FLIP_STAYS = "Reverse Polarity changes what a card does, not whom it affects."
    BOUND_BY_FRENZY = "Under the Feeding Frenzy, seat {seat} may attack only its victim."
    IMMUNE = "Immunity has been played, and it bars {card} for the rest of the round."
    OWN_TURN_ONLY = "Seat {seat} may do this only in their own turn."
    ONE_TAKE_A_ROUND = "A player may give themselves cards once a round, even if that try was stopped."
    NOT_DOWN = "Only a player who has set down may lay off or shed cards."
    NO_JOKER_SHOWN = "Only a Joker that is being announced can be stolen, and not one from the future."
    NOBODY_GOING_OUT = "{card} is played only on a player who has just declared out."
    NO_TURN_TO_STEAL = "Only another player's present turn can be stolen."
    NOTHING_TO_ESCAPE = "An Escape saves a hand, once, when another player ends the round."
    NOT_IN_PILE = "Rejuvenator fetches a card from this round's Power pile, and never a Rejuvenator."
    NO_REAPER = "Rejuvenator cures only Grim Reaper, and seat {seat} does not suffer from it."
    LAST_ROUND = "Nothing can be sent to the future in the last round."
    NOT_LAST_ROUND = "Future Shaft acts as Time Warp only in the last round."
    FUTURE_FULL = "A seat keeps at most eight cards in the future."
    NO_SUCH_ATTACK = "Time Warp needs a defence and an earlier attack on its user that moved no cards."
    DEFENCE_NOT_NEW = "Time Warp carries only a defence that was gained after the attack."
    NOT_AN_ANSWER = "{card} is no defence: it cannot answer another card."
    STEP_CLOSED = "That step can no longer be answered: it was stopped, or play has moved past it."
    NOTHING_LEFT = "Nothing is left of that play for {card} to answer."
    OWN_CARD = "Nobody answers their own card, except with Salt in Your Wounds or Reverse Polarity."
    NOT_THE_VICTIM = "Only the victim of an attack may answer it with {card}."
    OWN_SHARE_ONLY = "Each victim of a group attack answers only their own share."
    FATE_IS_FINAL = "After Hand of Fate, only You Must Be Joking or Not a Chance may follow."
    NO_JOKING = ("You Must Be Joking has no effect on Not a Chance, Alien Invasion, Cosmic Chicken, Pug of "
                 "Doom, an Escape or a group attack's minus; nor on its own kind under ymbj_stops_ymbj = "
                 "false.")
    NOT_SPECIAL = ("Under ymbj_scope = special_attacks, You Must Be Joking stops only special attacks and "
                   "combinations.")
    NOT_CANCELLABLE = ("{card} does not stop this. Cancelling works on plain penalties, minus scores, "
                       "discard cards, and reversals and steals of them; Multi-Shaft cancels no penalty.")
    NOT_REVERSIBLE = "{card} cannot move this: some part of it is not a penalty that can be reversed."
    SALTED_STAYS = "A penalty with Salt in Your Wounds may be cancelled, but {card} cannot move it."
    NOT_FLIPPABLE = ("Reverse Polarity flips only one-off points, cards drawn or shed, Pug and Chicken, and "
                     "Time Warp and Future Shaft; never Not a Chance or Alien Invasion.")
    NOT_SALTABLE = "Salt in Your Wounds multiplies only a one-off point penalty, and not Alien Invasion."
    NOT_STEALABLE = ("{card} has nothing to take: it needs a plain minus score or discard card of the kind "
                     "that it names, and not one from the future.")
    NOT_NEGOTIABLE = ("Negotiator answers only an attack on its user alone that nobody has moved or flipped, "
                      "and not Pug of Doom.")
    WRONG_DEFENCE = "{card} is no defence against this card."
    CANNOT_SWITCH = "The attack must go to a third player, and one tied to the moment cannot move at all."
    NOT_A_MELD = ("These cards are no set (one rank), straight (ranks in a row) or run (a straight in one "
                  "colour).")
    MELD_TOO_SHORT = "A meld beyond the call needs at least three cards."
    ONLY_JOKERS = "A meld needs at least one card that is not a Joker."
    RANK_TAKEN = "Each set must be of a new rank, and this one is already on the table."
    OVER_THE_LIMIT = "The call allows seat {seat} no further meld of this kind."
    CALL_NOT_MET = "To set down, a player must lay everything that the call names, all at once."
    BAD_ZOMBIE_MELD = "Zombification allows up to three melds of exactly three cards, none a Power Card."
    DOES_NOT_PLAY = "{card} does not fit that meld, or any on the table."
    NOT_JUNK = "Only a regular card, Joker or FaceEater can be discarded."
    FACEEATER_STAYS = "A FaceEater cannot be discarded before setting down."
    DISCARD_OF_NO_HELP = "The top discard may be taken only if it helps towards a meld; a FaceEater never."
    NOT_DEAD = "Last Chance hands back a discarded card that does not play."
    NOT_KEEPABLE = "A possessor may keep only a regular card or Joker."
    WARP_CARRIES_NO_BARGAIN = ("Time Warp carries no Negotiator: an attack that has landed is not bargained "
                               "over.")
    CARRIED_DEFENCE_IS_SAFE = ("Only the Time Warp can be answered, not the defence that it carries: by You "
                               "Must Be Joking, Not a Chance or Reverse Polarity.")
    SHIELDED = "No attack may be aimed at a seat while it is shielded."
    UNDER_TRUCE = ("Under the truce, a seat may be attacked only once it has finished its truce_turns, and a "
                   "card may end the round only once everyone has.")
    TOO_EARLY = "No card may end the round until every seat has finished its turns_before_out."
    NO_PLAYS_LEFT = ("Seat {seat} has opened as many exchanges as power_cards_per_turn allows before its "
                     "next turn.")
    CONDITION_NOT_MET = "{card} may be played only if its condition holds (only_if), and here it does not."
    TOO_CROWDED = "This round or exchange already holds as many effects as it can."
    TOO_MANY_IN_PLAY = f"{{card}} cannot be placed: {MAX_IN_PLAY} cards lie in play, which is the limit."
    CANNOT_BE_NAMED = "Only a rank, or a Power Card that is not blank, can be named."
    WRONG_SORT = "{card} is not of the kind that the effect moves."
    FORBIDDEN = "Seat {seat} is forbidden this move."
    BEFORE_DRAW_ONLY = "Seat {seat} may play {card} only in their own turn, before the draw."
    UNANSWERABLE = "That card cannot be answered (answered_like = nothing)."
# fmt: on


def rule_for(refusal: int, seat: int | None, card: str | None) -> str:
    """Why `seat`, counted from 1, may not do this."""
    return str(Refusal(refusal).row).format(seat=seat, card=card or "That card")
