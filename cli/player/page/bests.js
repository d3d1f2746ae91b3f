// The best run of each setup, kept as its replay. The module verifies one before it counts.
import {addFile, call, removeFile} from "./engine.js";
import {recall, remember} from "./storage.js";
import {fromBase64, toBase64} from "./transfer.js";

/** @typedef {{file: string, bytes: Uint8Array, ms: number}} Best */

/** What each stored text came to, so that it is verified once. @type {Map<string, Best | undefined>} */
const checkedBests = new Map();

/** @param {string} stored */
function checkBest(stored) {
    if (!/^[A-Za-z0-9+/]{4,}={0,2}$/.test(stored) || stored.length % 4 !== 0) return undefined;
    const bytes = fromBase64(stored), file = addFile("best.replay", bytes), ms = call("timeOfFile", file);
    if (ms === 0) removeFile(file);
    return ms > 0 ? {file, bytes, ms} : undefined;
}

/** It is read afresh, since another tab may have beaten it. @param {string} hash That of the run's setup. */
export function findBest(hash) {
    const stored = recall(`best.${hash}`), key = hash + stored;
    if (!checkedBests.has(key)) checkedBests.set(key, checkBest(stored));
    return checkedBests.get(key);
}

/** Returns whether it will outlast a reload. @param {string} hash @param {Uint8Array} bytes */
export const keepBest = (hash, bytes) => remember(`best.${hash}`, toBase64(bytes));
