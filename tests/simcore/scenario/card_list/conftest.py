import csv

import openpyxl
import pytest


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves rows as a file in the working folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def save(*rows, name="cards.csv"):
        if name.endswith(".xlsx"):
            book = openpyxl.Workbook()
            book.active.title = "Deck"
            for row in rows:
                book.active.append(row)
            book.save(name)
        else:
            with open(name, "w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        return name

    return save
