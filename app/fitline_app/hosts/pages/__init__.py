"""The HTML of the pages, with their Panel widgets and Bokeh figures, for any host to serve."""
