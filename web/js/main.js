// Starts the page: fetches the board, then sets each part watching the state.

import { startBackdrop } from "./backdrop.js";
import { startBanners } from "./banners.js";
import { startBar } from "./bar.js";
import { byId, quoted, render } from "./dom.js";
import { messageOf, notify } from "./engine.js";
import { startFiles } from "./files.js";
import { startKeys } from "./keys.js";
import { startMap } from "./map/map.js";
import { startPanel } from "./panel/panel.js";
import { startAsking } from "./questions.js";
import { connect } from "./sync.js";

// An action that the engine refuses ends here, unless a dialog shows the refusal itself.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(messageOf(event.reason), true);
});

connect().then(
  () =>
    [startAsking, startBackdrop, startBar, startBanners, startMap, startPanel, startKeys, startFiles].forEach((start) =>
      start(),
    ),
  (error) => render(byId("trouble"), quoted(messageOf(error))),
);
