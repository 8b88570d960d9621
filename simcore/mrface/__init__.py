"""Mr. Face: its rules, the model of its players, its scenario files and its engine."""
