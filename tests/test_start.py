"""start.py, with the programs that it runs replaced by a record of them."""

import ast
import importlib.util
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "start.py"


def load(folder, monkeypatch):
    """The start.py in this folder. Its `calls` lists the programs that it has run."""
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.calls, start.pip_result, start.program_result = [], 0, 0

    def create(folder, **options):
        start.calls.append((["venv"], None))
        Path(start.PYTHON).parent.mkdir(parents=True, exist_ok=True)
        Path(start.PYTHON).touch()
        Path(start.PYTHON).with_name("pip").touch()

    def call(words, cwd=None):
        start.calls.append((words, cwd))
        result = start.pip_result if "pip" in words else start.program_result
        if result is KeyboardInterrupt:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(start.venv, "create", create)
    return start


@pytest.fixture
def start(tmp_path, monkeypatch):
    course = tmp_path / "the course"
    course.mkdir()
    for name in ("start.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(SCRIPT.with_name(name), course)
    monkeypatch.chdir(tmp_path)
    on_interrupt = signal.getsignal(signal.SIGINT)
    yield load(course, monkeypatch)
    signal.signal(signal.SIGINT, on_interrupt)


def run(start, *words):
    start.calls.clear()
    with pytest.raises(SystemExit) as ending:
        start.main(list(words))
    return ending.value.code


def installs(start):
    """The pip commands of one more run."""
    assert run(start) == 0
    return [words for words, _ in start.calls if "pip" in words]


def test_only_the_first_run_installs(start):
    [pip] = installs(start)
    assert pip[0] == start.PYTHON and pip[-2:] == ["-r", "requirements.txt"]
    assert (pip, start.ROOT) in start.calls
    assert "--no-index" not in pip
    assert not installs(start)


@pytest.mark.parametrize("name", ["requirements.txt", "pyproject.toml"])
def test_a_changed_file_installs_again(start, name):
    installs(start)
    (start.ROOT / name).write_text("changed")
    assert installs(start)
    assert not [words for words, _ in start.calls if "venv" in words]


def test_a_lost_python_installs_again(start):
    installs(start)
    Path(start.PYTHON).unlink()
    assert installs(start)


def test_a_moved_course_installs_again(start, monkeypatch):
    installs(start)
    assert installs(load(start.ROOT.rename(start.ROOT.with_name("moved")), monkeypatch))


@pytest.mark.parametrize("result, told", [(1, "did not finish"), (KeyboardInterrupt, "Stopped")])
def test_an_unfinished_install_is_told_and_tried_again(start, result, told):
    installs(start)
    requirements = start.ROOT / "requirements.txt"
    before = requirements.read_bytes()
    requirements.write_text("changed")
    start.pip_result = result
    assert told in run(start)
    assert "pip" in start.calls[-1][0]
    requirements.write_bytes(before)
    start.pip_result = 0
    assert installs(start)


def test_a_folder_of_wheels_replaces_the_network(start):
    (start.ROOT / "wheels").mkdir()
    assert "--no-index --find-links wheels" in " ".join(installs(start)[0])


@pytest.mark.parametrize(
    "given, passed",
    [
        ("", "LESSONS"),
        ("--port 9999", "LESSONS --port 9999"),
        ("other --no-browser", "other --no-browser"),
        ("restore 3", "restore 3 LESSONS"),
        ("restore 3 other", "restore 3 other"),
        ("export pages", "export pages"),
    ],
)
def test_words_reach_the_command_in_the_working_folder(start, given, passed):
    run(start, *given.split())
    words = [word.replace("LESSONS", str(start.ROOT / "my-lessons")) for word in passed.split()]
    assert start.calls[-1] == ([start.PYTHON, "-P", "-c", start.COMMAND, *words], None)


@pytest.mark.parametrize(
    "name, program", [("test", ["-m", "pytest"]), ("refresh", ["tools/refresh.py"])]
)
def test_tools_run_in_the_course_folder_and_set_the_exit_code(start, name, program):
    start.program_result = 3
    assert run(start, name, "more") == 3
    assert start.calls[-1] == ([start.PYTHON, *program, "more"], start.ROOT)


def test_the_command_really_runs(start):
    words = [sys.executable, "-c", start.COMMAND, "--help"]
    assert "restore LESSON" in subprocess.check_output(words, cwd=SCRIPT.parent, text=True)


def test_help_installs_nothing(start, capsys):
    start.main(["--help"])
    assert "start.py restore" in capsys.readouterr().out
    assert not start.calls


def test_an_old_python_gets_a_sentence(start, monkeypatch):
    ast.parse(SCRIPT.read_text(), feature_version=(3, 7))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 10, 9))
        message = run(start)
    assert "Python 3.11 or later" in message
    assert not start.calls
