// Keys, pads and fingers. What drives goes to the module as it is held; the rest are commands.
import {drivingCommands} from "./driving.js";
import {byId, chooseNext} from "./elements.js";
import {call} from "./engine.js";
import {toggleSound} from "./speaker.js";
import {toggleFullScreen, watchingCommands} from "./watching.js";

/** In the order of action_t. Keys go by their place, as in the game. @type {Record<string, string[]>} */
const DRIVING_CONTROLS = {
    left: ["ArrowLeft", "KeyA", "PadLeft"],
    right: ["ArrowRight", "KeyD", "PadRight"],
    throttle: ["ArrowUp", "KeyW", "PadA"],
    brake: ["ArrowDown", "KeyS", "Space", "PadX"],
    shiftUp: ["KeyX", "PadR1"],
    shiftDown: ["KeyZ", "PadL1"],
    reset: ["KeyR", "PadB"],
};

/** The Gamepad API's standard layout. */
const PAD_BUTTONS = ["A", "B", "X", "Y", "L1", "R1", "L2", "R2", "Back", "Start", "L3", "R3", "Up", "Down", "Left", "Right"].map(name => `Pad${name}`);
const AXIS_HIGH = 32767;

/** @type {Record<string, () => void>} */
const commonCommands = {KeyM: () => chooseNext("model"), KeyO: toggleSound, KeyF: toggleFullScreen};

/** @type {Set<string>} */
const heldKeys = new Set();
/** The action under each finger. @type {Map<number, string | undefined>} */
const fingers = new Map();
/** @type {string[]} */
let heldButtons = [];
let padLevels = [0, 0, 0];

const pageState = () => document.body.dataset.state ?? "";

/** @param {string} code */
function commandFor(code) {
    if (["loading", "failed"].includes(pageState())) return undefined;
    return (pageState() === "watching" ? watchingCommands : drivingCommands)[code] ?? commonCommands[code];
}

function sendControls() {
    const touched = [...fingers.values()];
    const held = Object.entries(DRIVING_CONTROLS).map(([action, codes]) => touched.includes(action) || codes.some(code => heldKeys.has(code) || heldButtons.includes(code)));
    call("setControls", held.reduce((bits, isHeld, i) => bits | Number(isHeld) << i, 0), ...padLevels);
}

/** Whether the control that has the focus has its own use for a key. @param {KeyboardEvent} event */
function isForTarget({target, code}) {
    if (!(target instanceof HTMLElement) || code === "Escape") return false;
    return target.matches("select, #name") || (code === "Space" && target.matches("button, summary"));
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
    const drives = Object.values(DRIVING_CONTROLS).some(codes => codes.includes(event.code));
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A brake that is still held at the finish must not press a button.
    if (drives && (pageState() === "driving" || heldKeys.has(event.code))) event.preventDefault();
    else if (isForTarget(event)) return;
    if (drives && pageState() !== "watching") heldKeys.add(event.code);
    sendControls();
    const command = commandFor(event.code);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || /^(Arrow|Comma|Period)/.test(event.code)) command();
}

/** A finger may slide from one control to the next. @param {PointerEvent} event */
function takeFinger({type, pointerId, clientX, clientY}) {
    if (type === "pointerup" || type === "pointercancel") fingers.delete(pointerId);
    else if (type === "pointerdown" || fingers.has(pointerId)) fingers.set(pointerId, document.elementFromPoint(clientX, clientY)?.getAttribute("data-action") ?? undefined);
    else return;
    for (const control of byId("touch").children) control.classList.toggle("held", [...fingers.values()].includes(control.getAttribute("data-action") ?? ""));
    sendControls();
}

/** Pads send no events, so call this for every frame. */
export function pollControls() {
    const pads = (navigator.getGamepads?.() ?? []).filter(pad => pad !== null), before = heldButtons;
    /** Of several pads, the one that is moved furthest counts. @param {(pad: Gamepad) => number | undefined} read */
    const level = read => Math.round(AXIS_HIGH * pads.map(pad => read(pad) ?? 0).reduce((a, b) => Math.abs(b) > Math.abs(a) ? b : a, 0));
    padLevels = [level(pad => pad.axes[0]), level(pad => pad.buttons[7]?.value), level(pad => pad.buttons[6]?.value)];
    heldButtons = PAD_BUTTONS.filter((_, i) => pads.some(pad => pad.buttons[i]?.pressed));
    for (const code of heldButtons) {
        if (!before.includes(code)) commandFor(code)?.();
    }
    sendControls();
}

export function startInput() {
    document.body.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", event => event.pointerType === "touch" && document.body.classList.add("has-touch"));
    addEventListener("keydown", takeKey);
    addEventListener("keyup", event => heldKeys.delete(event.code) && sendControls());
    addEventListener("blur", () => heldKeys.clear());
    byId("touch").addEventListener("pointerdown", takeFinger);
    byId("touch").addEventListener("contextmenu", event => event.preventDefault());
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) addEventListener(type, takeFinger);
}
