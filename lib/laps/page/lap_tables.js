// The table of laps and sectors, in which laps are picked, and that of two races lap by lap.
import {comparedRaces, data, findLap, isTimed} from "./data.js";
import {add, addButton, byId, deltaClass, deltaText, emptied, secondsText, setAttributes} from "./elements.js";
import {Change, colourOf, onChange, setReference, showCourse, togglePick, view} from "./view.js";

/** @typedef {import("./data.js").Lap} Lap */

const KIND_TAGS = {whole: "", pit: "pit", out: "out", cut_off: "cut off"};

/** @type {{lap: Lap, row: HTMLElement, box: HTMLInputElement, radio: HTMLInputElement, gap: HTMLElement}[]} */
let lapRows = [];

/** @param {Element} table @param {string[]} headings */
function addHeadings(table, headings) {
    const row = add(add(table, "thead"), "tr");
    for (const heading of headings) add(row, "th", heading, {scope: "col"});
}

/** @param {Element} body @param {Lap} lap */
function addLapRow(body, lap) {
    const {best_ms, best_sectors_ms, counted_laps} = view.course;
    const timeClass = (/** @type {boolean} */ isBest) => ({class: lap.kind !== "whole" ? "dim" : isBest && counted_laps > 1 ? "best" : ""});
    const row = add(body, "tr"), label = add(add(row, "th", "", {scope: "row"}), "label");
    const box = add(label, "input", "", {type: "checkbox", "aria-label": `Draw ${lap.title}`});
    add(label, "span", String(lap.lap));
    if (lap.kind !== "whole") add(label, "span", KIND_TAGS[lap.kind], {class: "tag"});
    const radio = add(add(row, "td"), "input", "", {type: "radio", name: "reference", "aria-label": `${lap.title} as the reference`});
    add(row, "td", secondsText(lap.time_ms), timeClass(lap.time_ms === best_ms));
    const gap = add(row, "td");
    best_sectors_ms.forEach((best, i) => add(row, "td", secondsText(lap.sectors_ms[i]), timeClass(best !== null && lap.sectors_ms[i] === best)));
    box.disabled = radio.disabled = !lap.traces;
    box.onchange = () => togglePick(lap);
    radio.onchange = () => setReference(lap);
    lapRows.push({lap, row, box, radio, gap});
}

/** Laps with no course are listed under the first. */
function drawLapTable() {
    const table = emptied("laps"), {best_sectors_ms, counted_laps, ideal_ms} = view.course, index = data.courses.indexOf(view.course);
    const headings = ["Lap", "Ref.", "Time", "Gap", ...best_sectors_ms.map((_, i) => `S${i + 1}`)];
    addHeadings(table, headings);
    lapRows = [];
    for (const outing of data.files) {
        const laps = outing.laps.filter(lap => (lap.course ?? 0) === index);
        if (laps.length === 0 && outing.laps.length > 0) continue;
        const body = add(table, "tbody"), heading = add(add(body, "tr", "", {class: "file"}), "th", "", {colspan: headings.length, scope: "rowgroup", title: outing.file});
        add(heading, "b", outing.title);
        const file = outing.file.replace(/.*\//, "");
        const facts = [!file.startsWith(outing.title) && file, outing.car, outing.laps_from ? `laps from ${outing.laps_from}` : "no laps were found"];
        add(heading, "span", ` ${facts.filter(Boolean).join(" · ")}`, {class: "note"});
        for (const lap of laps) addLapRow(body, lap);
    }
    if (counted_laps < 2) return;
    const ideal = add(add(table, "tfoot"), "tr");
    add(ideal, "th", "Ideal", {scope: "row", colspan: 2});
    add(ideal, "td", secondsText(ideal_ms), {class: "best"});
    add(ideal, "td", "", {id: "ideal-gap"});
    for (const best of best_sectors_ms) add(ideal, "td", secondsText(best), {class: "best"});
}

/** @param {Element} cell @param {number | null} ms */
function showGap(cell, ms) {
    const gap = ms !== null && isTimed(view.reference) ? ms - view.reference.time_ms : null;
    cell.textContent = gap === null ? "" : deltaText(gap);
    cell.className = deltaClass(gap ?? 0);
}

function markPicks() {
    for (const {lap, row, box, radio, gap} of lapRows) {
        box.checked = view.picks.has(lap);
        radio.checked = lap === view.reference;
        setAttributes(row, box.checked ? {...colourOf(lap), class: "picked"} : {class: "", style: ""});
        showGap(gap, isTimed(lap) && lap !== view.reference ? lap.time_ms : null);
    }
    if (view.course.counted_laps > 1) showGap(byId("ideal-gap"), view.course.ideal_ms);
}

/** Of laps on different forks, only B's is shown. @param {(Lap | undefined)[]} pair */
function showPair(pair) {
    const laps = pair.flatMap(lap => lap?.traces ? [lap] : []);
    if (laps.length === 0) return;
    showCourse(data.courses[laps[laps.length - 1].course ?? 0], laps);
    byId("charts").focus();
}

function drawRaceTable() {
    if (!comparedRaces) return;
    const {a, b, pairs} = comparedRaces;
    byId("race-card").hidden = false;
    addHeadings(byId("race"), ["Lap", data.files[a.index].title, data.files[b.index].title, "Delta", "Gap so far"]);
    const body = add(byId("race"), "tbody");
    let gap = 0;
    for (const pair of pairs) {
        const row = add(body, "tr"), heading = add(row, "th", "", {scope: "row"});
        addButton(heading, String(pair.lap), () => showPair([findLap(a.index, pair.a_lap), findLap(b.index, pair.lap)]), {"aria-label": `Draw lap ${pair.lap}`});
        if (data.courses.length > 1) add(heading, "span", `${pair.stage ?? ""} `, {class: "dim"});
        if (!pair.whole) add(heading, "span", "as far as both went", {class: "tag"});
        for (const ms of [pair.a_ms, pair.b_ms]) add(row, "td", secondsText(ms));
        for (const ms of [pair.delta_ms, gap += pair.delta_ms]) add(row, "td", deltaText(ms), {class: deltaClass(ms)});
    }
}

export function scrollToReference() {
    const pane = /** @type {HTMLElement} */ (byId("laps").parentElement), row = lapRows.find(({lap}) => lap === view.reference)?.row;
    if (row && row.offsetTop > pane.clientHeight * .75) pane.scrollTop = row.offsetTop - pane.clientHeight / 2;
}

export function startLapTables() {
    drawRaceTable();
    onChange(Change.COURSE, drawLapTable);
    onChange(Change.LAPS, markPicks);
}
