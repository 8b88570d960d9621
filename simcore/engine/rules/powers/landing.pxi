# Where each printed action lands. `unfinished_actions` names any that is missing here.

ctypedef void (*Landing)(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil

cdef Landing LANDINGS[DO_NOTHING + 1]


cdef void lands_by(Landing landing, tuple actions):
    for action in actions:
        LANDINGS[<int>action] = landing


lands_by(abduct, (ABDUCT,))
lands_by(afflict, (AFFLICT, REAP, ADDICT))
lands_by(chicken, (CHICKEN,))
lands_by(collect_faceeaters, (COLLECT,))
lands_by(cure_death, (CURE_DEATH,))
lands_by(declare_frenzy, (FRENZY,))
lands_by(gas, (GAS,))
lands_by(invade, (INVADE,))
lands_by(land_escape, (ESCAPE,))
lands_by(land_immunity, (IMMUNITY,))
lands_by(land_penalty, (TAKE_POINTS, ANNIHILATE, PROBE, GROUP_POINTS, MINUS, TRUMP_MINUS))
lands_by(last_chance, (LAST_CHANCE,))
lands_by(lobotomize, (LOBOTOMIZE,))
lands_by(lose_turns, (SKIP,))
lands_by(mutate, (MUTATE,))
lands_by(possess, (POSSESS,))
lands_by(pug, (PUG,))
lands_by(rejuvenate, (REJUVENATE,))
lands_by(send_to_future, (FUTURE_SHAFT,))
lands_by(shed, (DISCARD,))
lands_by(snatch_body, (SWAP_HANDS,))
lands_by(snatch_soul, (SWAP_SCORES,))
lands_by(steal_discard, (STEAL_DISCARD,))
lands_by(steal_joker, (STEAL_JOKER,))
lands_by(steal_turn, (STEAL_TURN,))
lands_by(take_cards, (TAKE_CARDS,))
lands_by(terminate, (TERMINATE,))
lands_by(void_game, (VOID,))
lands_by(warp_time, (TIME_WARP,))
lands_by(zombify, (ZOMBIFY,))


cdef inline void land(Game* game, const SeatEffect* effect) noexcept nogil:
    LANDINGS[effect.action](game, effect, remember_hit(&game.table, effect))
