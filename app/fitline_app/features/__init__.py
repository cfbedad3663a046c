"""One folder for each feature. None imports another, and visit/registry.py lists them."""
