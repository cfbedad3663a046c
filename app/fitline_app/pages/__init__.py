"""Pages: Panel components and Bokeh figures, laid out by templates."""
