import subprocess
import sys
from pathlib import Path

from importlinter.cli import lint_imports


def test_imports_point_one_way():
    assert lint_imports(str(Path(__file__).parents[1] / "pyproject.toml"), no_cache=True) == 0


def test_check_imports_nothing_heavy(write, java):
    write("A.java", java.type("A", java.wide()))
    script = (
        "import sys; from cupping.cli import main; main(['check'], standalone_mode=False);"
        " print(*sys.modules, file=sys.stderr)"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.split()
    assert "tree_sitter" in modules
    assert not {"dask", "numpy", "onnxruntime", "rich", "tokenizers", "torch"} & set(modules)
