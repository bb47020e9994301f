"""Text and edits: languages, sentences, alignment, error types, metrics and file formats."""
