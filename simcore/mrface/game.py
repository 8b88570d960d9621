"""What a game of Mr. Face is: the rules that may vary, and the model of the people who play."""

from dataclasses import dataclass

MIN_PLAYERS = 3
MAX_PLAYERS = 6
OUTCOMES = ("outright", "tie_break", "draw")
TIE_BREAKS = ("maker", "right_guesses", "decoys_picked", "sudden_death")


@dataclass(frozen=True)
class Rules:
    """The defaults are the printed rules."""

    laps: int = 1  # faces per player
    decoy_points: int = 0  # for each arrow on your decoy
    tie_breaks: tuple[str, ...] = ("maker",)  # tried in order, each among those still tied
    sudden_death_faces: int = 1  # at most

    def describe(self) -> str:
        """The rules as one would say them at the table."""
        faces = self.sudden_death_faces
        wording = {
            "maker": "the best maker",
            "right_guesses": "the most right guesses",
            "decoys_picked": "the most decoys picked",
            "sudden_death": "a sudden-death face" if faces == 1 else f"up to {faces} sudden-death faces",
        }
        parts = []
        if self.laps > 1:
            parts.append(f"{self.laps} faces each")
        if self.decoy_points:
            plural = "" if self.decoy_points == 1 else "s"
            parts.append(f"{self.decoy_points} point{plural} for each arrow on your decoy")
        order = ", then ".join(wording[rule] for rule in self.tie_breaks)
        parts.append(f"ties go to {order}" if order else "a tie on points is a draw")
        return "; ".join(parts)


@dataclass(frozen=True)
class People:
    """How guesses depart from the stated accuracy. With the defaults they are all independent.

    Skills, spreads and costs are shifts in the log-odds of a right guess: +1 turns 50% into 73%.
    """

    maker_skills: tuple[float, ...] = ()  # by seat; 0 for seats left out
    guesser_skills: tuple[float, ...] = ()
    maker_spread: float = 0.0  # standard deviation of a skill drawn for each player and game
    guesser_spread: float = 0.0
    clarity_spread: float = 0.0  # the same, drawn for each face and shared by its guessers
    cut_short: float = 0.0  # chance that the count reaches 100 before the face is finished
    cut_short_cost: float = 1.0
    decoy_pull: float = 0.0  # how much a card like the correct one misleads
    follow: float = 0.0  # chance of copying an earlier arrow

    @property
    def independent(self) -> bool:
        """Whether every guess is right with the stated accuracy, whatever else happens."""
        return not any(
            (
                *self.maker_skills,
                *self.guesser_skills,
                self.maker_spread,
                self.guesser_spread,
                self.clarity_spread,
                self.cut_short * self.cut_short_cost,
                self.decoy_pull,
                self.follow,
            )
        )


@dataclass(frozen=True)
class Game:
    """Everything that the engine needs."""

    players: int
    accuracy: float
    people: People = People()
    rules: Rules = Rules()


# Assumptions, not measurements. A selfie is never cut short by the count and is taken to vary less
# than a face built from shapes, while acting is taken to vary more from person to person.
PEOPLE_PRESETS = {
    "independent": People(),
    "tabletop": People(
        maker_spread=0.5, guesser_spread=0.5, clarity_spread=1.0, cut_short=0.1, decoy_pull=1.0, follow=0.15
    ),
    "camera": People(maker_spread=0.8, guesser_spread=0.5, clarity_spread=0.7, decoy_pull=1.0, follow=0.15),
}

# Each is a change to the scenario's rules.
HOUSE_RULES: dict[str, dict[str, object]] = {
    "no tie-break": {"tie_breaks": ()},
    "right guesses": {"tie_breaks": ("right_guesses",)},
    "then decoys": {"tie_breaks": ("maker", "decoys_picked")},
    "sudden death": {"tie_breaks": ("sudden_death",), "sudden_death_faces": 1},
    "then sudden death": {"tie_breaks": ("maker", "sudden_death"), "sudden_death_faces": 1},
    "then a play-off": {"tie_breaks": ("maker", "sudden_death"), "sudden_death_faces": 5},
    "decoys and play-off": {
        "tie_breaks": ("maker", "decoys_picked", "sudden_death"),
        "sudden_death_faces": 5,
    },
    "decoy point": {"decoy_points": 1},
    "two laps": {"laps": 2},
    "three laps": {"laps": 3},
}
