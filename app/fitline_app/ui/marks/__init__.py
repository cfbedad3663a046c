"""Marks that several pages share. Each file holds a mark's look and what fills it."""
