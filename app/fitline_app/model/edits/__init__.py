"""The edits that every page with points shares."""
