"""Learner corpora as they are distributed: archives hold files, files hold entries, and cleaning makes them pairs."""
