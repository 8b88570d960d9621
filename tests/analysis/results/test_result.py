import csv
import io
import math
import pickle
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from stored_runs import assert_same_run, contents, faceeater

import faceeater as fe
from faceeater.analysis.results.result import Played, Result
from faceeater.simcore.stats.estimates import Estimate


class ExampleSummary(Played, frozen=True, kw_only=True):
    share: Estimate
    counts: list[int]


class Example(Result[ExampleSummary]):
    kind = "example"


def example(share=Estimate(0.5, 0.25, 0.75, 10), things=None, **members):  # noqa: B008 (it is frozen)
    document = fe.Scenario(players=3).to_dict()
    summary = ExampleSummary(document=document, seed=1, command="", share=share, counts=np.arange(2))
    things = pl.DataFrame({"name": ["a", "b"], "points": [-1, 2]}) if things is None else things
    return Example(summary, {"things": things}, members)


def test_what_is_unknown_is_null_in_json_and_typed_again_on_loading(tmp_path):
    result = example(Estimate(math.nan, -math.inf, math.inf, 0)).save(tmp_path)
    assert result.to_dict()["share"] == {"value": None, "low": None, "high": None, "n": 0}
    loaded = fe.load(tmp_path).summary
    assert math.isnan(loaded.share.value) and (loaded.share.low, loaded.share.high) == (-math.inf, math.inf)
    assert loaded.scenario == fe.Scenario(players=3)


def test_print_gives_what_the_command_prints_even_after_unpickling():
    run = fe.simulate(games=20, seed=1)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    printed = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], input=pickle.dumps(run), capture_output=True
    )
    text = printed.stdout.decode().replace("\r\n", "\n")
    assert text == f"{run}\n" == faceeater("simulate", "--games", 20, "--seed", 1).stdout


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
    rows = list(csv.reader(io.StringIO(example(things=table).to_csv("things"))))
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


def test_a_csv_file_tells_excel_its_encoding_and_is_never_left_cut(tmp_path, monkeypatch):
    result = example(things=pl.DataFrame({"name": ["Piñata"]}))
    (path,) = fe.export(result, out=tmp_path)
    assert path.read_bytes() == "\ufeffname\nPiñata\n".encode()

    def fill_the_disk(table, file, **options):
        file.write(b"na")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pl.LazyFrame, "sink_csv", fill_the_disk)
    with pytest.raises(Exception, match="No space left"):
        fe.export(result, out=tmp_path, overwrite=True)
    assert contents(tmp_path) == {"things.csv": "\ufeffname\nPiñata\n".encode()}
