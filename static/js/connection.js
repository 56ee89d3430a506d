// The live socket, and the banner while it is down. Each push sends the event "entaku:pushed" on the document.

import { refreshDialogs } from "./dialogs.js";
import { sceneInView } from "./scene.js";

const TOO_MANY_SOCKETS = 4429;
// A stuck tunnel never closes the socket. Silence is counted in ticks, which a sleeping laptop does not run up.
const PING = "?";
const TICK_MS = 5000;
const TICKS = { ping: 2, giveUp: 5, wholeTable: 24 };
const socket = document.getElementById("socket");
const banner = document.getElementById("connection");
const root = document.documentElement;
let seq = document.getElementById("pulse").dataset.seq;
let failures = 0;
let silence = 0;
let connection;

export function connect() {
  htmx.process(socket);
  htmx.trigger(socket, "connect");
}

socket.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  silence = 0;
  const address = new URL(connection.url);
  if (sceneInView()) address.searchParams.set("scene", sceneInView());
  connection.url = address.href;
});

function nameScene() {
  if (sceneInView() && connection?.socket?.readyState === WebSocket.OPEN) connection.socket.send(sceneInView());
}
document.addEventListener("entaku:scene", nameScene);
// The tab may have turned while the socket was opening.
socket.addEventListener("htmx:ws:after:connection", nameScene);

function explain(message) {
  if ("live" in root.dataset) return;
  banner.textContent = message;
  banner.hidden = false;
}

// A browser hides why a socket failed, so ask by an ordinary request.
async function diagnose() {
  try {
    const response = await fetch("status", { method: "POST", signal: AbortSignal.timeout?.(2 * TICK_MS) });
    if (!response.ok) explain((await response.json()).message);
    else if (failures > 2) explain(banner.dataset.blocked);
    return response.ok;
  } catch {
    failures = 0;
    explain(banner.dataset.unreachable);
  }
}

socket.addEventListener("htmx:ws:close", async ({ detail }) => {
  delete root.dataset.live;
  failures++;
  if (banner.hidden) explain(banner.dataset.lost);
  if (detail.code === TOO_MANY_SOCKETS) return explain(banner.dataset.crowded);
  const seated = await diagnose();
  // htmx takes a clean close as final, but a proxy closes idle sockets cleanly too.
  if (detail.code === 1000 && seated !== false) setTimeout(connect, 1000);
});

setInterval(() => {
  const wire = connection?.socket;
  if (!wire || wire.readyState > WebSocket.OPEN) return;
  const open = wire.readyState === WebSocket.OPEN;
  if (++silence === TICKS.ping && open) wire.send(PING);
  if (silence < TICKS.giveUp) return;
  // The first push is the whole table, which a slow line needs longer for.
  if (open && !("live" in root.dataset) && silence < TICKS.wholeTable) return explain(banner.dataset.lost);
  wire.close();
  // The browser would wait for the other end to agree.
  if (open) wire.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}, TICK_MS);

// A phone cuts the socket of a tab in the background without closing it, so a tab that is back asks at once.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !("live" in root.dataset) || connection.socket?.readyState !== WebSocket.OPEN) return;
  connection.socket.send(PING);
  silence = TICKS.giveUp - 2;
});

socket.addEventListener("htmx:ws:before:message:incoming", (event) => {
  silence = 0;
  if (event.detail.message.data === PING) event.preventDefault();
});

socket.addEventListener("htmx:ws:after:message:incoming", () => {
  root.dataset.live = "";
  failures = 0;
  banner.hidden = true;
  document.dispatchEvent(new CustomEvent("entaku:pushed"));
  const now = document.getElementById("pulse").dataset.seq;
  if (now !== seq || document.querySelector("#sheet :is(.seats, .link)")) refreshDialogs();
  seq = now;
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
