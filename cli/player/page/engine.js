// The WebAssembly module, whose functions are in cli/player/exports.c. It does all the racing, drawing and reading of files.

/** These are what lib/player/player_json.c writes.
 * @typedef {{phase: keyof PHASE, isMoving: boolean, tick: number, speedStep: number, view: string, model: string, runTick: number, runMs: number,
 *     percentRead: number, width: number, height: number, samples: number, isAfterCut: boolean}} Status
 * @typedef {{track: string, stage: string, mode: string, laps: number, rivals: number, car: string, hash: string}} Setup
 * @typedef {{follow: string, name: string, paint: number, ms: number}} Driver
 * @typedef {{file: string, setup: Setup, verdict: "ok" | "incomplete" | "diverged" | "ghost", reason: string, stateHash?: string, setupHash: string,
 *     firstTick: number, lastTick: number, car: number, ghost: number, cars: Driver[], laps: {number: number, endTick: number, ms: number}[]}} Race
 * @typedef {{setup: Setup, isOutOfTime: boolean, bestLapMs: number, penaltyMs: number, opponents: Driver[]}} Run
 * @typedef {{race?: Race, run?: Run, ghosts: Driver[], setups: Setup[]}} Contents */

/** @typedef {"allocate" | "release" | "createFile" | "removeFile" | "fileData" | "fileSize" | "fault" | "status" | "contents" | "open" | "read" | "addGhost" |
 *     "addSetup" | "set" | "seek" | "step" | "togglePause" | "changeSpeed" | "goToGrid" | "setPhase" | "setControls" | "timeOfFile" | "setBest" | "writeRun" |
 *     "writtenRun" | "advance" | "samples" | "draw" | "noteFrame" | "_initialize"} FunctionName */

// As in lib/player/player.h.
export const SOURCE = {page: 0, visitor: 1, otherRoad: 2, ownRun: 3};
export const OPENING = {busy: 0, done: 1, failed: 2, otherRoad: 3};
export const PHASE = {watching: 0, ready: 1, driving: 2, paused: 3, finished: 4};

/** @type {Record<FunctionName, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} */
let wasm;

/** Any call may replace it. */
export const engineMemory = () => wasm.memory.buffer;

/** @param {number} address */
function textAt(address) {
    const bytes = new Uint8Array(engineMemory(), address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {Uint8Array} packed */
export async function startEngine(packed) {
    const tooOld = new Error("This browser is too old, or has WebAssembly turned off. Try a recent Chrome, Firefox or Safari.");
    if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw tooOld;
    const bytes = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    if (!WebAssembly.validate(bytes)) throw tooOld;
    const page = {
        /** @param {number} reason */
        fail(reason) {
            throw new Error(textAt(reason));
        },
    };
    wasm = /** @type {typeof wasm} */ ((await WebAssembly.instantiate(bytes, {page})).instance.exports);
    call("_initialize");
}

/** @param {string} text */
function allocateText(text) {
    const bytes = new TextEncoder().encode(text), address = wasm.allocate(bytes.length);
    new Uint8Array(engineMemory()).set(bytes, address);
    return address;
}

/** @param {FunctionName} name @param {...(number | boolean | string)} values */
export function call(name, ...values) {
    const numbers = values.map(value => typeof value === "string" ? allocateText(value) : Number(value));
    const result = wasm[name](...numbers);
    values.forEach((value, i) => typeof value === "string" && wasm.release(numbers[i]));
    return result;
}

export const readFault = () => textAt(call("fault"));
export const readStatus = () => /** @type {Status} */ (JSON.parse(textAt(call("status"))));
export const readContents = () => /** @type {Contents} */ (JSON.parse(textAt(call("contents"))));

/** Returns the name that it has there, which no other file has. @param {string} wanted @param {Uint8Array} bytes */
export function addFile(wanted, bytes) {
    let name = wanted;
    for (let copy = 2; name === "-" || call("fileSize", name) >= 0; copy++) name = wanted.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    const address = call("createFile", name, bytes.length);
    new Uint8Array(engineMemory()).set(bytes, address);
    return name;
}

/** @param {string} name */
export const removeFile = name => call("removeFile", name);

/** @param {number} address @param {number} size */
const copyOut = (address, size) => new Uint8Array(engineMemory(), address, size).slice();

/** @param {string} name */
export const fileBytes = name => copyOut(call("fileData", name), call("fileSize", name));

/** The run so far, as a replay. */
export function writeRun() {
    const size = call("writeRun");
    if (size === 0) throw new Error(readFault());
    return copyOut(call("writtenRun"), size);
}
