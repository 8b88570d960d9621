"""The search for a policy's best settings."""
