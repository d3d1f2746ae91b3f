// What the reader has chosen to look at, and the only ways to change that.
import {allLaps, commonChannels, data, drawableLaps} from "./data.js";
import {clamp} from "./series.js";

/**
 * @typedef {import("./data.js").Lap} Lap
 * @typedef {import("./data.js").Course} Course
 * @typedef {import("./data.js").Section} Section
 */

const COLOUR_COUNT = 8, NARROWEST_M = 10;

/** A change of each kind is also one of every later kind. */
export const Change = {COURSE: 0, LAPS: 1, ZOOM: 2, CURSOR: 3};

export const view = {
    course: data.courses[0],
    length: 0,
    /** The laps that are drawn, each with the number of its colour. @type {Map<Lap, number>} */
    picks: new Map(),
    reference: allLaps[0],
    /** The pick that the map and the corners compare with the reference. @type {Lap | undefined} */
    compared: undefined,
    channels: commonChannels.filter(channel => channel.isShownAtFirst),
    from: 0,
    to: 0,
    cursor: 0,
    /** The corner that the zoom was chosen by. @type {Section | undefined} */
    section: undefined,
};

/** @type {Lap | undefined} */
let passingReference;

/** @type {{kind: number, listener: () => void}[]} */
const listeners = [];

/** @param {number} kind @param {() => void} listener */
export function onChange(kind, listener) {
    listeners.push({kind, listener});
    listeners.sort((a, b) => a.kind - b.kind);
}

/** @param {number} change */
export function announce(change) {
    for (const {kind, listener} of listeners) if (kind >= change) listener();
}

/** The reference first. */
export function pickedLaps() {
    return [view.reference, ...[...view.picks.keys()].filter(lap => lap !== view.reference)];
}

/** Attributes that give an element a pick's colour. @param {Lap} lap */
export function colourOf(lap) {
    return {class: "lap", style: `--lap: var(--lap-${(view.picks.get(lap) ?? 0) % COLOUR_COUNT})`};
}

/** @param {Lap} lap */
function addPick(lap) {
    const taken = new Set(view.picks.values());
    let colour = 0;
    while (taken.has(colour)) colour++;
    if (!view.picks.has(lap)) view.picks.set(lap, colour);
}

/** The first lap is the reference. With none, they are the two quickest, from two files if there are. @param {Course} course @param {Lap[]} laps */
export function showCourse(course, laps = []) {
    const drawable = drawableLaps(course);
    const quickest = drawable.toSorted((a, b) => Number(b.kind === "whole") - Number(a.kind === "whole") || a.time_ms - b.time_ms);
    const wanted = laps.filter(lap => drawable.includes(lap));
    const [reference, compared] = wanted.length > 0 ? wanted : [quickest[0], quickest.find(lap => lap.outing !== quickest[0].outing) ?? quickest[1]];
    const length = drawable.reduce((most, lap) => Math.max(most, lap.reached_m ?? 0), 0);
    Object.assign(view, {course, length, reference, compared, picks: new Map(), from: 0, to: length, cursor: length, section: undefined});
    passingReference = undefined;
    addPick(reference);
    if (compared) addPick(compared);
    announce(Change.COURSE);
}

/** The last pick stays. @param {Lap} lap */
export function togglePick(lap) {
    if (!view.picks.has(lap)) {
        addPick(lap);
        view.compared = lap;
    } else if (view.picks.size > 1) {
        view.picks.delete(lap);
        if (lap === passingReference) passingReference = undefined;
        if (lap === view.reference) [view.reference] = view.picks.keys();
        if (lap === view.compared || view.compared === view.reference) view.compared = pickedLaps()[1];
    }
    announce(Change.LAPS);
}

/** A lap that was picked only to be the reference goes again, since the arrow keys pass through each in turn. @param {Lap} lap */
export function setReference(lap) {
    if (passingReference && view.picks.size > 1) view.picks.delete(passingReference);
    passingReference = view.picks.has(lap) ? undefined : lap;
    addPick(lap);
    view.reference = lap;
    if (!view.compared || view.compared === lap) view.compared = pickedLaps()[1];
    announce(Change.LAPS);
}

/** @param {Lap} lap */
export function setCompared(lap) {
    view.compared = lap;
    announce(Change.LAPS);
}

/** @param {import("./data.js").Channel} channel */
export function toggleChannel(channel) {
    view.channels = view.channels.includes(channel) ? view.channels.filter(other => other !== channel) : [...view.channels, channel];
    announce(Change.ZOOM);
}

/** @param {number} distance */
export function isInView(distance) {
    return distance >= view.from && distance <= view.to;
}

export function isZoomed() {
    return view.from > 0 || view.to < view.length;
}

/** @param {number} from @param {number} to @param {Section} [section] */
export function zoomTo(from, to, section) {
    const width = clamp(to - from, Math.min(NARROWEST_M, view.length), view.length);
    view.from = clamp((from + to - width) / 2, 0, view.length - width);
    view.to = view.from < view.length - width ? view.from + width : view.length;
    view.cursor = clamp(view.cursor, view.from, view.to);
    view.section = section;
    announce(Change.ZOOM);
}

export function zoomOutFully() {
    zoomTo(0, view.length);
}

/** @param {number} factor over 1 to see less @param {number} fixed the distance that stays where it is */
export function zoomBy(factor, fixed = view.cursor) {
    zoomTo(fixed - (fixed - view.from) / factor, fixed + (view.to - fixed) / factor);
}

/** @param {number} metres */
export function panBy(metres) {
    zoomTo(view.from + metres, view.to + metres);
}

/** With a little of the road on either side. @param {Section} section */
export function zoomToSection(section) {
    const margin = (section.to_m - section.from_m) / 10;
    view.cursor = middleOf(section);
    zoomTo(Math.max(section.from_m - margin, 0), Math.min(section.to_m + margin, view.length), section);
}

/** Of its corner. @param {Section} section */
export function middleOf(section) {
    return ((section.entry_m ?? section.from_m) + (section.exit_m ?? section.to_m)) / 2;
}

export function sectionAtCursor() {
    return view.course.corners.findLast(section => section.from_m <= view.cursor) ?? view.course.corners[0];
}

/** The zoom follows it. @param {number} distance */
export function moveCursor(distance) {
    view.cursor = clamp(distance, 0, view.length);
    const beyond = view.cursor - clamp(view.cursor, view.from, view.to);
    if (beyond !== 0) panBy(beyond);
    view.cursor = clamp(distance, 0, view.length);
    announce(Change.CURSOR);
}

/** The compared lap's time through a section less the reference's, or NaN. @param {number} index */
export function sectionDelta(index) {
    return (view.compared?.sections?.[index]?.time_ms ?? NaN) - (view.reference.sections?.[index]?.time_ms ?? NaN);
}
