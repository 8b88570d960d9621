"""What each word, key and limit means. The TOML files hold what no other record says."""
