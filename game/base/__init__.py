"""Errors, jobs, numbers and text: what any program needs, with nothing about Life."""
