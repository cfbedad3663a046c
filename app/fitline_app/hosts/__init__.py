"""The ways in which Fitline is run."""
