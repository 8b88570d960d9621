import csv
import io

import numpy as np
import polars as pl
import pytest
from stored_runs import assert_same_run, contents, faceeater

import faceeater as fe
from faceeater.analysis.stats.estimates import Estimate
from faceeater.analysis.results.result import Result


class Example(Result):
    kind = "example"


def example(**members):
    data = {
        "share": Estimate(0.5, 0.25, 0.75, 10),
        "counts": np.arange(2),
        "scenario": fe.Scenario(players=3),
    }
    return Example(data, {"things": pl.DataFrame({"name": ["a", "b"], "points": [-1, 2]})}, members)


def test_a_result_and_its_members_are_stored_and_reopened(tmp_path):
    result = example(inner=example(), run=fe.simulate(games=5, seed=1))
    loaded = fe.load(result.save(tmp_path) and tmp_path)
    assert type(loaded) is Example
    assert loaded.to_dict()["share"] == {"value": 0.5, "low": 0.25, "high": 0.75, "n": 10}
    assert_same_run(loaded, result)
    for name, member in result.members.items():
        assert_same_run(loaded.members[name], member)

    example().save(tmp_path, overwrite=True)
    assert set(contents(tmp_path)) == {"run.json", "things.parquet", "scenario.toml"}


def test_a_result_cannot_be_changed_by_accident():
    result = example()
    result.to_dict()["counts"].clear()
    assert result.to_dict()["counts"] == [0, 1]
    with pytest.raises(AttributeError):
        result.data = {}


def test_a_damaged_table_is_named(tmp_path):
    example().save(tmp_path)
    (tmp_path / "things.parquet").write_bytes(b"not Parquet at all")
    with pytest.raises(fe.InputError, match=r"things\.parquet is missing or damaged"):
        fe.load(tmp_path)


def test_text_stays_text_in_csv():
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"]
    plain = ['a,"b"\nc', "é=1", "$1"]
    table = pl.DataFrame({"=name": formulas + plain, "^.*$": formulas + plain, "points": -5})
    rows = list(csv.reader(io.StringIO(Example({}, {"t": table}).to_csv("t"))))
    assert rows[0] == ["'=name", "^.*$", "points"]
    assert rows[1:] == [[text, text, "-5"] for text in [f"'{each}" for each in formulas] + plain]


def test_export_writes_every_row_and_keeps_existing_files(tmp_path):
    run = fe.simulate({"policies": [{"name": "=1+1"}]}, games=30, seed=1, out=tmp_path)
    done = faceeater("export", tmp_path)
    assert done.stdout.split() == [str(tmp_path / "csv" / f"{name}.csv") for name in run.tables]
    seats = pl.read_csv(tmp_path / "csv" / "seats.csv")
    assert set(seats["policy"]) == {"'=1+1"}
    assert seats.drop("policy").equals(run.table("seats").drop("policy"))

    (tmp_path / "csv" / "games.csv").write_text("edited")
    assert faceeater("export", tmp_path).exit_code == 2
    assert (tmp_path / "csv" / "games.csv").read_text() == "edited"
    assert faceeater("export", tmp_path, "--table", "Games", "--overwrite").exit_code == 0
    assert pl.read_csv(tmp_path / "csv" / "games.csv").height == 30
    assert "seats" in faceeater("export", tmp_path, "--table", "seets").stderr


def test_export_reaches_into_members(tmp_path):
    paths = fe.export(example(inner=example()), out=tmp_path)
    assert [path.name for path in paths] == ["things.csv", "inner-things.csv"]
