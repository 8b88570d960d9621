"""Score sheets filled in by simulated players, from the public tables of a run."""

import polars as pl

import faceeater as fe

NAMES = dict(enumerate(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], 1))


def simulated_sheet(*scenario, first_game=1, **options):
    """A row for each player and round. As at a table, a round that voids the game is not written down."""
    run = fe.simulate(*scenario, **options)
    rows = run.table("seats").join(run.table("rounds"), on=["game", "round"], suffix="_of_round")
    out = (pl.col("ended_by") == pl.col("seat")) & pl.col("ending").is_in(["went_out", "shafting"])
    return (
        rows.filter(pl.col("ending") != "extinction")
        .sort("game", "round", "seat")
        .select(
            pl.col("game") + first_game,
            "round",
            pl.col("seat").replace_strict(NAMES).alias("player"),
            "score",
            "set_down",
            out.fill_null(False).alias("went_out"),
        )
    )
