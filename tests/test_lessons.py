"""What nbval cannot see: the prose, the links, and whether the saved outputs are whole."""

import ast
import html
import inspect
import os
import re
import shutil
import statistics
import subprocess
import sys

import pytest
from lesson_files import PATHS, ROOT, cells, code, outputs, prose, read
from refresh import WIDGET_VIEW, run_lesson

import lesson_utils
from lesson_utils.exercises.catalogue import EXERCISES

NUMBER = r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?"
every_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
from_lesson_01 = pytest.mark.parametrize("path", PATHS[1:], ids=lambda path: path.stem)


def visible_text(output):
    """A picture's first line of plain text is its alt text, which most readers never see."""
    text = output.get("text") or output.data["text/plain"]
    return text.partition("\n")[2] if "image/png" in output.get("data", {}) else text


def functions(source):
    return [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]


def shape(function):
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return [argument.arg for argument in function.args.args], [ast.dump(line) for line in body]


def test_the_lessons_are_numbered_without_a_gap():
    assert [path.name[:2] for path in PATHS] == [f"{number:02}" for number in range(19)]


@every_lesson
def test_it_was_saved_after_one_clean_run(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert "widgets" not in read(path).metadata
    for output in outputs(path):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET_VIEW not in output.get("data", {})


@every_lesson
def test_no_cell_is_excused_from_nbval(path):
    assert not re.search("NBVAL|PYTEST_VALIDATE", code(path), re.IGNORECASE)
    assert not any(cell.metadata.get("tags") for cell in read(path).cells)


def test_every_sort_is_stable():
    """numpy's default sort puts equal values in an order that depends on the processor."""
    sorts = re.findall(r"(?:argsort|sort_values)\(.*", "\n".join(map(code, PATHS)))
    assert sorts
    assert [sort for sort in sorts if 'kind="stable"' not in sort] == []


@every_lesson
def test_every_bold_figure_is_in_an_output_above_it(path):
    shown, checked = set(), 0
    for cell in read(path).cells:
        if cell.cell_type == "code":
            shown.update(re.findall(NUMBER, "\n".join(map(visible_text, cell.outputs))))
            continue
        for bold in re.findall(r"\*\*(.+?)\*\*", re.sub("`.*?`", "", cell.source)):
            for figure in re.findall(NUMBER, bold):
                assert figure in shown, f"{figure} is in no output above: {cell.source[:60]}"
                checked += 1
    assert checked > 0


@every_lesson
def test_every_picture_is_saved_with_a_description(path):
    for cell in cells(path, "code"):
        if re.search(r"^(plot_\w+|explore\w*|fit_by_hand|show)\(", cell.source, re.MULTILINE):
            data = cell.outputs[-1].data
            alt = html.unescape(
                re.search(r'<img src="data:[^"]+" alt="(.*?)"', data["text/html"])[1]
            )
            assert len(alt.split()) >= 10 and data["text/plain"].startswith(alt)
            assert len(data["image/png"]) > 5000


@every_lesson
def test_functions_match_those_of_the_package(path):
    for function in functions(code(path)):
        if hasattr(lesson_utils, function.name):
            (packaged,) = functions(inspect.getsource(getattr(lesson_utils, function.name)))
            assert shape(function) == shape(packaged), function.name


def test_the_lessons_write_the_functions_that_later_ones_import():
    written = {function.name for path in PATHS for function in functions(code(path))}
    assert {"predict", "cost", "gradient", "rmse", "add_ones", "matrix_gradient"} <= written


@every_lesson
def test_it_has_the_shape_of_a_lesson(path):
    first, *_, last = cells(path, "markdown")
    assert first.source.startswith(f"# {path.name[:2]} · ")
    assert re.search(r"About (10|15|20) minutes", first.source)
    assert last.source.startswith("## What you learnt") and last.source.count("\n- ") == 3
    assert f"({PATHS[(PATHS.index(path) + 1) % len(PATHS)].name})" in last.source
    assert not re.search("simply|obviously|clearly see", prose(path), re.IGNORECASE)
    lengths = [len(cell.source.splitlines()) for cell in cells(path, "code")]
    assert statistics.median(lengths) <= 6 and max(lengths) <= 15


@every_lesson
def test_each_question_has_one_right_answer_and_explains_the_others(path):
    questions = [c.source for c in cells(path, "markdown") if c.source.startswith("**Predict.**")]
    assert questions
    for question in questions:
        answers = re.findall(r"</summary>\n\n(.+)", question)
        assert len(set(answers)) == len(answers) >= 3
        assert sorted(answer[:2] for answer in answers) == ["No"] * (len(answers) - 1) + ["Ye"]
        assert all(len(answer.split()) >= 7 for answer in answers)


@from_lesson_01
def test_exercises_are_untouched_and_no_other_cell_needs_them(path):
    exercises = [cell for cell in cells(path, "code") if re.search(r"\bmy_", cell.source)]
    assert 1 <= len(exercises) <= 3
    for cell in exercises:
        exercise = EXERCISES[re.search(r'check\("(\w+)"', cell.source)[1]]
        assert cell.source.startswith(f"def {exercise.call}:\n    return ...\n")
        assert cell.outputs[0].data["text/plain"].startswith("Not attempted yet")


def test_every_exercise_is_in_one_lesson():
    checked = re.findall(r'check\("(\w+)"', "\n".join(map(code, PATHS)))
    assert sorted(checked) == sorted(EXERCISES)


@from_lesson_01
def test_it_passes_its_checks_with_the_solutions_filled_in(path):
    notebook = read(path)
    exercises = [cell for cell in notebook.cells if cell.source.startswith("def my_")]
    for cell in exercises:
        name = re.search(r'check\("(\w+)"', cell.source)[1]
        cell.source = f'{EXERCISES[name].solution_text}\ncheck("{name}", my_{name}).passed'
    notebook.cells = notebook.cells[: notebook.cells.index(exercises[-1]) + 1]
    run_lesson(notebook)
    assert [cell.outputs[-1].data["text/plain"] for cell in exercises] == ["True"] * len(exercises)


@pytest.mark.parametrize(
    "path", [*PATHS, *ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_links_resolve(path):
    text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    for link in re.findall(r"\]\(([^)#]+)[^)]*\)", re.sub("`.*?`", "", text)):
        assert link.startswith("https://") or (path.parent / link).exists(), link


@every_lesson
def test_the_map_the_readme_and_the_teachers_page_list_it(path):
    minutes = re.search(r"About (\d+) minutes", prose(path))[1]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert re.search(rf"notebooks/{path.name}\).*\| {minutes} \|", readme)
    teaching = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert f"### {path.name}, about {minutes} minutes" in teaching
    assert path == PATHS[0] or f"({path.name})" in prose(PATHS[0])


def test_nbval_notices_one_changed_value_in_the_data(tmp_path):
    shutil.copytree(ROOT / "lesson_utils", tmp_path / "lesson_utils")
    shutil.copytree(ROOT / "data", tmp_path / "lesson_utils" / "data")
    lesson = shutil.copy(PATHS[1], tmp_path)
    options = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", ROOT / "tests/nbval.cfg"]

    def nbval():
        return subprocess.run(
            [sys.executable, "-m", "pytest", *options, lesson],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    assert nbval().returncode == 0
    file = tmp_path / "lesson_utils" / "data" / "insurance.csv"
    file.write_text(file.read_text().replace("532.1", "532.2"))
    assert "Cell outputs differ" in nbval().stdout
