"""The life of a trained corrector: built or imported, compared, activated, rolled back, withdrawn."""
