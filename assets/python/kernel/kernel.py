"""Runs cells. Requests come on standard input and replies go to standard output, one JSON object a line."""

import ast
import base64
import copy
import io
import json
import linecache
import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

import decimals
import frames

MAX_PRINTED = 20_000
MAX_FIGURES = 10

# The cell's code gets neither end of the conversation: it reads nothing, and what C code prints goes to stderr.
requests = os.fdopen(os.dup(0), encoding="utf-8")
replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sending = threading.Lock()

# The variables that earlier runs left, by run.
scopes: dict[str, dict[str, Any]] = {}


def send(message: dict[str, Any]) -> None:
    with sending:
        replies.write(json.dumps(message) + "\n")
        replies.flush()


class Printer(io.TextIOBase):
    """Passes text on at once, so that it outlives a cell that is stopped."""

    written = 0

    def write(self, text: str) -> int:
        if self.written <= MAX_PRINTED:
            send({"printed": text[: MAX_PRINTED + 1]})
        self.written += len(text)
        return len(text)


def limit_memory(limit_bytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (limit_bytes, limit_bytes))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (limit_bytes, limit_bytes))
        return

    def watch() -> None:
        """macOS does not enforce that limit."""
        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < limit_bytes:
            time.sleep(0.1)
        send({"error": "MemoryError", "out_of_memory": True})
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def evaluate(code: str, filename: str, scope: dict[str, Any]) -> Any:
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    tree = ast.parse(code, filename)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, filename, "exec"), scope)
    return eval(compile(ast.Expression(last.value), filename, "eval"), scope) if isinstance(last, ast.Expr) else None


def is_drawing(value: Any) -> bool:
    """What plotting calls return: an artist, or a short collection that ends in some."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat[-1:])
    if type(value) in (list, tuple) and value:
        return is_drawing(value[-1])
    return type(value).__module__.startswith("matplotlib")


def take_figures() -> list[str]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if not pyplot:
        return []
    images = []
    for number in pyplot.get_fignums()[:MAX_FIGURES]:
        image = io.BytesIO()
        pyplot.figure(number).savefig(image, format="png", dpi=120, bbox_inches="tight")
        images.append(base64.b64encode(image.getvalue()).decode())
    if len(pyplot.get_fignums()) > MAX_FIGURES:
        print(f"Only the first {MAX_FIGURES} figures are kept.")
    return images


def detached(value: Any) -> Any:
    """A copy of data, so that running a cell twice does not change what an earlier one left twice."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy(deep=False)
    if isinstance(value, list | dict | set | np.ndarray):
        # It may hold something that cannot be copied, such as an open file.
        with suppress(TypeError):
            return copy.deepcopy(value)
    return value


def run(request: dict[str, Any]) -> dict[str, Any]:
    for run_id in request["forget"]:
        scopes.pop(run_id, None)
    scope: dict[str, Any] = {"__name__": "__main__", "pd": pd, "np": np, "display": print, **request["values"]}
    if "plt" in request["reads"]:
        exec("import matplotlib.pyplot as plt", scope)
    for name, run_id in request["variables"].items():
        if name in scopes[run_id]:
            scope[name] = detached(scopes[run_id][name])
    origins: frames.Origins = {}
    for name, frame in request["frames"].items():
        scope[name] = frames.read(frame["file"], frame["columns"], origins)

    value = evaluate(request["code"], f"<cell {request['name']}>", scope)
    if is_drawing(value):
        value = None
    table = frames.as_table(value)
    if table is None and value is not None:
        print(value)
    columns = None if table is None else frames.write(table, request["result_file"], origins)
    if request["keep"]:
        scopes[request["id"]] = scope
    return {"columns": columns, "rows": 0 if table is None else len(table), "figures": take_figures()}


def failure(error: BaseException) -> dict[str, Any]:
    """The traceback shows the cells' own lines: a library's would bury them."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename.startswith("<cell")]
    return {"error": "".join(report.format(chain=False))[-4000:], "out_of_memory": isinstance(error, MemoryError)}


def main() -> None:
    limit_memory(int(sys.argv[1]) * 2**20)
    decimals.install()
    pd.set_option("display.width", 160, "display.max_columns", 30)
    send({"ready": True})
    for line in requests:
        sys.stdout = sys.stderr = Printer()
        try:
            reply = run(json.loads(line))
        except BaseException as error:
            reply = failure(error)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        send(reply)
    os._exit(0)


main()
