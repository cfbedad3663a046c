"""One visitor’s actions in, views out. Plain Python: no socket, Panel or Bokeh."""
