"""A policy that is copied or downloaded from a result plays as the result says."""

import html
import re
from urllib.parse import unquote

import pytest

import faceeater as fe
from faceeater.reports.html import as_page

TINY = {"games": 8, "generations": 1, "population": 4, "confirm": 120, "seed": 1, "workers": 1}
CHANGED = {"cards": {"Annihilator": {"points": 900}}}


def offered(page):
    if link := re.search(r'download="\w+\.toml" href="data:[^,]*,([^"]*)"', page):
        return unquote(html.unescape(link[1]))
    return html.unescape(re.search(r"<pre>(# Found by.*?)</pre>", page, re.DOTALL)[1])


@pytest.mark.usefixtures("no_drawing")
@pytest.mark.parametrize(
    ("scenario", "start"), [(None, "aggressive"), (None, "learned"), (CHANGED, "learned")]
)
def test_the_tuned_policy(scenario, start, tmp_path):
    tuned = fe.tune(scenario, policy=start, against="balanced", adapt=64, **TINY)
    text, confirmed = offered(as_page(tuned.document())), tuned.summary.confirmation
    (tmp_path / "pasted.toml").write_text(text, encoding="utf-8")
    played = fe.tournament(
        scenario, policy=tmp_path / "pasted.toml", against="balanced", games=120, seed=confirmed.seed
    )
    assert played.summary.against["tuned"]["balanced"].value == pytest.approx(confirmed.tuned.value)
    printed = tuned.text(detail=True)
    assert text.strip() in printed or "# Found by" not in printed  # all of it, or none


@pytest.mark.usefixtures("no_drawing")
def test_the_trained_policy(tmp_path):
    trained = fe.train(games=64, confirm=8, seed=1, workers=1, out=tmp_path / "stored.toml")
    (tmp_path / "saved.toml").write_text(offered(as_page(trained.document())), encoding="utf-8")
    saved, stored = (fe.Scenario(policies=tmp_path / name) for name in ("saved.toml", "stored.toml"))
    assert saved == stored != fe.Scenario(policies="learned")
