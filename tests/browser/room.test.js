// Growing and shrinking beside a wall, and the table of matchups.

import { testOnBoth } from "./harness.js";

const WALLED = `
rules = "pf1"
map = { size = [10, 10], walls = [[[5, 0], [5, 10]]] }

[[creature]]
name = "Mara"
size = "medium"
at = [4, 4]
attacks = [{ name = "whip", reach = 15 }, { name = "axe", bonus_before_size = 5, damage = "1d12" }]

[[creature]]
name = "Orc"
size = "medium"
at = [8, 8]
ac_before_size = 15
`;

testOnBoth("growing beside an east wall offers room, which a click takes", { text: WALLED }, async (me) => {
  await me.token("Mara").click();
  await me.press("Larger");
  await me.press("3,4");
  await me.stands("Mara", [3, 4]);
});

testOnBoth("matchups name each weapon, and say why a figure is missing", { text: WALLED }, async (me) => {
  await me.press("Matchups");
  await me.sees("dialog", /axe \(reach: whip\)[^]*Figures missing[^]*no odds against Mara: it has no AC/i);
});
