// The progress bar of a study or a review. The page is loaded again when the result is ready.

import { get, showConnection, sleep } from "./server.js";

const POLL_MS = 500;
const bar = document.querySelector("[data-progress]");

for (;;) {
  const answer = await get(bar.dataset.progress);
  showConnection(Boolean(answer));
  if (answer?.done) break;
  if (answer?.fraction) bar.value = answer.fraction;
  await sleep(POLL_MS);
}
location.reload();
