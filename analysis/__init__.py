"""One module per question, over one small module of estimators."""
