"""Lets `python -m lesson_utils.command` stand in for `regression-lessons`."""

from lesson_utils.command import main

main()
