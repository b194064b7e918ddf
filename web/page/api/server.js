// The back end of `crossroads gui`. A search stops when its request is dropped.

import { recall, remember } from "../ui/settings.js";
/** @import { Transport } from "./types.js" */

const LOST = "The server does not answer. Start “crossroads gui” again: your games are kept in this browser.";

let token = new URLSearchParams(location.search).get("token") ?? "";

/**
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function post(body, signal) {
  const response = await fetch("api", { method: "POST", headers: { Authorization: `Bearer ${token}` }, body, signal });
  // A tab from an earlier run goes on with the token that a newer tab was opened with.
  const newest = recall("token", token);
  if (response.status !== 403 || newest === token) return response;
  token = newest;
  return post(body, signal);
}

/** @type {Transport} */
export async function server(kind, message, onLine, signal) {
  const lost = () => Promise.reject(new Error(LOST));
  const response = await post(message, signal).catch(lost);
  if (!response.ok || !response.body) {
    const advice = response.status === 403 ? " Open the address that “crossroads gui” printed." : "";
    throw new Error(`The server refuses: ${await response.text()}.${advice}`);
  }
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
