"""Offered files, next steps and appendices, in a browser."""

import pypdfium2
from browser import opened

from faceeater.reports.document import Document, Offer, Section, Step
from faceeater.reports.html import as_page


def test_a_file_is_copied_and_downloaded_whole_and_an_appendix_prints_only_if_chosen(tmp_path):
    text, step = '# <b>"Zoë" & 100%\n' + "[rules]\n" * 30, Step("Try it:", "faceeater compare 'my file.toml'")
    sections = [
        Section("Edition", "Edition", [Offer("The edition.", "my file.toml", text, [step])]),
        Section("One", "One", ["First appendix."], appendix=True),
        Section("Two", "Two", ["Second appendix."], appendix=True),
    ]
    (path := tmp_path / "page.html").write_text(as_page(Document("Test", sections)), encoding="utf-8")

    def on_paper():
        with pypdfium2.PdfDocument(page.pdf()) as pdf:
            words = " ".join(sheet.get_textpage().get_text_range() for sheet in pdf)
        return [name for name in ("First", "Second") if f"{name} appendix" in words]

    with opened(path) as (page, faults):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        for button, wanted in zip(page.locator(".copy").all(), (text, step.command), strict=True):
            button.click()
            assert page.evaluate("navigator.clipboard.readText()") == wanted
        with page.expect_download() as saved:
            page.click(".download")
        assert (saved.value.suggested_filename, saved.value.path().read_text("utf-8")) == (
            "my file.toml",
            text,
        )

        assert not page.get_by_text("First appendix.").is_visible()
        page.click("nav >> text=One")
        assert page.get_by_text("First appendix.").is_visible()
        assert on_paper() == []
        page.check("#on-two input")
        assert on_paper() == ["Second"]
        page.check(".appendices input")
        assert on_paper() == ["First", "Second"]
    assert faults == []
