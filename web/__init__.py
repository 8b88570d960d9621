"""The workbench: a local page over the same commands. It holds no rule or statistic of its own."""
