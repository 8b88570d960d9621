"""Tables in CSV files and workbooks, as cells of text that know their place."""

from faceeater.simcore.reading.tables.cells import Cell, Row, Tab, column_letters
from faceeater.simcore.reading.tables.escaping import as_text, as_typed
from faceeater.simcore.reading.tables.formats import read_tabs

__all__ = ["Cell", "Row", "Tab", "as_text", "as_typed", "column_letters", "read_tabs"]
