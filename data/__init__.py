"""The course's CSV files, installed as `lesson_utils.data`."""
