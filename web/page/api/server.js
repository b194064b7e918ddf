// The back end of `crossroads gui`. A search stops when its request is dropped.

import { recall, remember } from "../ui/settings.js";
import { Refusal } from "./ask.js";
/** @import { Transport } from "./types.js" */

const LOST = "The server does not answer. Start “crossroads gui” again: your games are kept.";
const TOKEN_KEY = "crossroads.token";
/** A browser finishes sending a request after its tab has closed, but only up to 64 KiB. */
const MAX_KEEPALIVE_BYTES = 60_000;

let token = takeToken();

/** Moves the token from the address to this tab's storage, so that no copy of the address has it. */
function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  try {
    if (given === null) return sessionStorage.getItem(TOKEN_KEY) ?? "";
    sessionStorage.setItem(TOKEN_KEY, given);
    history.replaceState(null, "", location.pathname + location.hash);
  } catch {
    // Where the browser stores nothing, a reload needs the token in the address.
  }
  return given ?? "";
}

const lost = () => Promise.reject(new Error(LOST));

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function request(path, options) {
  const sent = token;
  const response = await fetch(path, { ...options, headers: { Authorization: `Bearer ${sent}` } }).catch(lost);
  if (response.ok) return response;
  // A tab without the right token goes on with the one that the newest tab was opened with.
  if (response.status === 403) token = recall("token", token);
  if (token !== sent) return request(path, options);
  const advice = response.status === 403 ? " Open the address that “crossroads gui” printed." : "";
  throw new Error(`The server refuses: ${await response.text()}.${advice}`);
}

/** @param {Response} response */
async function resultOf(response) {
  const { result, error } = await response.json().catch(lost);
  if (error) throw new Refusal(error);
  return result;
}

/** @returns {Promise<{ folder: string, items: Record<string, string> }>} All that the server keeps on disk. */
export async function loadItems() {
  return resultOf(await request("store", {}));
}

/**
 * Stores a text on disk, unless the key has another text there than the expected one.
 * @param {{ key: string, expected: string | undefined, text: string }} change
 * @returns {Promise<{ outcome: "stored" } | { outcome: "conflict", found: string | null }>}
 */
export async function saveItem(change) {
  const body = new Blob([JSON.stringify(change, (_, value) => value?.toWellFormed?.() ?? value)]);
  return resultOf(await request("store", { method: "POST", body, keepalive: body.size < MAX_KEEPALIVE_BYTES }));
}

/** @type {Transport} */
export async function server(kind, message, onLine, signal) {
  const response = await request("api", { method: "POST", body: message, signal });
  if (!response.body) return lost();
  if (kind === "hello") remember("token", token);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    lines.forEach((line) => onLine(line));
  }
}
