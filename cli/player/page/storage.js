// What outlasts a reload, where the browser allows it. Other pages may share it, so none of it is trusted.

/** What could not be stored lasts as long as the page. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
    try {
        return unstored.get(key) ?? localStorage.getItem(`chicane.${key}`) ?? "";
    } catch {
        return "";
    }
}

/** Returns whether it will outlast a reload. @param {string} key @param {string} value */
export function remember(key, value) {
    try {
        localStorage.setItem(`chicane.${key}`, value);
        unstored.delete(key);
        return true;
    } catch {
        unstored.set(key, value);
        return false;
    }
}
