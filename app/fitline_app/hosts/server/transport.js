// Carries the conversation over a WebSocket, and opens another after any break.
// Each host serves its own transport.js beside the shared scripts.

const SILENCE = 5000;
const CHUNK = 1 << 18;
const FULL = 1013;
const OUTDATED = 4000;

let socket = null;
let listener = null;
let failures = 0;
let heard = true;

/** Text or a Blob. It is dropped while there is no connection. */
export function transmit(data) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  if (typeof data === "string") return socket.send(data);
  for (let at = 0; at < data.size; at += CHUNK) socket.send(data.slice(at, at + CHUNK));
}

function drop(code, reason) {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
  if (code === OUTDATED) return location.reload();
  listener.lost(code === FULL ? reason : null);
  // Spread out, so that a whole class does not knock at the same instant.
  const wait = code === FULL ? 4000 : Math.min(2000, 200 * 2 ** failures++);
  setTimeout(open, wait * (0.5 + Math.random()));
}

function open() {
  const mine = (socket = new WebSocket(new URL("live", location.href).href.replace("http", "ws")));
  socket.binaryType = "arraybuffer";
  heard = true;
  let pieces = [];
  let queue = Promise.resolve();
  socket.onopen = listener.opened;
  socket.onmessage = ({ data }) => {
    [heard, failures] = [true, 0];
    // A long answer comes in binary pieces, closed by an empty text.
    if (typeof data !== "string") return pieces.push(data);
    const text = data || new Blob(pieces).text();
    pieces = data ? pieces : [];
    queue = queue.then(async () => listener.received(await text)).catch(reportError);
  };
  socket.onclose = ({ code, reason }) => queue.then(() => socket === mine && drop(code, reason));
}

/** `reactions` has `opened()`, `lost(reason)`, and `received(text)`, which is awaited in turn. */
export function start(reactions) {
  listener = reactions;
  open();
  // After sleep or a cut cable, a socket can look open for minutes.
  setInterval(() => {
    if (!socket) return;
    if (!heard) return drop();
    heard = false;
    transmit(JSON.stringify({ is: "ping" }));
  }, SILENCE);
}
