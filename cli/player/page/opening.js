// Gives files to the module: the page's own, and those that are dropped on it or chosen.
import {byId, field, onClick} from "./elements.js";
import {addFile, call, OPENING, readContents, readFault, readStatus, removeFile, SOURCE} from "./engine.js";
import {showTitle} from "./heading.js";
import {closeNotice, fail, notify, showProgress} from "./notices.js";
import {load} from "./transfer.js";
import {autoplay, showRace} from "./watching.js";

/** @typedef {import("./transfer.js").Source & {role: "race" | "ghost" | "setup", name: string, car: number}} PageFile */

const SLICE_MS = 8, SLICE_TICKS = 30, FILE_LIMIT_MIB = 256, FILES_LOADED_AT_ONCE = 16;
let sliceEnd = 0, lastOpening = Promise.resolve();

/** Lets the page draw and answer, if it has not for a while. Unlike a timer, a message is not slowed in a hidden tab. */
async function yieldToPage() {
    if (performance.now() < sliceEnd) return;
    const {port1, port2} = new MessageChannel();
    await new Promise(resolve => {
        port1.onmessage = resolve;
        port2.postMessage(null);
    });
    port1.close();
    sliceEnd = performance.now() + SLICE_MS;
}

/** @param {string} name @param {number} source */
export async function readRace(name, source) {
    let result = call("open", name, source);
    for (; result === OPENING.busy; result = call("read", SLICE_TICKS)) {
        showProgress("Simulating the race again", readStatus().percentRead);
        await yieldToPage();
    }
    showProgress("");
    return result;
}

/** @param {string} wanted @param {Uint8Array} bytes @param {number} source */
async function openNow(wanted, bytes, source) {
    const name = addFile(wanted, bytes), result = await readRace(name, source), reason = readFault();
    const {race} = readContents();
    closeNotice();
    if (result !== OPENING.done) {
        removeFile(name);
        const action = {label: "Open it instead", run: () => openFile(wanted, bytes, SOURCE.otherRoad)};
        notify(reason, {isBad: true, action: result === OPENING.otherRoad ? action : undefined});
    } else if (race?.file !== name) {
        notify(reason || `${name} has joined as a ghost.`, {isBad: reason !== ""});
    } else {
        showTitle(`${race.cars[race.car].name || name} on ${race.setup.track}`);
        autoplay();
        if (race.reason) notify(race.reason, {isBad: true});
    }
    showRace();
    dispatchEvent(new Event("chicane-opened"));
}

/** One is opened at a time. @param {string} name @param {Uint8Array} bytes @param {number} source */
export const openFile = (name, bytes, source) => lastOpening = lastOpening.then(() => openNow(name, bytes, source)).catch(fail);

/** @param {File[]} files */
async function openChosen(files) {
    for (const file of files) {
        const isTooLarge = file.size > FILE_LIMIT_MIB * 2 ** 20;
        const bytes = isTooLarge ? undefined : await file.arrayBuffer().catch(() => undefined);
        if (bytes) await openFile(file.name, new Uint8Array(bytes), SOURCE.visitor);
        else notify(`${file.name}: ${isTooLarge ? `is larger than the limit of ${FILE_LIMIT_MIB} MiB` : "is not a file that can be read"}`, {isBad: true});
    }
}

/** Returns what went wrong with any of them. @param {PageFile[]} files */
export async function addGhosts(files) {
    const faults = [];
    for (let first = 0; first < files.length; first += FILES_LOADED_AT_ONCE) {
        const some = files.slice(first, first + FILES_LOADED_AT_ONCE);
        showProgress(`Loading ghosts: ${first} of ${files.length}`, 100 * first / files.length);
        for (const [i, loaded] of (await Promise.allSettled(some.map(load))).entries()) {
            if (loaded.status === "rejected") faults.push(`${some[i].name} could not be loaded`);
            else if (!call("addGhost", addFile(some[i].name, loaded.value), some[i].car)) faults.push(readFault());
            await yieldToPage();
        }
    }
    showProgress("");
    showRace();
    return faults;
}

export function acceptFiles() {
    onClick("open", () => byId("file").click());
    byId("file").addEventListener("change", () => {
        openChosen([...field("file").files ?? []]);
        field("file").value = "";
    });
    for (const type of ["dragenter", "dragover"]) {
        addEventListener(type, event => {
            event.preventDefault();
            byId("drop-hint").hidden = false;
        });
    }
    addEventListener("dragleave", event => byId("drop-hint").hidden ||= event.relatedTarget === null);
    addEventListener("drop", event => {
        event.preventDefault();
        byId("drop-hint").hidden = true;
        openChosen([...event.dataTransfer?.files ?? []]);
    });
}
