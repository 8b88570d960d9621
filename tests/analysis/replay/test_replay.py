"""Replays tell the very games that a run counted, and find the ones asked for."""

import json
import shlex
import subprocess
import sys

import polars as pl
import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.replay import find
from faceeater.analysis.replay.hands import Hands
from faceeater.analysis.replay.story import tell
from faceeater.analysis.replay.swings import swings
from faceeater.analysis.simulate.notable import notable_games
from faceeater.analysis.strategy.training.chances import Chance
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.game.cards import PRINTED_CARDS

# Random seats void games, and with a thin deck and no reshuffle some rounds stall.
OPTIONS = {
    "players": 5,
    "policy": "random",
    "seed": 11,
    "games": 600,
    "set": ["rulings.empty_deck=end_round", "rules.hand_size=34"],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "run"
    fe.simulate(**OPTIONS, out=path)
    return path


@pytest.fixture(scope="module")
def run(folder):
    return fe.load(folder)


def cli(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


@pytest.mark.parametrize("game", [0, 17, 599])
def test_a_replay_is_the_stored_game(folder, run, game):
    told = fe.replay(folder, game=game)
    stored = run.seats.filter(game=game).group_by("seat").agg(pl.col("score").sum()).sort("seat").collect()
    scored = told.events.filter(event="score").group_by("seat").agg(pl.col("points").sum()).collect()
    assert told.data["totals"] == stored["score"].to_list()
    assert [dict(scored.rows()).get(seat, 0) for seat in stored["seat"]] == told.data["totals"]
    assert told.data["events"] == fe.replay(**OPTIONS, game=game).data["events"]
    assert told.story == fe.replay(run, game=game).story


def test_blowout_has_the_widest_margin(run):
    counted = run.games.filter(pl.col("outcome") != "void").select("game")
    final = run.seats.join(counted, on="game").filter(round=3).group_by("game").agg(pl.col("total").sort())
    widest = max(totals[1] - totals[0] for totals in final.collect()["total"])
    totals = sorted(fe.replay(run, find="blow-out").data["totals"])
    assert totals[1] - totals[0] == widest


def test_longest_has_the_most_turns(run):
    turns = fe.replay(run, find="longest").events.filter(event="turn").group_by("round").len().collect()
    assert turns["len"].max() == run.rounds.collect()["turns"].max()


def test_stall_and_void_find_the_first(run):
    stall, void = fe.replay(run, find="stall"), fe.replay(run, find="void")
    assert stall.data["game"] == run.rounds.filter(ending="stalled").collect()["game"].min()
    assert void.data["game"] == run.games.filter(outcome="void").collect()["game"].min()
    assert "The round stalls" in stall.story
    assert "The game is void" in void.story


@pytest.mark.parametrize("name", ["Time Warp", "Last Chance", "Hand of Fate"])
def test_a_card_finds_the_first_game_in_which_it_is_played(run, name):
    def played(events):
        used = [
            use for e in events if e["event"] in ("play", "answer") for use in (e, *(e.get("with") or ()))
        ]
        return name in [use["card"] for use in used]

    engine = Engine(run.scenario)
    first = next(game for game in range(600) if played(engine.events(11, game)))
    assert fe.replay(run, find=name.lower()).data["game"] == first


@pytest.mark.parametrize("what", ["blowout", "longest", "comeback", "stall", "void", "Pug"])
def test_searching_a_scenario_agrees_with_its_stored_run(run, what):
    assert fe.replay(**OPTIONS, find=what, workers=2).data["game"] == fe.replay(run, find=what).data["game"]


def test_notable_games_carry_commands_that_tell_them(run):
    blowout, *others = notable_games(run.plan.command("replay"), run.sums, run.tables)
    labels = {game.label.partition(",")[0] for game in others}
    assert labels >= {"the longest round", "a stalled round", "a void outcome"}
    told = cli(*shlex.split(blowout.command)[2:], "--json")
    assert json.loads(told.stdout)["events"] == fe.replay(run, find="blowout").data["events"]


def test_finding_nothing_says_how_far_it_looked():
    with pytest.raises(FaceEaterError, match="in 50 games with seed 1, and found none"):
        fe.replay(policy="never", seed=1, games=50, find="void")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--game", 600], "from 0 to 599"),
        (["--game", 1, "--find", "void"], "one of the two"),
        (["--table", "--json"], "one of the two"),
        (["--seed", 2], "--seed cannot apply"),
        (["--find", "blowuot"], 'Did you mean "blowout"'),
        (["--find", "Single FaceEater"], "cannot be played"),
    ],
)
def test_bad_input_exits_2(folder, arguments, message):
    result = cli(folder, *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def stored_by_another_engine(folder, **options):
    fe.simulate(games=5, seed=1, out=folder, **options)
    manifest = json.loads((folder / "run.json").read_text())
    manifest["engine"] = {"version": 1, "signature": "0123"}
    (folder / "run.json").write_text(json.dumps(manifest))
    return manifest


def test_a_game_that_matches_its_rows_is_told_whatever_engine_stored_it(tmp_path):
    stored_by_another_engine(tmp_path)
    told = cli(tmp_path, "--game", 4)
    assert (told.exit_code, told.stderr) == (0, "")


def test_a_game_that_differs_from_its_rows_is_refused_unless_forced(tmp_path):
    manifest = stored_by_another_engine(tmp_path)
    manifest["scenario"]["rules"]["going_out_bonus"] = -7  # as if a rule had been mended since
    (tmp_path / "run.json").write_text(json.dumps(manifest))
    refused, forced = cli(tmp_path, "--game", 4), cli(tmp_path, "--find", "lowest", "--force")
    assert (refused.exit_code, forced.exit_code) == (2, 0)
    assert "Game 4 is not the one that was stored" in refused.stderr
    assert "differently" in forced.stderr


def test_without_rows_only_the_signature_can_tell(tmp_path):
    stored_by_another_engine(tmp_path, summary_only=True)
    assert "signature 0123" in cli(tmp_path).stderr
    assert cli(tmp_path, "--force").exit_code == 0


def test_a_handicap_is_in_the_totals_of_a_seat_that_never_scores():
    rules = {"starting_scores": [0, -9000], "first_down_bonus": 0, "going_out_bonus": 0, "rounds_per_game": 1}
    run = fe.simulate({"players": 2, "policies": "never", "rules": rules}, games=10, seed=1)
    game = run.rounds.filter(ended_by=2).collect()["game"][0]
    told = fe.replay(run, game=game).summary
    assert (told.totals[1], told.winners) == (-9000, [2])


def test_the_chances_end_in_the_result_and_the_largest_swing_is_named():
    game = fe.replay(seed=1, game=3, chances=True)
    told = game.summary
    assert all(sum(chance.shares) == pytest.approx(1) for chance in told.chances)
    assert [seat for seat, share in enumerate(told.chances[-1].shares, 1) if share] == told.winners
    rises = game.table("chances").select(pl.col("chance").diff().over("seat"))["chance"]
    largest = max(told.turning_points, key=lambda swing: swing.after - swing.before)
    assert largest.after - largest.before == pytest.approx(rises.max())
    assert told.events == fe.replay(seed=1, game=3).summary.events == Engine(fe.Scenario()).events(1, 3)
    assert largest.cause in str(game) and "Chances: " in told.story
    assert game.table("chances").height == 4 * len(told.chances)


@pytest.mark.parametrize(
    ("firsts", "found"),
    [([0.5, 0.8, 0.75, 0.2, 0.35, 0.0], [(1, 1), (3, 2), (5, 2)]), ([0.5, 0.55, 0.4], [(2, 2)])],
)
def test_swings_are_the_three_largest_rises_of_ten_points_or_more(firsts, found):
    chances = [Chance(n, 1, (share, 1 - share)) for n, share in enumerate(firsts)]
    events = [{"event": "draw", "round": 1}] * len(firsts)
    assert [(swing.event, swing.seat) for swing in swings(chances, events, [""] * len(firsts))] == found


def test_a_swing_is_put_down_to_the_exchange_before_it():
    steps = [{"seat": 1, "discard": "2r"}, {"seat": 2, "play": "Soul-Snatcher"}]
    hands = [["2r", "3r"], ["Soul-Snatcher"]]
    events = fe.judge({"hands": hands, "scores": [0, 900], "steps": steps}).summary.events
    chances = [Chance(0, 1, (0.9, 0.1)), Chance(len(events) - 1, 1, (0.2, 0.8))]
    [swing] = swings(chances, events, tell(events, start=hands))
    assert (swing.seat, swing.cause) == (2, "Seat 2 plays Soul-Snatcher on seat 1.")


def test_a_run_of_adapted_players_replays_from_its_folder_and_from_its_line(tmp_path):
    options = {"policy": "learned", "set": {"rules.hand_size": 9}, "adapt": 90, "seed": 1}
    fe.simulate(**options, games=3, out=tmp_path)
    told = fe.replay(tmp_path, game=2).summary
    assert told.adaptation.games == 90
    assert json.loads(cli(*shlex.split(told.command)[2:], "--json").stdout)["events"] == told.events


def test_games_of_one_round_have_no_comeback():
    options = {"set": {"rules.rounds_per_game": 1}, "games": 30, "seed": 1}
    with pytest.raises(FaceEaterError, match="one round has no comeback"):
        fe.replay(**options, find="comeback")
    run = fe.simulate(**options)
    assert not any(
        "comeback" in game.label for game in notable_games(run.plan.command("replay"), run.sums, run.tables)
    )


def test_a_search_plays_no_game_twice(monkeypatch):
    played = []
    monkeypatch.setattr(find, "_first_occurrence", lambda target, scenario, seed, games: played.extend(games))
    with pytest.raises(FaceEaterError):
        fe.replay(seed=1, games=50, find="tie", workers=1)
    assert played == list(range(50))


@pytest.mark.parametrize("more", [[], ["--hands", "--chances"], ["--table"]])
def test_the_closing_line_prints_the_same_again(more):
    first = cli("--players", 2, *more).stdout
    assert cli(*shlex.split(first.rpartition("again: ")[2])[2:]).stdout == first


@pytest.mark.parametrize("more", [[], ["--find", "tie"]])
def test_ctrl_c_stops_a_searching_game(more):
    """Left alone, the game would take many minutes."""
    script = (
        "import signal, threading, faceeater as fe; from faceeater.cli.main import main; fe.replay;"
        "threading.Timer(0.5, signal.raise_signal, (signal.SIGINT,)).start(); main()"
    )
    words = ["replay", "--policy", "search", "--set", "policy.search.rollouts=10000", "--seed", "1", *more]
    stopped = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, timeout=60)
    assert (stopped.returncode, stopped.stdout) == (130, b"")


def test_story_table_and_json_hold_the_same_game(folder):
    told = fe.replay(folder, game=3)
    assert json.loads(cli(folder, "--game", 3, "--json").stdout) == told.to_dict()
    assert cli(folder, "--game", 3).stdout.startswith(told.story)
    rows = [
        line for line in cli(folder, "--game", 3, "--table").stdout.splitlines() if line.strip()[:1].isdigit()
    ]
    assert len(rows) == len(told.data["events"])


def test_a_fresh_seed_is_shown_and_reproduces_the_game(tmp_path):
    told = fe.replay(players=2, out=tmp_path / "game")
    assert f"seed {told.data['seed']}," in told.story
    assert fe.replay(players=2, seed=told.data["seed"]).story == told.story
    assert fe.load(tmp_path / "game").story == told.story


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("policy", ["random", "balanced"])
def test_every_event_is_told_and_the_hands_shown_are_the_ones_scored(players, policy):
    worth = {card.name: 0 if card.is_power else card.numbers["points"] for card in PRINTED_CARDS}
    by_rank = {"A": 20, "K": 10, "Q": 10, "J": 10, "10": 10}
    engine = Engine(fe.Scenario(players=players, policies=policy))
    counted = []
    for game in range(40):
        events, hands = engine.events(5, game), Hands()
        for event, line in zip(events, tell(events, hands=True), strict=True):
            assert line or event["event"] in ("turn_end", "resolve")
            assert "None" not in line
            hands.follow(event)
            if event["event"] == "round_end":
                held = [hands.of(seat) for seat in range(1, players + 1)]
                counted.append([sum(worth.get(c, by_rank.get(c[:-1], 5)) for c in hand) for hand in held])
    assert counted == engine.play(5, range(40)).seats["hand_points"].tolist()
