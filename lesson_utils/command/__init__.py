"""The `regression-lessons` command: open, restore and export the lessons."""

from lesson_utils.command.arguments import main

__all__ = ["main"]
