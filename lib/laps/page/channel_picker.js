// The dialog in which channels are chosen.
import {allLaps, commonChannels, ownChannels} from "./data.js";
import {add, byId, setNote} from "./elements.js";
import {Change, onChange, pickedLaps, toggleChannel, view} from "./view.js";

/** @param {string} heading @param {import("./data.js").Channel[]} channels */
function addChannelGroup(heading, channels) {
    if (channels.length > 0) add(byId("channel-list"), "h3", heading);
    for (const channel of channels) {
        const label = add(byId("channel-list"), "label"), box = add(label, "input", "", {type: "checkbox"});
        add(label, "span", `${channel.name} `);
        add(label, "span", channel.unit, {class: "dim"});
        box.checked = view.channels.includes(channel);
        box.onchange = () => toggleChannel(channel);
    }
}

/** @param {string} text */
function filterChannels(text) {
    const words = text.toLowerCase().split(/\s+/);
    for (const label of byId("channel-list").querySelectorAll("label"))
        label.hidden = !words.every(word => label.textContent?.toLowerCase().includes(word));
}

function sayWhatWasThinned() {
    const parts = /** @type {const} */ ([["has_thin_traces", "the common traces"], ["has_thin_channels", "the logs' own channels"]]);
    const notes = parts.flatMap(([flag, part]) => {
        const count = allLaps.filter(lap => lap[flag]).length, picked = pickedLaps().filter(lap => lap[flag]).map(lap => lap.title);
        return count > 0 ? [`${part} are thinned or left out in ${count} of ${allLaps.length} laps (of those drawn: ${picked.join("; ") || "none"})`] : [];
    });
    setNote("thinned", notes.length > 0 ? `To keep this page small, ${notes.join(", and ")}. A report made with --lap has that lap in the most detail.` : "");
}

export function startChannelPicker() {
    const dialog = /** @type {HTMLDialogElement} */ (byId("channels")), filter = /** @type {HTMLInputElement} */ (byId("channel-filter"));
    addChannelGroup("Common", commonChannels);
    addChannelGroup("As logged", ownChannels);
    byId("open-channels").onclick = () => dialog.showModal();
    filter.oninput = () => filterChannels(filter.value);
    onChange(Change.LAPS, sayWhatWasThinned);
}
