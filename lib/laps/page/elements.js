// Making elements, and wording numbers. Users' text only ever goes in as text.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @template {Element} E @param {E} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {Element} parent @param {T} tag @param {Attributes} attributes */
export function add(parent, tag, text = "", attributes = {}) {
    const element = setAttributes(document.createElement(tag), attributes);
    element.textContent = text;
    return parent.appendChild(element);
}

/** @param {Element} parent @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes */
export function addShape(parent, tag, attributes = {}, text = "") {
    const element = setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
    element.textContent = text;
    return parent.appendChild(element);
}

/** @param {Element} parent @param {string} text @param {() => void} action @param {Attributes} attributes */
export function addButton(parent, text, action, attributes = {}) {
    const button = add(parent, "button", text, {type: "button", ...attributes});
    button.onclick = action;
    return button;
}

/** @param {string} id */
export function emptied(id) {
    byId(id).replaceChildren();
    return byId(id);
}

/** Shows a paragraph only while it has something to say. @param {string} id @param {string} text */
export function setNote(id, text) {
    byId(id).textContent = text;
    byId(id).hidden = text === "";
}

/** @param {number[][]} points */
export function pathThrough(points) {
    return points.map(([x, y], i) => `${i === 0 ? "M" : "L"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

/** With a true minus sign, and a dash for none. @param {number | null | undefined} value */
export function numberText(value, decimals = 0) {
    if (value === null || value === undefined || Number.isNaN(value)) return "–";
    const digits = Math.abs(value).toFixed(decimals);
    return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

/** @param {number | null | undefined} ms */
export function secondsText(ms) {
    return numberText((ms ?? NaN) / 1000, 3);
}

/** @param {number} ms */
export function deltaText(ms) {
    return (Math.round(ms) >= 0 ? "+" : "") + secondsText(Math.round(ms));
}

/** @param {number} ms */
export function deltaClass(ms) {
    return ms < 0 ? "gain" : ms > 0 ? "loss" : "dim";
}

/** @param {number} count @param {string} noun */
export function countText(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
