"""Everything that is read out: plain functions from a moment to a view. No Panel or Bokeh."""
