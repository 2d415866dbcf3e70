"""A mypy plugin that shows it the C side of the kernels, straight from the .pxd files.

On every run, each .pxd becomes the stub that `cython.cimports` gives, so the two cannot drift.
A class gets the members declared for it as one more base, and mypy checks its body against them.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from mypy.nodes import MypyFile, TypeInfo
from mypy.plugin import ClassDefContext, Plugin

ROOT = Path(__file__).parent.parent
PACKAGE = "cython.cimports.hedgerow.engine"

_NAMED_TYPES = {"void": "None", "object": "Any", "list": "list[Any]", "double": "float"}
_FUNCTION = re.compile(r"(?:cdef (?:inline )?)?([\w *]+?) ?\b(\w+)\((.*)\)[\w -]*:?")
_VARIABLES = re.compile(r"(?:cdef (?:readonly )?)?([\w *]+?) ?\b(\w+(?:\[\d+\])?(?:, \w+)*)")


def python_type(c_type: str) -> str:
    c_type = c_type.removeprefix("const ").strip()
    if c_type.endswith("*"):
        target = c_type[:-1]
        return {"char": "str", "void": "pointer[Any]"}.get(
            target, f"pointer[{python_type(target)}]"
        )
    is_declared = c_type[0].isupper() and c_type != "Py_ssize_t"
    return _NAMED_TYPES.get(c_type, c_type if is_declared else "int")


def members(line: str) -> Iterator[str]:
    if function := _FUNCTION.fullmatch(line):
        parameters = [re.fullmatch(r"(.*?)(\w+)", one) for one in function[3].split(", ")]
        typed = [f"{p[2]}: {python_type(p[1])}" if p[1] else p[2] for p in parameters if p]
        yield f"def {function[2]}({', '.join(typed)}) -> {python_type(function[1])}: ..."
    elif variables := _VARIABLES.fullmatch(line):
        for name, is_array, _ in (one.partition("[") for one in variables[2].split(", ")):
            yield f"{name}: {python_type(variables[1] + '*' * bool(is_array))}"
    else:
        raise SyntaxError(f"{__name__} cannot read this declaration: {line}")


def stub(pxd: Path) -> Iterator[str]:
    yield "from typing import Any\nfrom cython import pointer"
    block = ""
    for line in re.sub(r'(?s)""".*?"""|#[^\n]*', "", pxd.read_text(encoding="utf-8")).splitlines():
        text, depth = line.strip(), len(line) - len(line.lstrip())
        if not text or text.startswith("@") or depth > 4:
            continue
        if depth == 0:
            block = (re.findall(r"^cdef (class|struct|enum|extern)\b", text) or [""])[0]
        if own := re.fullmatch(r"from hedgerow\.engine(\.\w+) cimport (.*)", text):
            yield f"from {PACKAGE}{own[1]} import {own[2]}"
        elif head := re.fullmatch(r"cdef (class|struct) (\w+)(?:\((\w+)\))?:", text):
            name = head[2]
            if block == "class":
                yield f"from hedgerow.engine.{pxd.stem} import {name} as {name}"
            yield f"class {name}{'InC' * (block == 'class')}:"
        elif depth == 0 and text.startswith("cdef inline"):
            yield from members(text)
        elif depth and block == "enum":
            yield from (f"{name}: int" for name in re.findall(r"[A-Z_]+", text))
        elif depth and block:
            yield from (" " * 4 * (block != "extern") + member for member in members(text))


def write_stubs() -> None:
    stubs = {"__init__": ""}
    for pxd in (ROOT / "src" / "hedgerow" / "engine").glob("*.pxd"):
        stubs[pxd.stem] = "\n".join(stub(pxd)) + "\n"
    (folder := ROOT.joinpath("typings", *PACKAGE.split("."))).mkdir(parents=True, exist_ok=True)
    (folder.parent / "__init__.pyi").touch()
    for path in {*folder.iterdir()} - {folder / f"{name}.pyi" for name in stubs}:
        path.unlink()
    for name, text in stubs.items():
        (folder / f"{name}.pyi").write_text(text)


class CythonPlugin(Plugin):
    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        has_pxd = Path(file.path).with_suffix(".pxd").exists() and "hedgerow" in file.fullname
        return [(10, f"cython.cimports.{file.fullname}", -1)] if has_pxd else []

    def get_customize_class_mro_hook(self, name: str) -> Callable[[ClassDefContext], None] | None:
        return _add_declared_base if name.startswith("hedgerow.engine.") else None


def _add_declared_base(context: ClassDefContext) -> None:
    module = context.api.modules.get(f"cython.cimports.{context.cls.info.module_name}")
    declared = module and module.names.get(f"{context.cls.name}InC")
    if declared and isinstance(declared.node, TypeInfo):
        if declared.node not in context.cls.info.mro:  # a class may be analysed several times
            context.cls.info.mro.insert(1, declared.node)
    elif module and not context.api.final_iteration:
        context.api.defer()


def plugin(version: str) -> type[Plugin]:
    write_stubs()
    return CythonPlugin
