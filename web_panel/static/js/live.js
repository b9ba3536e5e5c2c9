// Keeps a page's parts and status in step with the table.

import { replaceParts } from "./parts.js";
import { reveal } from "./reveal.js";
import { get, showConnection, sleep } from "./server.js";
import { announce } from "./sound.js";
import { showStatus } from "./status.js";

const POLL_MS = 1000;
const SILENCE_MS = 3500; // the stream has a heartbeat every second
const POLLS_BETWEEN_TRIES = 5;

export const live = { page: null, version: null, at: null, layout: null, announcement: null, ui: {} };
let queue = Promise.resolve();

export async function startLive(main) {
  Object.assign(live, JSON.parse(main.dataset.live));
  replaceParts({});
  for (;;) {
    if (live.page !== "spectator") await listen();
    for (let polls = 0; polls < POLLS_BETWEEN_TRIES; polls++) {
      take(await get("/api/status"));
      await sleep(POLL_MS);
    }
  }
}

// Ends when the stream is refused, breaks or falls silent.
function listen() {
  return new Promise((end) => {
    const events = new EventSource("/api/events");
    const stop = () => {
      clearTimeout(silence);
      events.close();
      end();
    };
    let silence = setTimeout(stop, SILENCE_MS);
    events.onerror = stop;
    events.onmessage = (event) => {
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
      take(JSON.parse(event.data));
    };
    addEventListener("pagehide", stop, { once: true });
  });
}

function take(status) {
  showConnection(status !== null);
  if (!status) return;
  showStatus(status);
  if (status.version !== live.version) refresh(status.version);
}

// One at a time, so that an older answer never replaces a newer one.
export function refresh(wanted) {
  if (live.page) queue = queue.then(() => wanted !== live.version && load()).catch(reportError);
  return queue;
}

async function load() {
  const answer = await get(`/api/parts/${live.page}?${new URLSearchParams(live.ui)}`);
  if (!answer) return void (live.version = null); // the next status tries again
  if (answer.layout !== live.layout) return location.reload();
  const { version, at, announcement, parts } = answer;
  const isNews = announcement && isLater(announcement.id, live.at);
  if (at[0] !== live.at[0]) Object.assign(live.ui, { pick: "", draft: "" });
  if (isNews && announcement.sides && live.page === "scoreboard") {
    replaceParts({ call: parts.call });
    await reveal(announcement.sides);
  }
  Object.assign(live, { version, at, announcement });
  replaceParts(parts);
  showStatus();
  if (isNews) announce(announcement);
}

// An undo brings an older call back, which is no news.
function isLater(id, [match, entries]) {
  const [itsMatch, seq] = id.split("/").map(Number);
  return itsMatch !== match || seq >= entries;
}
