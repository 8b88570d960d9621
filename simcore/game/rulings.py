"""The doubtful rules that a scenario may switch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    """One switch under `[rulings]`. The first value is the default."""

    key: str
    values: tuple[str | bool, ...]
    question: str

    @property
    def default(self) -> str | bool:
        return self.values[0]


# fmt: off
RULINGS = (
    Ruling("distinct_sets", ("table", "player", "off"),
           "Among whose sets must a new set's rank be unused?"),
    Ruling("unnamed_melds", ("barred", "unlimited"),
           "May players lay kinds of meld that the call does not name?"),
    Ruling("small_table_limits", ("lifted", "kept"), "Do a call's limits hold at two or three players?"),
    Ruling("ace", ("high_or_low", "low", "high"), "Where does the ace stand in a straight or run?"),
    Ruling("empty_deck", ("reshuffle", "reshuffle_with_power", "end_round"),
           "What happens when the deck runs out?"),
    Ruling("discard_pickup", ("helps", "melds_at_once"), "When may a player take the top discard?"),
    Ruling("shafting_jokers", ("spoil", "allowed"), "Does a Joker in the hand prevent a shafting?"),
    Ruling("priority", ("clockwise", "random"), "Who acts first when several players want to?"),
    Ruling("lost_turns_tick", (True, False), "Do Afflictions charge for a lost turn?"),
    Ruling("ymbj_scope", ("any", "special_attacks"), "Which cards does You Must Be Joking stop?"),
    Ruling("ymbj_stops_ymbj", (True, False), "Does You Must Be Joking stop another?"),
    Ruling("cancel_on_salt", ("whole", "salt_only"),
           "Does Cancel stop a salted penalty, or only the Salt?"),
    Ruling("nerve_gas_turns", ("own", "table"), "Whose turns count down Nerve Gas?"),
    Ruling("negotiator_refused", ("attack_lands", "attack_stops"),
           "Does the attack land when the attacker defies a Negotiator?"),
    Ruling("soul_snatcher", ("until_out", "own_turn", "after_scoring"),
           "When may Soul-Snatcher be played?"),
    Ruling("extinction", ("voids", "points_only"), "May Extinction void the game?"),
    Ruling("terminator_timing", ("any", "own_turn"), "When may Terminator be played?"),
    Ruling("terminator_ymbj", ("stops_all", "shields_self"),
           "Does You Must Be Joking stop Terminator for everyone?"),
    Ruling("lobotomized_bonuses", (True, False),
           "Does a lobotomized player earn the set-down and going-out bonuses?"),
    Ruling("rejuvenator", ("to_hand", "play_now"), "Must a rejuvenated card be played at once?"),
)
# fmt: on
