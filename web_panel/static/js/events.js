// Keeps the live block of a tournament's page up to date.

import { replaceParts } from "./parts.js";
import { get, showConnection, sleep } from "./server.js";

const POLL_MS = 1000;

// A button that is replaced under a finger loses its tap.
let pressedAt = -POLL_MS;
addEventListener("pointerdown", () => (pressedAt = performance.now()));
addEventListener("click", () => (pressedAt = -POLL_MS));

async function follow(part) {
  const address = new URL(part.dataset.follow, location.href);
  const ownsPage = !document.querySelector("[data-live]");
  let version = part.dataset.version;
  let wake = () => {};
  let isStale = false;
  // What a tap changed is shown at once.
  new MutationObserver(() => {
    if (document.body.hasAttribute("aria-busy")) return;
    isStale = true;
    wake();
  }).observe(document.body, { attributeFilter: ["aria-busy"] });

  for (;;) {
    isStale = false;
    if (!document.hidden) {
      address.searchParams.set("since", version);
      const answer = await get(address);
      if (ownsPage) showConnection(answer !== null);
      if (answer?.html !== undefined && performance.now() - pressedAt > POLL_MS) {
        replaceParts({ [part.dataset.part]: answer.html });
        version = answer.version;
      }
    }
    if (!isStale) await Promise.race([sleep(POLL_MS), new Promise((end) => (wake = end))]);
  }
}

document.querySelectorAll("[data-follow]").forEach(follow);
