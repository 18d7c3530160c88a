import { testOn } from "./harness.js";

// The two pages carry the notices in different ways.
for (const kind of ["served", "one file"]) {
  testOn(kind, "Help leads to the licences", {}, async (me) => {
    await me.press("Help");
    await me.press("Licences");
    await me.sees("dialog pre", /^Armspan is under the MIT License[^]*Open Sans[^]*Crate serde \S+: MIT/);
  });
}
