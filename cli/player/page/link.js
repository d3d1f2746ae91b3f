// A link to a moment: the settings that the module takes by name, in the URL's fragment.
import {field, TICKS_PER_SECOND} from "./elements.js";
import {call, readContents, readStatus} from "./engine.js";
import {notify} from "./notices.js";

/** The race that the page's address opens. @type {string | undefined} */
let linkedFile;

export const linkedSettings = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Returns the names of those that could not be set. @param {Record<string, string>} settings */
export const applySettings = settings => Object.keys(settings).filter(name => !call("set", name, settings[name]));

/** @param {string[]} names */
export function reportUnknownSettings(names) {
    if (names.length > 0) notify(`Part of this link does not suit this race, and is left out: ${names.join(", ")}.`, {isBad: true});
}

/** Call it once the page's own files are open. */
export function noteLinkedRace() {
    linkedFile = readContents().race?.file;
}

export async function copyLink() {
    if (readContents().race?.file !== linkedFile) {
        notify("A link would open the page's own race, and not this one. Download this one, and send the file.", {isBad: true});
        return;
    }
    const {tick, view, model} = readStatus();
    // No control changes these, so they are as the address has them.
    const kept = Object.entries(linkedSettings()).filter(([name]) => ["hud", "units", "tune"].includes(name)).map(([name, value]) => `&${name}=${encodeURIComponent(value)}`);
    history.replaceState(null, "", `#t=${Number((tick / TICKS_PER_SECOND).toFixed(3))}&view=${view}&model=${model}&follow=${field("follow").value}${kept.join("")}`);
    try {
        await navigator.clipboard.writeText(location.href);
        notify("The link to this moment is copied.");
    } catch {
        notify("The link to this moment is in the address bar.");
    }
}
