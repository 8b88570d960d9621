"""The doubtful rules that a scenario may switch."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    """One switch under `[rulings]`, with what each value means. The first is the default."""

    key: str
    question: str
    meanings: Mapping[str | bool, str]

    @property
    def values(self) -> tuple[str | bool, ...]:
        return tuple(self.meanings)

    @property
    def default(self) -> str | bool:
        return self.values[0]


# fmt: off
RULINGS = (
    Ruling("distinct_sets", "Among whose sets must a new set's rank be unused?", {
        "table": "A rank makes only one set on the whole table.",
        "player": "A rank makes one set for each player.",
        "off": "A rank makes any number of sets."}),
    Ruling("unnamed_melds", "May players lay kinds of meld that the call does not name?", {
        "barred": "Only the melds that the call needs or allows may be laid.",
        "unlimited": "Any kind of meld for which the call states no limit may be laid."}),
    Ruling("small_table_limits", "Do a call's limits hold at two or three players?", {
        "lifted": "Two or three players have no limits on their melds.",
        "kept": "The call's limits hold at every table."}),
    Ruling("ace", "Where does the ace stand in a straight or run?", {
        "high_or_low": "The ace stands at either end of a sequence, never in the middle.",
        "low": "The ace stands only below the 2.",
        "high": "The ace stands only above the king."}),
    Ruling("empty_deck", "What happens when the deck runs out?", {
        "reshuffle": "The discards under the top one become the deck.",
        "reshuffle_with_power": "The discards and the spent Power Cards become the deck.",
        "end_round": "The round stalls."}),
    Ruling("discard_pickup", "When may a player take the top discard?", {
        "helps": "The top discard may be taken toward a meld.",
        "melds_at_once": "The top discard may be taken only if it can be laid that turn."}),
    Ruling("shafting_jokers", "Does a Joker in the hand prevent a shafting?", {
        "spoil": "A Joker in the hand prevents a shafting.",
        "allowed": "A shafting may hold Jokers."}),
    Ruling("priority", "Who acts first when several players want to?", {
        "clockwise": "Seats get their chance in clockwise order.",
        "random": "Seats get their chance in a random order."}),
    Ruling("lost_turns_tick", "Do Afflictions charge for a lost turn?", {
        True: "Afflictions charge for a lost turn too.",
        False: "Afflictions charge only for a played turn."}),
    Ruling("ymbj_scope", "Which cards does You Must Be Joking stop?", {
        "any": "You Must Be Joking stops nearly every card.",
        "special_attacks": "You Must Be Joking stops neither a lone regular penalty nor a harmless card."}),
    Ruling("ymbj_stops_ymbj", "Does You Must Be Joking stop another?", {
        True: "One You Must Be Joking stops another.",
        False: "Only Not a Chance stops You Must Be Joking."}),
    Ruling("cancel_on_salt", "Does Cancel stop a salted penalty, or only the Salt?", {
        "whole": "Cancel stops the penalty with the Salt.",
        "salt_only": "Cancel stops the Salt, and the unsalted penalty lands."}),
    Ruling("nerve_gas_turns", "Whose turns count down Nerve Gas?", {
        "own": "Nerve Gas lasts for the victim's own turns.",
        "table": "Anyone's turn counts Nerve Gas down."}),
    Ruling("negotiator_refused", "Does the attack land when the attacker defies a Negotiator?", {
        "attack_lands": "An attacker who insists pays, and hits.",
        "attack_stops": "An attacker who insists pays, and misses."}),
    Ruling("soul_snatcher", "When may Soul-Snatcher be played?", {
        "until_out": "Soul-Snatcher is playable until the round's last window.",
        "own_turn": "Soul-Snatcher is playable only in its holder's turn.",
        "after_scoring": "Soul-Snatcher is playable even once the hands are scored."}),
    Ruling("extinction", "May Extinction void the game?", {
        "voids": "Extinction may void the game.",
        "points_only": "Extinction is only a minus card."}),
    Ruling("terminator_timing", "When may Terminator be played?", {
        "any": "Terminator is playable in any window.",
        "own_turn": "Terminator is playable only in its holder's turn."}),
    Ruling("terminator_ymbj", "Does You Must Be Joking stop Terminator for everyone?", {
        "stops_all": "You Must Be Joking stops Terminator for everyone.",
        "shields_self": "You Must Be Joking spares only its user from Terminator."}),
    Ruling("lobotomized_bonuses", "Does a lobotomized player earn the set-down and going-out bonuses?", {
        True: "A lobotomized player keeps the first-down and going-out bonuses.",
        False: "A lobotomized player gets neither bonus."}),
    Ruling("rejuvenator", "Must a rejuvenated card be played at once?", {
        "to_hand": "The card that Rejuvenator fetches may be kept.",
        "play_now": "The card that Rejuvenator fetches must be played at once."}),
)
# fmt: on
