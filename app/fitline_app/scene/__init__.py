"""Everything that the user has made, and the ways to change it. No Panel or Bokeh here."""
