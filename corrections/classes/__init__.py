"""Running a class: its people, its figures and its exports."""
