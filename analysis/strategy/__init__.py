"""Which way of playing wins? What `tournament`, `tuning` and `training` share."""
