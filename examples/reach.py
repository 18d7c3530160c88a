"""Asks who gets a swing, through `armspan pipe`."""

import json
import subprocess
from typing import Any

with subprocess.Popen(["armspan", "pipe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as pipe:

    def ask(**request: Any) -> dict[str, Any]:
        print(json.dumps(request), file=pipe.stdin, flush=True)
        response = json.loads(pipe.stdout.readline())
        if response["answer"] == "error":
            raise ValueError(response["error"])
        return response

    pip = {"name": "Pip", "size": "small", "at": [1, 5]}
    ogre = {"name": "Ogre", "size": "large", "at": [5, 5]}
    ask(ask="setup", encounter={"rules": "chart", "creature": [pip, ogre]})
    print(ask(ask="move", name="Pip", to=[4, 5])["verdict"])
