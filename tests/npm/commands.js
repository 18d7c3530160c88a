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
  distance: ["from", "to"],
  charge: ["attacker", "target"],
  approach: ["attacker", "target"],
  maneuver: ["attacker", "defender", "maneuver"],
};

export function words(line) {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]);
}

export function requestFor(line) {
  const [ask, ...rest] = words(line);
  const [keys, flags, square] = [{ ask }, {}, (text) => text.split(",").map(Number)];
  const positions = [...POSITIONS[ask]];
  let values;
  for (const word of rest) {
    if (word.startsWith("--")) values = flags[word.slice(2).replaceAll("-", "_")] = [];
    else if (values) values.push(word);
    else keys[positions.shift()] = word;
  }
  for (const [flag, values] of Object.entries(flags)) {
    keys[flag] =
      flag === "path"
        ? values.map(square)
        : ["to", "at", "toward", "squeezed_into"].includes(flag)
          ? square(values[0])
          : ["add", "remove"].includes(flag)
            ? values
            : (values[0] ?? true);
  }
  const { rules, save, ...request } = keys;
  if (save) request.ask = ask === "move" ? "go" : "go_charge";
  return { rules, request };
}
