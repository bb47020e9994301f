"""A revision's way from its submission, through the teacher's decisions, to feedback."""
