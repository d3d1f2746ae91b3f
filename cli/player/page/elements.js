// Small helpers for the document, and for times as the game shows them.

export const TICKS_PER_SECOND = 60;

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = id => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/** Leaves the document alone if nothing changes, since this is called for every frame.
 * @param {string} id @param {string} text */
export function setText(id, text) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/** @param {number} ms */
export const timeText = ms => `${Math.floor(ms / 60000)}:${(ms % 60000 / 1000).toFixed(3).padStart(6, "0")}`;

/** @param {number} tick */
export const tickText = tick => timeText(Math.round(tick * 1000 / TICKS_PER_SECOND));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);

/** Chooses the next option of a list, as if by hand. @param {string} id */
export function chooseNext(id) {
    const select = /** @type {HTMLSelectElement} */ (byId(id));
    select.selectedIndex = (select.selectedIndex + 1) % select.length;
    select.dispatchEvent(new Event("change"));
}
