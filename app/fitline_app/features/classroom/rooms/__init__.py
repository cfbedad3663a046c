"""Class rooms: what they hold, where they are kept, and who is watching them."""
