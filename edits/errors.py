class InputError(Exception):
    """Something that the user gave cannot be used. The message is one line, written for them."""
