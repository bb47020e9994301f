"""The corrector: phrase-based translation proposes edits, and a verifier decides."""
