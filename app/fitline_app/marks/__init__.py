"""The Bokeh models that draw. They start empty; readouts fill them in by name."""
