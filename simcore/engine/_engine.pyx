"""The FaceEater engine: one extension, built from one small file per job.

docs/rules.md says which game this is, and docs/architecture.md how the parts fit.
"""

from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcmp, memcpy, memmove, memset

include "random.pxi"

include "state/vocabulary.pxi"
include "state/bits.pxi"
include "state/setup.pxi"
include "state/record.pxi"
include "state/game.pxi"
include "state/audit.pxi"

include "rules/traits.pxi"
include "rules/hand.pxi"
include "rules/piles.pxi"
include "rules/melds.pxi"
include "rules/shares.pxi"
include "rules/plays.pxi"
include "rules/answers.pxi"
include "rules/exchange.pxi"
include "rules/effects.pxi"
include "rules/lasting.pxi"
include "rules/turn.pxi"
include "rules/round.pxi"
include "rules/flow.pxi"

include "players/opening.pxi"
include "players/laying.pxi"
include "players/rummy.pxi"
include "players/judgement.pxi"
include "players/options.pxi"
include "players/answering.pxi"
include "players/playing.pxi"
include "players/cards.pxi"
include "players/picks.pxi"
include "players/imagine.pxi"
include "players/search.pxi"
include "players/peeking.pxi"
include "players/decide.pxi"

include "bridge/compile.pxi"
include "bridge/room.pxi"
include "bridge/batch.pxi"
include "bridge/arbiter.pxi"
