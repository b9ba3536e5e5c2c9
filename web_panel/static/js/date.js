// A Pi with no internet learns the date from the referee's device.

const REPEAT_MS = 30_000; // the Pi may have restarted under an open page

export function giveDate() {
  const now = new Date();
  fetch("/api/date", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ seconds: Math.round(now / 1000), zone: -now.getTimezoneOffset() }),
  }).catch(() => {});
  setTimeout(giveDate, REPEAT_MS);
}
