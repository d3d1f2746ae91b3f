// The lines that were driven, from above. It shows as much of the course as the charts do.
import {deltaOf, traceOf} from "./data.js";
import {add, addShape, byId, emptied, numberText, pathThrough, setAttributes} from "./elements.js";
import {clamp, extent, pointsWithin, roundStep} from "./series.js";
import {Change, announce, colourOf, isInView, isZoomed, middleOf, moveCursor, onChange, pickedLaps, view, zoomToSection} from "./view.js";

/**
 * @typedef {import("./data.js").Lap} Lap
 * @typedef {import("./series.js").Series} Series
 * @typedef {{lap: Lap, x: Series, z: Series}} Line
 * @typedef {{shares: number[], colours: string[], ends: string[]}} Shading each point's place from 0 to 1 on a ramp, and the words at its ends
 */

const MAP_MARGIN = 30, SMALLEST_SPAN_M = 20, ROAD_WIDTH_M = 10, SHADE_COUNT = 16;

let chosenColouring = "time";
let projection = {scale: 1, x: 0, y: 0};
/** The first is the road. @type {(Line & {dot?: Element})[]} */
let mapLines = [];

/** In pixels. @param {Line} line @param {number} distance */
function placeOn(line, distance) {
    return [projection.x + line.x.at(distance) * projection.scale, projection.y + line.z.at(distance) * projection.scale];
}

/** So many pixels to the right of a line, as it is driven. @param {Line} line @param {number} distance @param {number} pixels */
function placeBeside(line, distance, pixels) {
    const reach = Math.max(line.x.spacing, 20 / projection.scale), [x, y] = placeOn(line, distance);
    const [from, to] = [-reach, reach].map(offset => placeOn(line, clamp(distance + offset, 0, line.x.end)));
    const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
    return [x - pixels * Math.sin(heading), y + pixels * Math.cos(heading)];
}

/** A series that never changes has no points of its own. @param {Line} line */
function linePoints(line, from = view.from, to = view.to) {
    return pointsWithin(line.x.spacing < line.z.spacing ? line.x : line.z, from, to);
}

/** @param {number} width @param {number} height */
function fitProjection(width, height) {
    const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "z"]).map(axis =>
        extent(mapLines.flatMap(line => linePoints(line).map(distance => line[axis].at(distance)))));
    if (!(left <= right)) return;
    const fit = (/** @type {number} */ pixels, /** @type {number} */ metres) => Math.max(pixels - 2 * MAP_MARGIN, 1) / Math.max(metres, SMALLEST_SPAN_M);
    const scale = Math.min(fit(width, right - left), fit(height, bottom - top));
    projection = {scale, x: (width - (left + right) * scale) / 2, y: (height - (top + bottom) * scale) / 2};
}

/** @param {Lap} lap @param {number[]} distances @returns {Shading | undefined} */
function shadeByTime(lap, distances) {
    const delta = deltaOf(lap, view.reference);
    if (!delta) return undefined;
    // Over a stretch, since one step alone is mostly noise.
    const reach = Math.max(2 * delta.spacing, view.length / 200);
    const rates = distances.map(distance => {
        const from = clamp(distance - reach, 0, delta.end), to = clamp(distance + reach, 0, delta.end);
        return (delta.at(to) - delta.at(from)) / (to - from || 1);
    });
    // One spin must not turn the rest of the lap grey.
    const full = Math.max(rates.map(Math.abs).sort((a, b) => a - b)[Math.floor(rates.length * .85)], .1);
    return {shares: rates.map(rate => (rate / full + 1) / 2), colours: ["gain", "level", "loss"], ends: ["gains", "loses"]};
}

/** @param {Lap} lap @param {number[]} distances @returns {Shading | undefined} */
function shadeBySpeed(lap, distances) {
    const speed = traceOf(lap, "speed");
    if (!speed) return undefined;
    const speeds = distances.map(speed.at), [low, high] = extent(speeds);
    return {shares: speeds.map(value => (value - low) / (high - low || 1)), colours: ["slow", "fast"], ends: [numberText(low), `${numberText(high)} km/h`]};
}

/** @param {string[]} colours @param {number} share */
function rampColour(colours, share) {
    const place = share * (colours.length - 1), i = Math.min(Math.floor(place), colours.length - 2);
    // Through grey, the hue must not turn.
    const space = colours.includes("level") ? "srgb" : "oklch";
    return `color-mix(in ${space}, var(--${colours[i + 1]}-line) ${(place - i) * 100}%, var(--${colours[i]}-line))`;
}

/** One path for each shade. @param {Element} svg @param {Line} line @param {string} colouring */
function drawShadedLine(svg, line, colouring) {
    const distances = linePoints(line);
    const shading = distances.length > 0 && (colouring === "time" ? shadeByTime : shadeBySpeed)(line.lap, distances);
    if (!shading) return;
    const shades = Array.from({length: SHADE_COUNT + 1}, (_, i) => ({colour: rampColour(shading.colours, i / SHADE_COUNT), d: ""}));
    for (let i = 1; i < distances.length; i++)
        shades[Math.round(clamp(shading.shares[i], 0, 1) * SHADE_COUNT)].d += pathThrough([placeOn(line, distances[i - 1]), placeOn(line, distances[i])]);
    for (const {colour, d} of shades) if (d) addShape(svg, "path", {class: "shade", d, style: `stroke: ${colour}`, "stroke-width": 5});
    const key = byId("map-key");
    add(key, "b", line.lap.title, colourOf(line.lap));
    add(key, "span", shading.ends[0]);
    add(key, "span", "", {class: "ramp", style: `background: linear-gradient(to right, ${shades.map(({colour}) => colour).join()})`});
    add(key, "span", shading.ends[1]);
}

/** @param {Element} svg @param {Line} road @param {number} roadWidth @param {number[]} size of the map */
function drawLandmarks(svg, road, roadWidth, size) {
    const half = roadWidth / 2, label = (/** @type {number[]} */ [x, y]) => ({x, y: y + 4, "text-anchor": "middle"});
    addShape(svg, "path", {class: "mark", d: pathThrough([placeBeside(road, 0, -half - 3), placeBeside(road, 0, half + 3)])});
    const ahead = Math.min(16 / projection.scale, road.x.end), tip = Math.min(24 / projection.scale, road.x.end);
    addShape(svg, "path", {class: "scale", d: pathThrough([placeBeside(road, ahead, half + 3), placeBeside(road, tip, half + 7), placeBeside(road, ahead, half + 11)])});
    /** @type {number[][]} */
    const taken = [];
    for (const section of view.course.corners.filter(each => each.corner !== null && middleOf(each) <= road.x.end)) {
        const middle = middleOf(section), place = placeBeside(road, middle, (section.direction === "left" ? 1 : -1) * (half + 13));
        if (isInView(middle)) size.forEach((most, axis) => place[axis] = clamp(place[axis], 10, most - 22));
        if (taken.some(([x, y]) => Math.abs(x - place[0]) < 24 && Math.abs(y - place[1]) < 12)) continue;
        taken.push(place);
        addShape(svg, "text", {class: "name", ...label(place)}, `T${section.corner}`).onclick = () => zoomToSection(section);
    }
}

/** @param {Element} svg */
function drawBrakingPoints(svg) {
    const places = mapLines.flatMap(line => (line.lap.sections ?? []).flatMap(({brake_m}) =>
        brake_m !== null && isInView(brake_m) && brake_m <= line.x.end ? [{line, place: placeOn(line, brake_m)}] : []));
    for (const {line, place: [x, y]} of places) addShape(svg, "rect", {...colourOf(line.lap), x: x - 4, y: y - 4, width: 8, height: 8});
    if (places.length > 0) add(byId("map-key"), "span", "□ braking point");
}

/** @param {Element} svg @param {number} height */
function drawScale(svg, height) {
    const metres = roundStep(36 / projection.scale), right = 2 + metres * projection.scale;
    addShape(svg, "path", {class: "scale", d: `M2 ${height - 9}v4H${right}v-4`});
    addShape(svg, "text", {x: right + 6, y: height - 4}, `${metres} m`);
}

function drawMap() {
    mapLines = pickedLaps().flatMap(lap => {
        const x = traceOf(lap, "x"), z = traceOf(lap, "z");
        return x && z ? [{lap, x, z}] : [];
    });
    byId("map-card").hidden = mapLines.length === 0;
    if (mapLines.length === 0) return;
    const {width, height} = byId("map").getBoundingClientRect(), svg = emptied("map"), road = mapLines[0];
    const compared = mapLines.find(line => line.lap === view.compared);
    const colouring = chosenColouring === "time" && !compared ? "speed" : chosenColouring;
    for (const button of byId("colouring").querySelectorAll("button")) {
        button.hidden = button.value === "time" && !compared;
        setAttributes(button, {"aria-pressed": button.value === colouring});
    }
    emptied("map-key");
    fitProjection(width, height);
    const roadWidth = clamp(ROAD_WIDTH_M * projection.scale, 11, 44);
    addShape(svg, "path", {class: "road", "stroke-width": roadWidth, d: pathThrough(linePoints(road, 0, view.length).map(distance => placeOn(road, distance)))});
    for (const line of mapLines)
        addShape(svg, "path", {...colourOf(line.lap), d: pathThrough(linePoints(line).map(distance => placeOn(line, distance)))});
    if (colouring === "lines") add(byId("map-key"), "span", "The lines driven, over a band that follows the reference");
    else drawShadedLine(svg, compared ?? road, colouring);
    drawLandmarks(svg, road, roadWidth, [width, height]);
    if (isZoomed()) drawBrakingPoints(svg);
    drawScale(svg, height);
    for (const line of mapLines) line.dot = addShape(svg, "circle", {...colourOf(line.lap), r: 6});
}

function drawMapCursor() {
    for (const line of mapLines) {
        const [cx, cy] = placeOn(line, Math.min(view.cursor, line.x.end));
        if (line.dot) setAttributes(line.dot, {cx, cy});
    }
}

/** @param {PointerEvent} event */
function pointAtMap(event) {
    const box = byId("map").getBoundingClientRect();
    let nearest = {distance: view.cursor, pixels: Infinity};
    for (const distance of linePoints(mapLines[0])) {
        const [x, y] = placeOn(mapLines[0], distance), pixels = Math.hypot(box.left + x - event.clientX, box.top + y - event.clientY);
        if (pixels < nearest.pixels) nearest = {distance, pixels};
    }
    moveCursor(nearest.distance);
}

export function startMap() {
    byId("map").onpointermove = byId("map").onpointerdown = pointAtMap;
    for (const button of byId("colouring").querySelectorAll("button")) {
        button.onclick = () => {
            chosenColouring = button.value;
            announce(Change.ZOOM);
        };
    }
    onChange(Change.ZOOM, drawMap);
    onChange(Change.CURSOR, drawMapCursor);
}
