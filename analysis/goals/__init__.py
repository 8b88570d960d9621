"""Sets what was measured against the goals. Every verdict of sound or faulty is made here."""
