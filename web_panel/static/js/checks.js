// Keeps the status page fresh.

import { replaceParts } from "./parts.js";
import { get, showConnection, sleep } from "./server.js";

const POLL_MS = 500;

// Whoever leaves the page in the middle of a test gives the buttons back to the match.
addEventListener("pagehide", () => {
  if (!document.querySelector(".presses")) return;
  navigator.sendBeacon("/api/checks/buttons", new Blob(['{"testing": false}'], { type: "application/json" }));
});

for (; ; await sleep(POLL_MS)) {
  if (document.hidden) continue;
  const live = await get("/api/checks");
  showConnection(Boolean(live));
  if (!live) continue;
  replaceParts(live.parts);
  for (const lamp of document.querySelectorAll("[data-lamp]")) {
    lamp.classList.toggle("lit", live.lit.includes(lamp.dataset.lamp));
  }
}
