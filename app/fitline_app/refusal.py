OUT_OF_RANGE = "That value is out of range."


class Refusal(Exception):
    """Something asked for cannot be done. The message is a plain sentence for the user."""
