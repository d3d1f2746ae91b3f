// What is said above the charts: the course, the verdict, the figures, and the laps that are drawn.
import {comparedRaces, data, deltaOf, drawableLaps, findLap, isTimed} from "./data.js";
import {add, addButton, byId, countText, deltaText, emptied, secondsText} from "./elements.js";
import {Change, colourOf, onChange, pickedLaps, sectionDelta, setCompared, showCourse, view} from "./view.js";

/** @param {string} subject @param {number} delta @param {string} other */
function verdictOn(subject, delta, other) {
    return delta === 0 ? `${subject} is level with ${other}` : `${subject} is ${secondsText(Math.abs(delta))} s ${delta < 0 ? "quicker" : "slower"} than ${other}`;
}

function verdictOnLaps() {
    const {reference, compared} = view, delta = compared && deltaOf(compared, reference);
    if (!compared || !delta) return `${reference.title}: ${secondsText(reference.time_ms)} s${isTimed(reference) ? "" : ", cut off"}`;
    const verdict = verdictOn(compared.title, Math.round(delta.at(delta.end)), reference.title.replace(/^Lap(?= \d+$)/, "lap"));
    return isTimed(reference) && isTimed(compared) ? verdict : `${verdict}, as far as both went`;
}

function verdictOnRaces() {
    if (!comparedRaces) return "";
    const {a, b, pairs} = comparedRaces;
    const span = data.whole ? `Over all ${pairs.length} laps` : "As far as both went";
    return `${span}, ${verdictOn(data.files[b.index].title, b.time_ms - a.time_ms, data.files[a.index].title)}.`;
}

/** Where a slower lap loses, or a quicker one gains. */
function adviceOnCorners() {
    const corners = view.course.corners.map(({corner}, i) => ({corner, delta: sectionDelta(i) || 0})).filter(({corner}) => corner !== null);
    const sign = corners.reduce((sum, {delta}) => sum + delta, 0) < 0 ? -1 : 1;
    const telling = corners.filter(({delta}) => delta * sign > 0).sort((a, b) => (b.delta - a.delta) * sign).slice(0, 3);
    const list = new Intl.ListFormat("en-GB").format(telling.map(({corner, delta}) => `T${corner} (${deltaText(delta)})`));
    return telling.length > 0 ? `It ${sign < 0 ? "gains" : "loses"} most in ${list}.` : "";
}

function drawVerdict() {
    byId("verdict").textContent = verdictOnLaps();
    const caveat = view.reference.traces?.speed ? "" : "With no speed or positions logged, places and sectors are only shares of time.";
    byId("advice").textContent = `${caveat || adviceOnCorners()} ${verdictOnRaces()}`;
    document.title = `${verdictOnLaps()} – Chicane`;
}

/** @param {string} name @param {string} value @param {string} remark */
function addFigure(name, value, remark) {
    const figure = add(byId("figures"), "div");
    add(figure, "dt", name);
    add(add(figure, "dd", value), "small", remark, {title: remark});
}

function drawCourseFigures() {
    const {name, length_m, corners, best, best_ms, ideal_ms, mean_ms, deviation_ms, counted_laps} = view.course;
    const names = new Set([data.track, data.courses.length > 1 ? null : name].filter(Boolean));
    byId("venue").textContent = [...names, `${length_m} m`, countText(corners.filter(({corner}) => corner !== null).length, "corner")].join(" · ");
    /** @type {HTMLSelectElement} */ (byId("stage")).value = String(data.courses.indexOf(view.course));
    emptied("figures").hidden = counted_laps < 2;
    if (!best || best_ms === null || ideal_ms === null) return;
    addFigure("Best lap", `${secondsText(best_ms)} s`, findLap(best.file, best.lap)?.title ?? "");
    addFigure("Ideal lap", `${secondsText(ideal_ms)} s`, `${secondsText(best_ms - ideal_ms)} s to find`);
    addFigure(`Mean of ${counted_laps}`, `${secondsText(mean_ms)} s`, `± ${secondsText(deviation_ms)} s`);
}

function drawPicks() {
    const hadFocus = byId("picks").contains(document.activeElement), list = emptied("picks");
    for (const lap of pickedLaps()) {
        const {style} = colourOf(lap), isCompared = lap === view.compared;
        const chip = lap === view.reference ? add(list, "span", "", {style}) : addButton(list, "", () => setCompared(lap), {style, "aria-pressed": isCompared});
        add(chip, "b", `${lap.title} `);
        add(chip, "span", lap === view.reference && view.compared ? "reference" : secondsText(lap.time_ms), {class: "dim"});
        if (hadFocus && isCompared) chip.focus();
    }
}

export function startHeading() {
    const stage = /** @type {HTMLSelectElement} */ (byId("stage"));
    data.courses.forEach((course, i) => {
        if (drawableLaps(course).length > 0) add(stage, "option", course.name ?? `Stage ${i + 1}`, {value: i});
    });
    stage.hidden = data.courses.length < 2;
    stage.onchange = () => showCourse(data.courses[Number(stage.value)]);
    onChange(Change.COURSE, drawCourseFigures);
    onChange(Change.LAPS, drawVerdict);
    onChange(Change.LAPS, drawPicks);
}
