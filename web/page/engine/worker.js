// Hosts the WebAssembly module, in a browser's worker or in Node's. It is given one call at a time.

import { isRaised } from "./interrupt.js";
/** @import { Flag } from "./interrupt.js" */

/**
 * @typedef {{ module: WebAssembly.Module, suspends: boolean }} Setup
 * @typedef {{ call: "ask" | "uci", message: Uint8Array, flags: [number, Flag][] }} Call
 * @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, ask(): void, uci(): void }} Exports
 * @typedef {{ Suspending: new (f: Function) => Function, promising(f: Function): () => Promise<void> }} Suspension
 */

/** The milliseconds between looks at the flags. A look at a blob can take one, so those are rarer. */
const [POLL_INTERVAL, BLOB_INTERVAL] = [20, 40];

const suspension = /** @type {Suspension} */ (/** @type {unknown} */ (WebAssembly));
const decoder = new TextDecoder();
/** @type {Set<number>} */
const received = new Set();
/** @type {[number, Flag][]} */
let flags = [];
let nextPoll = 0;
let suspends = false;
/** @type {Exports} */
let engine;
/** @type {{ postMessage(message: unknown): void }} */
let port;

/** @param {number} wanted */
function raisedSignals(wanted) {
  const signals = flags.filter(([signal, flag]) => wanted & signal && isRaised(flag, received));
  nextPoll = performance.now() + (typeof flags[0]?.[1] === "string" ? BLOB_INTERVAL : POLL_INTERVAL);
  return signals.reduce((all, [signal]) => all | signal, 0);
}

/** Lets waiting messages in. A timer would be throttled. */
function yieldToMessages() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @param {number} wanted */
function poll(wanted) {
  if (performance.now() < nextPoll) return 0;
  return suspends ? yieldToMessages().then(() => raisedSignals(wanted)) : raisedSignals(wanted);
}

/** @param {Setup} setup */
function instantiate(setup) {
  suspends = setup.suspends;
  const crossroads = {
    now: () => performance.timeOrigin + performance.now(),
    /** @type {(start: number, length: number) => void} */
    emit: (start, length) => {
      port.postMessage({ text: decoder.decode(new Uint8Array(engine.memory.buffer, start >>> 0, length)) });
    },
    poll: suspends ? new suspension.Suspending(poll) : poll,
  };
  engine = /** @type {Exports} */ (new WebAssembly.Instance(setup.module, { crossroads }).exports);
}

/** @param {Call} call */
async function run({ call, message, flags: given }) {
  flags = given;
  received.clear();
  nextPoll = performance.now() + POLL_INTERVAL;
  const start = engine.reserve(message.length) >>> 0;
  new Uint8Array(engine.memory.buffer, start).set(message);
  await (suspends ? suspension.promising(engine[call]) : engine[call])();
  port.postMessage({ done: true });
}

/** @param {Setup | Call | { raise: number }} message */
async function receive(message) {
  try {
    if ("raise" in message) received.add(message.raise);
    else if ("module" in message) instantiate(message);
    else await run(message);
  } catch (error) {
    port.postMessage({ crash: String(error) });
  }
}

if ("WorkerGlobalScope" in globalThis) {
  port = self;
  self.onmessage = (event) => receive(event.data);
} else {
  import("node:worker_threads").then(({ parentPort }) => parentPort && (port = parentPort.on("message", receive)));
}
