"""Serving pages, assets and the live socket."""
