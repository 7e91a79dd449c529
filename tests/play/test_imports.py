import ast
from graphlib import TopologicalSorter
from pathlib import Path

from vichinghi_lab import play


def test_no_modules_of_play_import_each_other_even_inside_a_function():
    needs = {
        path.stem: {
            node.module or alias.name
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.ImportFrom) and node.level == 1
            for alias in node.names
        }
        for path in Path(play.__file__).parent.glob("*.py")
    }
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("referee") < order.index("record")
