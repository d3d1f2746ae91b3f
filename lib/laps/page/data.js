// What the report holds: the JSON of chicane-diff(1), with what lap_report.c adds.
import {byId} from "./elements.js";
import {unpackSeries} from "./series.js";

/**
 * @typedef {import("./series.js").Series} Series
 * @typedef {{time_ms: number, brake_m: number | null, lowest_kmh: number | null, throttle_m: number | null, stuck_throttle?: boolean}} Cornering
 * @typedef {{file: number, lap: number}} LapName
 * @typedef {{name: string, time_ms: number, index: number}} Side
 * @typedef {{lap: number, a_lap: number, stage: string | null, whole: boolean, a_ms: number, b_ms: number, delta_ms: number}} Pair
 *
 * @typedef {object} Section
 * @property {number | null} corner
 * @property {string | null} direction
 * @property {number | null} radius_m
 * @property {number | null} entry_m
 * @property {number | null} exit_m
 * @property {number} from_m
 * @property {number} to_m
 * @property {number} [mean_loss_ms]
 *
 * @typedef {object} Course
 * @property {string | null} name
 * @property {number} length_m
 * @property {number} counted_laps
 * @property {LapName | null} best
 * @property {number | null} best_ms
 * @property {number | null} ideal_ms
 * @property {number | null} mean_ms
 * @property {number | null} deviation_ms
 * @property {number[]} sector_ends_m
 * @property {(number | null)[]} best_sectors_ms
 * @property {Section[]} corners
 *
 * @typedef {object} Lap
 * @property {number} lap its number
 * @property {"whole" | "pit" | "out" | "cut_off"} kind
 * @property {number | null} course
 * @property {number} time_ms
 * @property {(number | null)[]} sectors_ms
 * @property {number} pick 1 for the reference that the page opens with, 2 for the lap compared with it, or 0
 * @property {boolean} has_thin_traces
 * @property {boolean} has_thin_channels
 * @property {number} [reached_m] only a lap that can be drawn has this and what follows
 * @property {Cornering[]} [sections] those that it drove to their end, in order
 * @property {Record<string, string | null>} [traces] packed
 * @property {(string | null)[]} [channels] packed, in the order of its file's
 * @property {Outing} outing this and the title are filled in below
 * @property {string} title
 *
 * @typedef {object} Outing
 * @property {string} file
 * @property {string} name
 * @property {string | null} car
 * @property {string | null} laps_from in words
 * @property {"pedal" | "speed"} brake_from
 * @property {"pedal" | "speed"} throttle_from
 * @property {{name: string, unit: string}[]} channels
 * @property {Lap[]} laps
 * @property {string} title filled in below
 *
 * @typedef {object} Channel
 * @property {string} name
 * @property {string} unit
 * @property {number} height of its chart
 * @property {string} [trace] its key, unless it is a log's own
 * @property {Map<Outing, number>} [indexes] among the channels of each file that has it
 * @property {number[]} [range] that its chart always has, if it is a pedal
 * @property {boolean} [isShownAtFirst]
 */

/** @type {{track: string | null, files: Outing[], courses: Course[], is_of_races: boolean, whole: boolean, a: Side | null, b: Side | null, laps: Pair[]}} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** As "day-1-wet" and "day-1-dry" become "wet" and "dry". @param {string[]} names */
function withoutSharedStart(names) {
    const starts = [...names[0].matchAll(/[-_/]/g)].map(({index}) => names[0].slice(0, index + 1));
    const shared = starts.findLast(start => names.every(name => name.startsWith(start) && /^\p{L}../u.test(name.slice(start.length))));
    return names.length > 1 && shared ? names.map(name => name.slice(shared.length)) : names;
}

/** @param {Outing} outing @param {number} number */
function lapTitle(outing, number) {
    if (data.files.length === 1) return `Lap ${number}`;
    return outing.title.replace(/[-_ ]/g, "").toLowerCase() === `lap${number}` ? `Lap ${number}` : `${outing.title} lap ${number}`;
}

/** The drivers' names, or else whatever tells the files apart. */
function titleOutings() {
    /** @type {((outing: Outing, index: number) => string)[]} */
    const namings = [
        outing => outing.name,
        outing => outing.file.replace(/.*\//, "").replace(/(?<=.)\.[^.]*$/, ""),
        outing => outing.file,
        (outing, index) => `${outing.name} (${index + 1})`,
    ];
    const titles = withoutSharedStart(namings.map(naming => data.files.map(naming)).find(list => new Set(list).size === list.length) ?? []);
    data.files.forEach((outing, index) => {
        outing.title = titles[index];
        for (const lap of outing.laps) Object.assign(lap, {outing, title: lapTitle(outing, lap.lap)});
    });
}

titleOutings();
for (const course of data.courses) course.corners.sort((a, b) => (a.corner ?? 0) - (b.corner ?? 0));

export const allLaps = data.files.flatMap(outing => outing.laps);

/** Two races, if they have several laps to set side by side. */
export const comparedRaces = data.is_of_races && data.a && data.b && data.laps.length > 1 ? {a: data.a, b: data.b, pairs: data.laps} : undefined;

/** @param {number} file @param {number} number */
export function findLap(file, number) {
    return data.files[file].laps.findLast(lap => lap.lap === number);
}

/** @param {Lap} lap */
export function isTimed(lap) {
    return lap.kind === "whole" || lap.kind === "pit";
}

/** @param {Course} course */
export function drawableLaps(course) {
    const index = data.courses.indexOf(course);
    return allLaps.filter(lap => lap.course === index && lap.traces);
}

/** @type {Channel} */
export const DELTA = {name: "Delta", unit: "s", trace: "time", height: 110, isShownAtFirst: true};

/** @type {Channel[]} */
export const commonChannels = [
    DELTA,
    {name: "Speed", unit: "km/h", trace: "speed", height: 170, isShownAtFirst: true},
    {name: "Throttle", unit: "%", trace: "throttle", height: 56, range: [0, 100], isShownAtFirst: true},
    {name: "Brake", unit: "%", trace: "brake", height: 56, range: [0, 100], isShownAtFirst: true},
    {name: "Steering", unit: "%, right is up", trace: "steer", height: 76, isShownAtFirst: true},
    {name: "Gear", unit: "", trace: "gear", height: 56, isShownAtFirst: true},
    {name: "Engine", unit: "rpm", trace: "rpm", height: 90},
    {name: "Lateral acceleration", unit: "g", trace: "lateral", height: 90},
    {name: "Height", unit: "m", trace: "height", height: 76},
].filter(channel => allLaps.some(lap => lap.traces?.[channel.trace ?? ""]));

/** Those of several files are one channel if they have the same name and unit. */
function listOwnChannels() {
    /** @type {Map<string, Channel>} */
    const channels = new Map();
    for (const outing of data.files) {
        outing.channels.forEach(({name, unit}, index) => {
            const key = JSON.stringify([name, unit]);
            if (!channels.has(key)) channels.set(key, {name, unit, height: 90, indexes: new Map()});
            channels.get(key)?.indexes?.set(outing, index);
        });
    }
    return [...channels.values()];
}

export const ownChannels = listOwnChannels();

/** @type {Map<Lap, Map<string, Series>>} */
const unpacked = new Map(allLaps.map(lap => [lap, new Map()]));

/** @param {Lap} lap @param {string | null | undefined} text */
function seriesFrom(lap, text) {
    if (!text) return undefined;
    const series = unpacked.get(lap)?.get(text) ?? unpackSeries(text, lap.reached_m ?? 0);
    unpacked.get(lap)?.set(text, series);
    return series;
}

/** @param {Lap} lap @param {string} key */
export function traceOf(lap, key) {
    return seriesFrom(lap, lap.traces?.[key]);
}

/** In milliseconds. @param {Lap} lap @param {Lap} reference @returns {Series | undefined} */
export function deltaOf(lap, reference) {
    const own = traceOf(lap, "time"), other = traceOf(reference, "time");
    return own && other && {...own, end: Math.min(own.end, other.end), at: distance => own.at(distance) - other.at(distance)};
}

/** @param {Lap} lap @param {Channel} channel @param {Lap} reference @returns {Series | undefined} */
export function seriesOf(lap, channel, reference) {
    if (channel !== DELTA)
        return channel.trace ? traceOf(lap, channel.trace) : seriesFrom(lap, lap.channels?.[channel.indexes?.get(lap.outing) ?? -1]);
    const delta = lap === reference ? undefined : deltaOf(lap, reference);
    return delta && {...delta, decimals: 3, at: distance => delta.at(distance) / 1000};
}
