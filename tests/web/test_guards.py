"""The workbench answers only its own user, and opens only its own files."""

import psutil
import pytest
from web_user import user_of

import faceeater as fe
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.web.guards import MAX_FORM_BYTES, MAX_REQUEST_BYTES

TOLL = "cards?name=Toll"


def test_it_listens_on_the_loopback_address_alone(user):
    among = psutil if psutil.WINDOWS else psutil.Process()  # Wine does not say whose a socket is
    listening = [c.laddr.ip for c in among.net_connections() if c.laddr.port == user.parts.port]
    assert set(listening) == {"127.0.0.1"}


def test_every_address_wants_the_token(user):
    token = user.parts.path.strip("/")
    assert len(token) >= 32 and user.get().status == 200
    for path in (
        "/",
        "/pulse",
        "/workbench.js",
        f"/{token[:-1]}/",
        f"/{token}x/",
        "/%C3%A9/",
        f"/x/{token}/",
    ):
        refused = user.get(path)
        assert refused.status == 403 and token not in refused.text


def test_another_host_or_origin_is_refused_and_changes_nothing(user):
    port, version = user.parts.port, user.version
    others = [{"Host": f"other.invalid:{port}"}, {"Host": "127.0.0.1"}, {"Origin": "null"}]
    others += [{"Origin": "http://other.invalid"}, {"Origin": f"http://127.0.0.1:{port + 1}"}]
    for headers in others:
        assert user.get("", **headers).status == user.post("cards/new", {}, **headers).status == 403
    assert user.version == version
    assert user.post("cards/new", {}, Origin=f"http://127.0.0.1:{port}").status == 303
    assert user.version != version


def test_the_browser_is_told_to_fetch_nothing_else(user):
    headers = user.get().headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    for back in ("//other.invalid/", "http://other.invalid/"):
        assert user.press("file/undo", back=back).headers["Location"] == user.parts.path


def test_oversized_requests_are_refused(user):
    assert user.edit(TOLL, {"why": "x" * MAX_FORM_BYTES}).status == 413
    assert user.ask("POST", "card-list", headers={"Content-Length": MAX_REQUEST_BYTES + 1}).status == 413
    assert user.edit(TOLL, {"modes.1." * 50 + "name": "deep"}).status == 422


def test_nothing_sent_can_name_a_policy_or_another_file(user, file, tmp_path):
    ran, before = tmp_path / "ran", load_scenario(file)
    (script := tmp_path / "bot.py").write_text(f"open({str(ran)!r}, 'w')\ndef play(view, options): ...")
    (policy := tmp_path / "bot.toml").write_text('extends = "casual"')
    (sheet := tmp_path / "other.csv").write_text("name,copies\nCancel,9\n")
    for named in (f"{script}:play", policy, "bot.toml", f'{{ weights = "{policy}" }}'):
        assert "Unknown player" in user.edit("", {"policies": named}).text
    smuggled = {"policies": policy, "policy.weights": policy, "card_list": sheet, "extends": policy}
    for page in ("rules", "goals", TOLL):
        assert user.edit(page, smuggled).status == 200
    rows = f"name,copies,policies,card_list\nCancel,3,{script}:play,{sheet}\n"
    assert user.upload("../list.csv", rows.encode()).status == 303
    assert user.upload("list.toml", f'card_list = "{sheet}"'.encode()).status == 422
    assert user.press("work", job="price", card="Toll", number="policies", values=policy).status == 422
    assert user.press("work", job="price", card="Toll", number="rate", values=policy).status == 422
    assert user.press("work", job="kit", paper=policy).status == user.press("work", job="train").status == 422
    user.press("file/save")
    assert load_scenario(file) == before and not ran.exists()
    assert {path.name for path in tmp_path.iterdir()} == {
        *(path.name for path in (file, script, policy, sheet)),
        "tolls-workbench",
    }


def test_a_card_may_be_called_anything_and_stays_text(user, file):
    name = '<b>"x"]\\policies="bot.py"'
    page = user.edit(TOLL, {"name": name, "text": "<script>{{ 7 * 7 }}</script>"})
    for html in (page.text, user.get().text, user.get("file").text):
        assert '<b>"' not in html and "<script>" not in html and "&lt;script&gt;{{ 7 * 7 }}" in html
    user.press("file/save")
    assert [card.name for card in load_scenario(file).cards[-2:]] == [name, "Bunker"]


def test_only_a_results_own_files_are_served(file, no_weighing):
    (folder := file.parent / "tolls-workbench" / "1-study").mkdir(parents=True)
    (folder / "order.json").write_text('{"command": "study", "title": "A study", "keywords": {}}')
    (folder / "outcome.json").write_text('{"files": ["page.html"]}')
    (folder / "page.html").write_text("<p>The study")
    with user_of(file) as user:
        page = user.get("work/1/files/page.html")
        assert page.text == "<p>The study" and "sandbox" in page.headers["Content-Security-Policy"]
        for name in ("order.json", "../../tolls.toml", "..%2F..%2Ftolls.toml", "%2Fpage.html"):
            assert user.get(f"work/1/files/{name}").status in (308, 404)


def test_what_cannot_be_opened_is_refused_at_once(user, file, tmp_path):
    (tmp_path / "broken.toml").write_text("players = 9")
    for scenario, options, words in [
        (file, {}, "open in another workbench"),
        (tmp_path / "new.toml", {"port": user.parts.port}, "Cannot listen on port"),
        (tmp_path / "broken.toml", {}, "players"),
        (tmp_path, {}, "no scenario file"),
        ({"players": 3}, {}, "edits a file"),
    ]:
        with pytest.raises(InputError, match=words):
            fe.workbench(scenario, no_browser=True, **options)
    assert not (tmp_path / "broken-workbench").exists()
