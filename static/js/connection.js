// The live socket, and the banner while it is down. Each push sends the event "entaku:pushed" on the document.
//
// A stuck tunnel never closes a socket, and a browser hides why one failed. So while the socket is down or overdue the
// page asks by ordinary requests, and opens a new one only when those get through. That tells a dead socket from a
// slow line, and spares the failures after which browsers hold back new sockets, Firefox for up to a minute.

import { refreshDialogs } from "./dialogs.js";
import { sceneInView } from "./scene.js";

const UNSEATED = 4403;
const TOO_MANY_SOCKETS = 4429;
const PING = "?";
// Seconds of silence. They are counted in ticks, which a sleeping laptop does not run up.
const QUIET = { ping: 5, giveUp: 25 };
// When each thing is overdue, and how much longer it has once the server answers: more after each that was given up.
// The first push is the whole table, which a thin line needs long for.
const WAITS = {
  handshake: { due: 2, graces: [3, 10] },
  table: { due: 2, graces: [6, 30, 120] },
  pong: { due: QUIET.ping + 2, graces: [2] },
};
// One request outlasts a slow server. Beside it, short ones find out at once when a blocked way is clear.
const PATIENCE_MS = [30_000, 2000];
const socket = document.getElementById("socket");
const banner = document.getElementById("connection");
const root = document.documentElement;
const asking = new Set();
let seq = document.getElementById("pulse").dataset.seq;
let failures = 0;
let givenUp = 0;
let silence = 0;
let deadline = Infinity;
let down = false;
let connection;
let nextAsk;

export function connect() {
  down = false;
  htmx.process(socket);
  htmx.trigger(socket, "connect");
}

function heard() {
  silence = 0;
  deadline = Infinity;
}

socket.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  heard();
  const address = new URL(connection.url);
  if (sceneInView()) address.searchParams.set("scene", sceneInView());
  connection.url = address.href;
});

const isOpen = () => connection?.socket?.readyState === WebSocket.OPEN;
const isLive = () => "live" in root.dataset;
const awaited = () => WAITS[isLive() ? "pong" : isOpen() ? "table" : "handshake"];

function nameScene() {
  if (sceneInView() && isOpen()) connection.socket.send(sceneInView());
}
document.addEventListener("entaku:scene", nameScene);
socket.addEventListener("htmx:ws:after:connection", () => {
  heard();
  // The tab may have turned while the socket was opening.
  nameScene();
});

function explain(message) {
  if (isLive()) return;
  banner.textContent = message;
  banner.hidden = false;
}

async function answers(patience) {
  try {
    const response = await fetch("status", { method: "POST", signal: AbortSignal.timeout(patience) });
    if (response.ok) return true;
    explain((await response.json()).message);
    // The seat or the table is gone. A proxy's own 404 is no JSON, and does not get this far.
    if ([401, 404].includes(response.status)) down = false;
  } catch {
    explain(banner.dataset.unreachable);
  }
  if (down) failures = 0;
  return false;
}

// Hidden tabs slow a repeating timer to one tick a minute, but not one that is set after a request.
function askIn(ms) {
  clearTimeout(nextAsk);
  nextAsk = setTimeout(ask, ms);
}

async function ask() {
  const patience = PATIENCE_MS.find((ms) => !asking.has(ms));
  if (!patience || !(down || (connection && silence >= awaited().due))) return;
  askIn(1000);
  asking.add(patience);
  const [asked, since] = [connection, performance.now()];
  const clear = await answers(patience);
  asking.delete(patience);
  if (clear && down) {
    if (failures > 2) explain(banner.dataset.blocked);
    return connect();
  }
  if (clear && connection && connection === asked && silence >= awaited().due) {
    const { graces } = awaited();
    // A handshake takes three round trips.
    const grace = (graces[givenUp] ?? graces.at(-1)) + Math.round((3 * (performance.now() - since)) / 1000);
    deadline = Math.min(deadline, silence + grace);
  }
  askIn(1000);
}

socket.addEventListener("htmx:ws:close", ({ detail }) => {
  if (detail.connection !== connection) return;
  connection = undefined;
  delete root.dataset.live;
  if (banner.hidden) explain(banner.dataset.lost);
  if (detail.code === TOO_MANY_SOCKETS) return explain(banner.dataset.crowded);
  if (detail.code === UNSEATED) return answers(PATIENCE_MS[0]);
  down = true;
  askIn(Math.min(3000, 250 * 2 ** failures++));
});

setInterval(() => {
  const wire = connection?.socket;
  if (!wire) return;
  if (++silence === QUIET.ping && isLive() && isOpen()) wire.send(PING);
  if (silence === awaited().due) ask();
  if (silence < (isLive() ? Math.min(deadline, QUIET.giveUp) : deadline)) return;
  if (!isLive()) givenUp++;
  wire.close();
  // The browser would wait for the other end to agree.
  wire.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}, 1000);

// A phone cuts the socket of a tab in the background without closing it, so a tab that is back pings at once.
function check() {
  if (!document.hidden && isLive()) silence = Math.max(silence, QUIET.ping - 1);
}
document.addEventListener("visibilitychange", check);
addEventListener("online", check);

socket.addEventListener("htmx:ws:before:message:incoming", (event) => {
  heard();
  if (event.detail.message.data === PING) event.preventDefault();
});

socket.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  // A socket may close while its last push is being drawn.
  if (detail.connection === connection) {
    root.dataset.live = "";
    failures = givenUp = 0;
    banner.hidden = true;
  }
  document.dispatchEvent(new CustomEvent("entaku:pushed"));
  const now = document.getElementById("pulse").dataset.seq;
  if (now !== seq || document.querySelector("#sheet :is(.seats, .link)")) refreshDialogs();
  seq = now;
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
