"""The learner's loop: write, read the feedback, try again, and see the progress."""
