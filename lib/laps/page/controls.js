// The cursor and the zoom, by mouse, touch, keys and buttons.
import {distanceOfX, xOfDistance} from "./charts.js";
import {byId, setAttributes} from "./elements.js";
import {clamp} from "./series.js";
import {Change, isZoomed, middleOf, moveCursor, onChange, panBy, view, zoomBy, zoomOutFully, zoomTo, zoomToSection} from "./view.js";

const SHORTEST_DRAG_PX = 6, ZOOM_STEP = 2, CURSOR_STEPS = 200;

/** Each pointer that is down: the distance that it took hold of, and where it is now. @type {Map<number, {held: number, x: number}>} */
const pointers = new Map();

/** @param {MouseEvent} event */
function xOfEvent(event) {
    return event.clientX - byId("charts").getBoundingClientRect().left;
}

/** @param {MouseEvent} event */
function distanceOfEvent(event) {
    return clamp(distanceOfX(xOfEvent(event)), view.from, view.to);
}

/** @param {PointerEvent} event */
function pressPointer(event) {
    if (event.button !== 0) return;
    byId("charts").setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, {held: 0, x: xOfEvent(event)});
    for (const pointer of pointers.values()) pointer.held = clamp(distanceOfX(pointer.x), view.from, view.to);
    if (pointers.size === 1) moveCursor(distanceOfEvent(event));
}

/** Keeps what each of two fingers holds under it. */
function pinch() {
    const [a, b] = pointers.values(), metresPerPixel = (b.held - a.held) / (b.x - a.x);
    if (metresPerPixel > 0 && Number.isFinite(metresPerPixel))
        zoomTo(a.held + (xOfDistance(view.from) - a.x) * metresPerPixel, a.held + (xOfDistance(view.to) - a.x) * metresPerPixel);
}

/** @param {PointerEvent} event */
function movePointer(event) {
    const pointer = pointers.get(event.pointerId);
    if (pointer) pointer.x = xOfEvent(event);
    if (pointers.size > 1) {
        pinch();
    } else if (pointer && event.shiftKey) {
        panBy(pointer.held - distanceOfX(pointer.x));
    } else {
        moveCursor(distanceOfEvent(event));
        if (!pointer || event.pointerType === "touch") return;
        const ends = [xOfDistance(pointer.held), xOfDistance(view.cursor)], width = Math.abs(ends[1] - ends[0]);
        byId("selection").hidden = width < SHORTEST_DRAG_PX;
        Object.assign(byId("selection").style, {left: `${Math.min(...ends)}px`, width: `${width}px`});
    }
}

/** @param {PointerEvent} event */
function releasePointer(event) {
    const pointer = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (pointer && event.type === "pointerup" && !byId("selection").hidden)
        zoomTo(Math.min(pointer.held, view.cursor), Math.max(pointer.held, view.cursor));
    byId("selection").hidden = true;
}

/** A pinch on a touch pad comes as the wheel with Control. The plain wheel is left to the page. @param {WheelEvent} event */
function turnWheel(event) {
    if (event.ctrlKey) zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), distanceOfEvent(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) panBy(distanceOfX(event.deltaX) - distanceOfX(0));
    else return;
    event.preventDefault();
}

/** Past either end, it starts from the other. @param {number} direction */
function goToNextCorner(direction) {
    const sections = direction > 0 ? view.course.corners : view.course.corners.toReversed();
    const drawn = sections.filter(section => middleOf(section) <= view.length);
    const from = view.section ? middleOf(view.section) : view.cursor;
    if (drawn.length > 0) zoomToSection(drawn.find(section => (middleOf(section) - from) * direction > 0) ?? drawn[0]);
}

/** About the middle, where the cursor is at an edge. */
function zoomIn() {
    zoomBy(ZOOM_STEP, view.cursor > view.from && view.cursor < view.to ? view.cursor : (view.from + view.to) / 2);
}

function zoomOut() {
    zoomBy(1 / ZOOM_STEP);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
    const step = (view.to - view.from) / CURSOR_STEPS * (event.shiftKey ? 10 : 1);
    /** @type {Record<string, () => void>} */
    const actions = {
        ArrowLeft: () => moveCursor(view.cursor - step),
        ArrowRight: () => moveCursor(view.cursor + step),
        Home: () => moveCursor(0),
        End: () => moveCursor(view.length),
        "+": zoomIn,
        "=": zoomIn,
        "-": zoomOut,
        "0": zoomOutFully,
        Escape: zoomOutFully,
        "[": () => goToNextCorner(-1),
        "]": () => goToNextCorner(1),
        PageUp: () => goToNextCorner(-1),
        PageDown: () => goToNextCorner(1),
    };
    // AltGr, which some keyboards need for brackets, can come as Control with Alt.
    if (!Object.hasOwn(actions, event.key) || event.metaKey || event.ctrlKey !== event.altKey) return;
    event.preventDefault();
    actions[event.key]();
}

/** They stay in the order of tabbing, so that none loses the focus by doing its job. */
function markIdleButtons() {
    const idle = {"pan-back": view.from === 0, "pan-on": view.to === view.length, "zoom-out": !isZoomed(), "zoom-all": !isZoomed()};
    for (const [id, isIdle] of Object.entries(idle)) setAttributes(byId(id), {"aria-disabled": isIdle});
}

export function startControls() {
    const area = byId("charts");
    area.onpointerdown = pressPointer;
    area.onpointermove = movePointer;
    area.onpointerup = area.onpointercancel = releasePointer;
    area.ondblclick = zoomOutFully;
    area.addEventListener("wheel", turnWheel, {passive: false});
    byId("charts-card").onkeydown = pressKey;
    byId("zoom-in").onclick = zoomIn;
    byId("zoom-out").onclick = zoomOut;
    byId("zoom-all").onclick = zoomOutFully;
    byId("pan-back").onclick = () => panBy((view.from - view.to) / 2);
    byId("pan-on").onclick = () => panBy((view.to - view.from) / 2);
    onChange(Change.ZOOM, markIdleButtons);
}
