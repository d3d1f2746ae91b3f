// A chart for each chosen channel, against distance, under one cursor.
import {DELTA, seriesOf} from "./data.js";
import {add, addShape, byId, deltaText, emptied, numberText, pathThrough, setAttributes} from "./elements.js";
import {clamp, extent, pointsWithin, roundStep, smoothed} from "./series.js";
import {Change, colourOf, isInView, middleOf, onChange, pickedLaps, view} from "./view.js";

/**
 * @typedef {import("./data.js").Channel} Channel
 * @typedef {{lap: import("./data.js").Lap, series: import("./series.js").Series}} Curve
 * @typedef {{channel: Channel, y: (value: number) => number, cursor: Element, marks: (Curve & {dot: Element, readout: Element})[]}} Chart
 */

const PLOT_LEFT = 44, PLOT_RIGHT = 6, PLOT_PADDING = 6, RULER_HEIGHT = 18, LETTER_WIDTH = 7, PEDAL_BLUR_PX = 2, MOST_STRETCH = 1.6;

/** @type {Chart[]} */
let charts = [];
let chartWidth = 0;
/** Few charts are drawn taller. */
let stretch = 1;

/** From the left of the charts. @param {number} distance */
export function xOfDistance(distance) {
    return PLOT_LEFT + (distance - view.from) / (view.to - view.from) * (chartWidth - PLOT_LEFT - PLOT_RIGHT);
}

/** @param {number} x */
export function distanceOfX(x) {
    return view.from + (x - PLOT_LEFT) / (chartWidth - PLOT_LEFT - PLOT_RIGHT) * (view.to - view.from);
}

/** Round values within a range, each with its text. @param {number} low @param {number} high @param {number} step */
function axisTicks(low, high, step) {
    const first = Math.ceil(low / step - 1e-9), count = Math.floor(high / step + 1e-9) - first + 1;
    const decimals = Math.min(Math.max(-Math.floor(Math.log10(step) + 1e-9), 0), 12);
    return Array.from({length: count}, (_, i) => ({value: (first + i) * step, text: numberText((first + i) * step, decimals)}));
}

/** @param {Element} svg @param {number} height */
function drawCornersAndSectors(svg, height) {
    for (const {entry_m, exit_m} of view.course.corners) {
        const left = xOfDistance(Math.max(entry_m ?? 0, view.from)), right = xOfDistance(Math.min(exit_m ?? 0, view.to));
        if (right > left) addShape(svg, "rect", {class: "band", x: left, width: right - left, height});
    }
    for (const end of view.course.sector_ends_m.slice(0, -1).filter(isInView))
        addShape(svg, "line", {class: "sector", x1: xOfDistance(end), x2: xOfDistance(end), y2: height});
}

/** Labels that would touch the one before, or the edge, are left out. @param {Element} parent @param {{value: number, text: string}[]} labels @param {string} kind */
function drawRuler(parent, labels, kind) {
    const svg = addShape(parent, "svg", {height: RULER_HEIGHT});
    let free = 0;
    for (const {value, text} of labels) {
        const x = xOfDistance(value), half = text.length * LETTER_WIDTH / 2;
        if (x - half < free || x + half > chartWidth) continue;
        addShape(svg, "text", {class: kind, x, y: 13, "text-anchor": "middle"}, text);
        free = x + half + 4;
    }
}

/** @param {Channel} channel @param {number[]} values */
function rangeOf(channel, values) {
    const [low, high] = channel.range ?? extent(values);
    if (!(low <= high)) return [0, 1];
    const least = channel === DELTA ? .02 : Math.abs(high) * 1e-9;
    if (high - low > least) return [low, high];
    const margin = channel === DELTA ? least / 2 : Math.max(Math.abs(high) / 100, 1);
    return [low - margin, high + margin];
}

/** @param {Element} svg @param {Channel} channel @param {number[]} range @param {(value: number) => number} y @param {number} decimals */
function drawValueAxis(svg, channel, [low, high], y, decimals) {
    const step = Math.max(roundStep((high - low) / (channel.height * stretch / 24)), 10 ** -decimals);
    for (const {value, text} of axisTicks(low, high, step)) {
        addShape(svg, "line", {class: value === 0 ? "zero" : "rule", x1: PLOT_LEFT, x2: chartWidth - PLOT_RIGHT, y1: y(value), y2: y(value)});
        const room = PLOT_LEFT - 5, squeeze = text.length * LETTER_WIDTH > room + LETTER_WIDTH;
        addShape(svg, "text", squeeze ? {x: 0, y: y(value) + 4} : {x: room, y: y(value) + 4, "text-anchor": "end"}, text);
    }
}

/** @param {Element} parent @param {Channel} channel @param {Curve[]} curves @returns {Chart} */
function drawChart(parent, channel, curves) {
    const box = add(parent, "div", "", {class: "chart"}), legend = add(box, "div", "", {class: "legend"}), title = add(legend, "span");
    add(title, "b", channel.name);
    add(title, "span", ` ${channel === DELTA ? "s behind the reference" : channel.unit}`, {class: "dim"});
    if (curves.length === 0) add(legend, "span", "not in these laps", {class: "dim"});
    const height = curves.length > 0 ? Math.round(channel.height * stretch) : 0, svg = addShape(box, "svg", {height});
    const lines = curves.map(({series}) => pointsWithin(series, view.from, view.to).map(distance => [distance, series.at(distance)]));
    const [low, high] = rangeOf(channel, lines.flat().map(([, value]) => value));
    const y = (/** @type {number} */ value) => PLOT_PADDING + (high - value) / (high - low) * (height - 2 * PLOT_PADDING);
    drawCornersAndSectors(svg, height);
    if (height > 0) drawValueAxis(svg, channel, [low, high], y, Math.max(0, ...curves.map(({series}) => series.decimals)));
    curves.forEach(({lap}, i) => {
        // A pedal that is tapped, as a key is, would fill its chart with ink.
        const reach = channel.range ? distanceOfX(PEDAL_BLUR_PX) - distanceOfX(0) : 0;
        const points = (reach > 0 ? smoothed(lines[i], reach) : lines[i]).map(([distance, value]) => [xOfDistance(distance), y(value)]);
        if (channel === DELTA && lap === view.compared && points.length > 0) {
            const base = y(clamp(0, low, high));
            addShape(svg, "path", {...colourOf(lap), class: "area", d: pathThrough([[points[0][0], base], ...points, [points[points.length - 1][0], base]])});
        }
        addShape(svg, "path", {...colourOf(lap), d: pathThrough(points)});
    });
    const cursor = addShape(svg, "line", {class: "cursor", y2: height});
    const marks = curves.map(curve => ({
        ...curve, dot: addShape(svg, "circle", {...colourOf(curve.lap), r: 3.5}), readout: add(legend, "span", "", colourOf(curve.lap)),
    }));
    return {channel, y, cursor, marks};
}

/** @param {Channel} channel @returns {Curve[]} */
function curvesOf(channel) {
    return pickedLaps().flatMap(lap => {
        const series = seriesOf(lap, channel, view.reference);
        return series ? [{lap, series}] : [];
    });
}

function drawCharts() {
    chartWidth = Math.max(byId("charts").clientWidth, 2 * PLOT_LEFT);
    const plots = emptied("plots");
    const corners = view.course.corners.filter(section => section.corner !== null && isInView(middleOf(section)));
    drawRuler(plots, corners.map(section => ({value: middleOf(section), text: `T${section.corner}`})), "name");
    const channels = view.channels.filter(channel => channel !== DELTA || view.compared);
    stretch = clamp(chartWidth * .55 / channels.reduce((sum, {height}) => sum + height, 1), 1, MOST_STRETCH);
    charts = channels.map(channel => drawChart(plots, channel, curvesOf(channel)));
    const ticks = axisTicks(view.from, view.to, roundStep((view.to - view.from) / Math.max(chartWidth / 80, 1)));
    drawRuler(plots, ticks.map(({value, text}) => ({value, text: `${text} m`})), "");
}

function drawChartCursor() {
    const x = xOfDistance(view.cursor), place = `${Math.round(view.cursor)} m`, spoken = [place];
    for (const {channel, y, cursor, marks} of charts) {
        setAttributes(cursor, {x1: x, x2: x});
        for (const {series, dot, readout} of marks) {
            const value = series.at(view.cursor), isThere = !Number.isNaN(value);
            readout.textContent = channel === DELTA ? deltaText(value * 1000) : numberText(value, series.decimals);
            setAttributes(dot, {cx: x, cy: isThere ? y(value) : 0, visibility: isThere ? "visible" : "hidden"});
        }
        spoken.push(`${channel.name} ${marks.map(({readout}) => readout.textContent).join(" and ")}`);
    }
    byId("place").textContent = place;
    setAttributes(byId("charts"), {"aria-valuemax": Math.round(view.length), "aria-valuenow": Math.round(view.cursor), "aria-valuetext": spoken.join(", ")});
}

export function startCharts() {
    onChange(Change.ZOOM, drawCharts);
    onChange(Change.CURSOR, drawChartCursor);
}
