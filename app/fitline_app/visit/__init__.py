"""One visitor's messages in, answers out. It knows nothing of what carries them."""
