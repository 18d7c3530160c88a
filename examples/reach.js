// Asks who gets a swing, through the npm package.

import { Table } from "armspan";

const table = new Table();
table.ask({
  ask: "setup",
  encounter: {
    rules: "chart",
    creature: [
      { name: "Pip", size: "small", at: [1, 5] },
      { name: "Ogre", size: "large", at: [5, 5] },
    ],
  },
});

const move = table.ask({ ask: "move", name: "Pip", to: [4, 5] });
console.log(move.verdict);
