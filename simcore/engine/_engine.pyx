"""The FaceEater engine: one extension, built from one small file per job.

docs/rules.md says which game this is, and docs/architecture.md how the parts fit.
"""

from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

from faceeater.simcore.engine.declarations import VERB_CODES, declared
from faceeater.simcore.game.actions import DEFENCES, SPECIAL, Action
from faceeater.simcore.game.language.verbs import FORMS

# Written by declarations.py: actions, traits, verbs, the language's words, limits, refusals, rulings and settings.
include "declared.pxi"
if DECLARED != declared():
    raise ImportError("The engine was built from other sources than these. Build it again, with `make install`.")

include "random.pxi"

include "state/vocabulary.pxi"
include "state/bits.pxi"
include "state/designs.pxi"
include "state/setup.pxi"
include "state/record.pxi"
include "state/ledger.pxi"
include "state/game.pxi"
include "state/audit.pxi"

include "worth/lifts.pxi"
include "worth/sums.pxi"

include "rules/decisions.pxi"
include "rules/hand.pxi"
include "rules/piles.pxi"
include "rules/pairing.pxi"
include "rules/round.pxi"
include "rules/flow.pxi"
include "rules/rummy/melds.pxi"
include "rules/rummy/opening.pxi"
include "rules/rummy/laying.pxi"
include "rules/rummy/turn.pxi"
include "rules/powers/traits.pxi"
include "rules/powers/pending.pxi"
include "rules/powers/changes.pxi"
include "rules/powers/plays.pxi"
include "rules/powers/answers.pxi"
include "rules/powers/options.pxi"
include "rules/powers/exchange.pxi"
include "rules/powers/stops.pxi"
include "rules/powers/effects.pxi"
include "rules/powers/lasting.pxi"
include "rules/powers/time_warp.pxi"
include "rules/powers/landing.pxi"
include "rules/language/formulas.pxi"
include "rules/language/composing.pxi"
include "rules/language/conditions.pxi"
include "rules/language/verbs.pxi"
include "rules/language/picking.pxi"
include "rules/language/riders.pxi"
include "rules/language/late.pxi"
include "rules/language/dice.pxi"
include "rules/language/naming.pxi"
include "rules/language/in_play.pxi"
include "rules/language/moments.pxi"
include "rules/language/triggers.pxi"
include "rules/language/deck_order.pxi"
include "rules/language/choices.pxi"

include "players/door.pxi"
include "players/attention.pxi"
include "players/random.pxi"
include "players/script.pxi"
include "players/python.pxi"
include "players/peeking.pxi"
include "players/guessing.pxi"
include "players/foreseeing.pxi"
include "players/appraising.pxi"
include "players/naming.pxi"
include "players/outlook.pxi"
include "players/weighing.pxi"
include "players/next_draws.pxi"
include "players/planned/decider.pxi"
include "players/planned/rummy.pxi"
include "players/planned/judgement.pxi"
include "players/planned/prices.pxi"
include "players/planned/answering.pxi"
include "players/planned/playing.pxi"
include "players/planned/cards.pxi"
include "players/planned/designed.pxi"
include "players/planned/picks.pxi"
include "players/search/imagine.pxi"
include "players/search/trials.pxi"
include "players/learned/layout.pxi"
include "players/learned/features.pxi"
include "players/learned/choosing.pxi"
include "players/learned/openings.pxi"
include "players/learned/critic.pxi"
include "players/learned/gradient.pxi"
include "players/learned/practice.pxi"

include "every_verb.pxi"  # written likewise: each file of verbs/

include "bridge/compile.pxi"
include "bridge/designs.pxi"
include "bridge/policies.pxi"
include "bridge/workspace.pxi"
include "bridge/columns.pxi"
include "bridge/batch.pxi"
include "bridge/arbiter.pxi"
include "bridge/training.pxi"

cdef extern from *:
    const char* FACEEATER_SOURCES_HASH  # from setup.py

SOURCES_HASH = FACEEATER_SOURCES_HASH.decode()
