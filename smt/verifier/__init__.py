"""Judges candidate edits: a tagger finds suspect places, and small networks weigh the evidence for each edit."""
