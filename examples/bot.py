"""The core of a chat bot. Each line of input is `PLAYER COMMAND`, and each line of output is the bot's reply.

usage: python3 examples/bot.py examples/ogre.toml

    ann claim Brandt    plays that creature
    ann far Ogre        how far off a creature, or a square such as 7,7, is
    ann go 7,7          moves, if the rules allow
    ann prone           drops prone, and `ann up` stands up
    ann undo            takes back the last change, if it was that player's
"""

import itertools
import json
import subprocess
import sys
from typing import Any

Json = dict[str, Any]


class Bot:
    def __init__(self, engine: "subprocess.Popen[str]") -> None:
        self.engine, self.ids = engine, itertools.count()
        self.creatures = {it["name"]: it for it in self.ask(ask="board")["encounter"]["creature"]}

    def ask(self, **request: Any) -> Json:
        """A bot that has several requests under way tells their responses apart by `id`."""
        request["id"] = next(self.ids)
        print(json.dumps(request), file=self.engine.stdin, flush=True)
        response: Json = json.loads(self.engine.stdout.readline())
        assert response["id"] == request["id"]
        if response["answer"] == "error":
            raise ValueError(response["error"])
        return response

    def change(self, player: str, **request: Any) -> Json:
        """The board is fetched once, and kept up from the brief answers."""
        response = self.ask(**request, change={"by": player, "brief": True})
        for name in response["changed"]["removed"]:
            del self.creatures[name]
        self.creatures.update((it["name"], it) for it in response["changed"]["creatures"])
        return response

    def set(self, player: str, name: str, **values: Any) -> None:
        self.change(player, ask="edit", edits=[{"do": "set", "name": name, "values": values}])

    def played_by(self, player: str) -> str:
        for name, creature in self.creatures.items():
            if creature.get("meta") == {"player": player}:
                return name
        raise ValueError(f"claim a creature first, {player}")

    def hear(self, line: str) -> str:
        match line.split():
            case [player, "claim", *name]:
                self.set(player, " ".join(name), meta={"player": player})
                return f"{player} plays {self.played_by(player)}."
            case [player, "far", *other]:
                return self.ask(ask="distance", to=" ".join(other), **{"from": self.played_by(player)})["verdict"]
            case [player, "go", square]:
                to = [int(number) for number in square.split(",")]
                return self.change(player, ask="go", name=self.played_by(player), to=to, safest=True)["verdict"]
            case [player, "prone" | "up" as word]:
                name = self.played_by(player)
                others = [it for it in self.creatures[name].get("conditions", []) if it != "prone"]
                self.set(player, name, conditions=others + ["prone"] if word == "prone" else others or None)
                return f"{name} is {word}."
            case [player, "undo"]:
                back = self.change(player, ask="undo")["changed"]["creatures"]
                return " ".join("{} is at {},{}.".format(it["name"], *it["at"]) for it in back)
        raise ValueError("say claim, far, go, prone, up or undo")


def main(file: str) -> None:
    with subprocess.Popen(["armspan", "pipe", file], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as it:
        bot = Bot(it)
        for line in sys.stdin:
            try:
                print(bot.hear(line), flush=True)
            except ValueError as error:
                print(f"Sorry: {error}", flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
