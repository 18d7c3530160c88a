// A client of every export that the manual shows. package.test.js compiles and runs it against the installed tarball.

import { ArmspanError, Table } from "armspan";
import type { Answer, Creature, Edit, Fault, Reason, Request, Response, Setup } from "armspan";

const creature: Creature = { name: "Pip", size: "small", at: [1, 1] };
const encounter: Setup = { creature: [creature] };
const edit: Edit = { do: "move", name: "Pip", to: [2, 2] };
const requests: Request[] = [
  { ask: "setup", encounter },
  { ask: "edit", edits: [edit] },
];

const table = new Table("rules = 'wheel'");
export const responses: Response[] = requests.map((request) => table.ask(request));
export const answer: Answer<"threat"> = table.ask({ ask: "threat", name: "Pip" });
export const reasons: Reason[] = answer.reasons;
export const picture: Uint8Array | undefined = table.import(
  new TextEncoder().encode("Name,Size\nOx,Large"),
  {},
  "map",
).picture;
table.free();

try {
  new Table("rules = 7");
} catch (error) {
  if (!(error instanceof ArmspanError)) throw error;
  const faults: Fault[] = error.faults;
  console.log(error.name, faults.length);
}
