"""Stat blocks as text, copied from a web page, a PDF or a forum."""
