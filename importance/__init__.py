"""Scores for how far an error moves a reader's understanding."""
