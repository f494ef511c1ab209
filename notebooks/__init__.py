"""The lessons, installed as `lesson_utils.notebooks`."""
