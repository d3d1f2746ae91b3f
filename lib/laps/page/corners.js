// The corners, as buttons over the charts and as a table. Choosing one zooms to it.
import {add, addButton, byId, deltaClass, deltaText, emptied, numberText, secondsText, setAttributes, setNote} from "./elements.js";
import {Change, colourOf, onChange, sectionAtCursor, sectionDelta, view, zoomOutFully, zoomToSection} from "./view.js";

/** @typedef {import("./data.js").Section} Section */

/** @type {[string, "brake_m" | "lowest_kmh" | "throttle_m"][]} */
const CORNER_FIGURES = [["Brakes at, m", "brake_m"], ["Lowest, km/h", "lowest_kmh"], ["Throttle at, m", "throttle_m"]];

/** @type {{section: Section, button: HTMLElement, row: HTMLElement}[]} */
let cornerRows = [];

/** @param {Section} section */
function addCornerButton(section, delta = NaN) {
    const toggle = () => view.section === section ? zoomOutFully() : zoomToSection(section);
    const button = addButton(byId("corner-buttons"), `T${section.corner} `, toggle);
    if (!Number.isNaN(delta)) add(button, "span", deltaText(delta), {class: deltaClass(delta)});
    return button;
}

/** @param {import("./data.js").Cornering | undefined} cornering @param {(typeof CORNER_FIGURES)[number][1]} figure */
function figureText(cornering, figure) {
    return (figure === "throttle_m" && cornering?.stuck_throttle && cornering.throttle_m !== null ? "≈" : "") + numberText(cornering?.[figure]);
}

/** A bar from the middle, to the right for a loss. @param {Element} cell @param {number} share from -1 to 1 */
function addMeter(cell, share) {
    const [from, to] = [Math.min(share, 0), Math.max(share, 0)].map(end => `${50 + 50 * end}%`);
    const colour = `var(--${share < 0 ? "gain" : "loss"}-line)`;
    add(cell, "span", "", {class: "meter", style: `background: linear-gradient(to right, var(--raised) ${from}, ${colour} ${from} ${to}, var(--raised) ${to})`});
}

/** @param {Element} table @param {import("./data.js").Lap[]} laps @param {boolean} hasMeanLoss */
function addCornerHeadings(table, laps, hasMeanLoss) {
    const row = add(add(table, "thead"), "tr");
    add(row, "th", "Corner", {scope: "col"});
    add(row, "th", laps.length > 1 ? "Delta, s" : "Time, s", {scope: "col"});
    for (const [heading] of CORNER_FIGURES) add(row, "th", heading, {scope: "colgroup", colspan: laps.length});
    if (hasMeanLoss) add(row, "th", "Mean loss, s", {scope: "col", title: "Of all whole laps, against the quickest through this corner"});
}

/** @param {import("./data.js").Lap[]} laps */
function sayWhatWasJudged(laps) {
    const notes = /** @type {const} */ ([["brake_from", "brake", "braking"], ["throttle_from", "throttle", "the return to it"]]).flatMap(([key, pedal, what]) => {
        const titles = new Set(laps.filter(lap => lap.outing[key] === "speed").map(lap => lap.outing.title));
        return titles.size > 0 ? [`No ${pedal} was logged for ${[...titles].join(" or ")}, so ${what} is judged from the speed.`] : [];
    });
    if (laps.some(lap => lap.sections?.some(({stuck_throttle}) => stuck_throttle))) notes.push("At ≈ the logged throttle is stuck, so that is judged from the speed.");
    setNote("judged", notes.join(" "));
}

function drawCorners() {
    const laps = view.compared ? [view.reference, view.compared] : [view.reference], hasMeanLoss = view.course.counted_laps > 2;
    const sections = view.course.corners.filter(section => section.corner !== null && section.from_m < view.length);
    const greatest = sections.reduce((most, _, i) => Math.max(most, Math.abs(sectionDelta(i)) || 0), 1);
    const costliest = sections.toSorted((a, b) => (b.mean_loss_ms ?? 0) - (a.mean_loss_ms ?? 0)).slice(0, Math.min(3, sections.length / 2));
    const table = emptied("corners"), key = emptied("corners-key");
    emptied("corner-buttons").hidden = byId("corners-card").hidden = sections.length === 0;
    laps.forEach((lap, i) => {
        if (i > 0) key.append(", then ");
        add(key, "b", lap.title, colourOf(lap));
    });
    addCornerHeadings(table, laps, hasMeanLoss);
    const body = add(table, "tbody");
    cornerRows = sections.map((section, i) => {
        const row = add(body, "tr"), heading = add(row, "th", "", {scope: "row"}), delta = sectionDelta(i);
        addButton(heading, `T${section.corner}`, () => {
            zoomToSection(section);
            byId("charts").focus({preventScroll: true});
            byId("charts-card").scrollIntoView();
        });
        add(heading, "span", [section.direction, section.radius_m && `R${section.radius_m}`].filter(Boolean).join(", "), {class: "dim"});
        if (view.compared) addMeter(add(row, "td", deltaText(delta), {class: deltaClass(delta)}), delta / greatest || 0);
        else add(row, "td", secondsText(view.reference.sections?.[i]?.time_ms));
        for (const [, figure] of CORNER_FIGURES)
            for (const lap of laps) add(row, "td", figureText(lap.sections?.[i], figure), colourOf(lap));
        if (hasMeanLoss) add(row, "td", secondsText(section.mean_loss_ms), {class: costliest.includes(section) ? "costly" : ""});
        return {section, row, button: addCornerButton(section, delta)};
    });
    sayWhatWasJudged(laps);
}

function markCorners() {
    const here = sectionAtCursor();
    for (const {section, row, button} of cornerRows) {
        for (const element of [row, button]) element.classList.toggle("here", section === here);
        setAttributes(button, {"aria-pressed": section === view.section});
    }
}

export function startCorners() {
    onChange(Change.LAPS, drawCorners);
    onChange(Change.CURSOR, markCorners);
}
