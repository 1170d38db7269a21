"""Answers robots-diff with a Python parser: python_parsers.py protego|urllib [version]"""

import base64
import functools
import json
import platform
import sys
from collections.abc import Callable
from importlib.metadata import version
from urllib.robotparser import RobotFileParser

Judge = Callable[[str, str], bool]


def load_protego(robots_base64: str) -> Judge:
    from protego import Protego

    parser = Protego.parse(base64.b64decode(robots_base64).decode("utf-8", "replace"))
    return lambda agent, url: parser.can_fetch(url, agent)


def load_urllib(robots_base64: str) -> Judge:
    # Through a data: URL, the library decodes and splits the bytes in its own way.
    parser = RobotFileParser("data:text/plain;base64," + robots_base64)
    parser.read()
    return parser.can_fetch


def serve(load: Callable[[str], Judge]) -> None:
    load = functools.lru_cache(maxsize=16)(load)
    for line in sys.stdin.buffer:
        case = json.loads(line)
        answer: dict[str, bool | str]
        try:
            answer = {"allowed": load(case["robots"])(case["agent"], case["url"])}
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), flush=True)


match sys.argv[1:]:
    case ["protego"]:
        serve(load_protego)
    case ["urllib"]:
        serve(load_urllib)
    case ["protego", "version"]:
        print("Protego", version("protego"))
    case ["urllib", "version"]:
        print("urllib.robotparser of Python", platform.python_version())
    case _:
        sys.exit(__doc__)
