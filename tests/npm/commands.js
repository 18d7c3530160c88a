// From the command line of a case to the request that it stands for.

const POSITIONS = {
  size: ["size"],
  rules: ["about"],
  check: [],
  matchups: [],
  area: ["shape", "feet"],
  turn: ["name"],
  set: ["name"],
  threat: ["name"],
  threatened: ["name"],
  move: ["name"],
  range: ["name"],
  fits: ["name"],
  attack: ["attacker", "target"],
  sight: ["viewer", "target"],
  distance: ["from", "to"],
  charge: ["attacker", "target"],
  approach: ["attacker", "target"],
  maneuver: ["attacker", "defender", "maneuver"],
};

export function words(line) {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]);
}

const numbers = (text) => text.split(",").map(Number);

/** Each position is `X,Y`, then any `,FEET` and `@X,Y`. */
function pathKeys(positions) {
  const keys = { path: [], path_ft: [], path_parts: [] };
  for (const position of positions) {
    const [place, part] = position.split("@");
    const [x, y, feet] = numbers(place);
    keys.path.push([x, y]);
    keys.path_ft.push(feet ?? null);
    keys.path_parts.push(part ? numbers(part) : null);
  }
  return keys;
}

function flagKeys(flag, values) {
  if (flag === "path") return pathKeys(values);
  if (["to", "at", "toward", "squeezed_into"].includes(flag)) return { [flag]: numbers(values[0]) };
  if (["add", "remove"].includes(flag)) return { [flag]: values };
  return { [flag]: values[0] ?? true };
}

/** The `edits` are those of `--rules` and `--game`, which come before the request. */
export function requestFor(line) {
  const [ask, ...rest] = words(line);
  const keys = { ask };
  const flags = {};
  const positions = [...POSITIONS[ask]];
  let values;
  for (const word of rest) {
    if (word.startsWith("--")) values = flags[word.slice(2).replaceAll("-", "_")] ??= [];
    else if (values) values.push(word);
    else keys[positions.shift()] = word;
  }
  for (const [flag, values] of Object.entries(flags)) Object.assign(keys, flagKeys(flag, values));
  const { rules, game, save, ...request } = keys;
  if (save) request.ask = ask === "move" ? "go" : "go_charge";
  const edits = [];
  if (rules) edits.push({ do: "rules", rules });
  if (game) edits.push({ do: "game", game });
  return { edits, request };
}
