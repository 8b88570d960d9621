"""Draws the kit. Only this package imports the libraries for PDFs, pictures and workbooks."""
