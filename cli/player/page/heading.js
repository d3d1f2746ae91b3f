// What the page is of, in its heading.
import {byId, capitalised, counted, setText} from "./elements.js";

/** @param {import("./engine.js").Setup} setup */
export function venueText({track, stage, mode, laps, rivals, car}) {
    const length = mode !== "trial" ? capitalised(mode) : laps > 0 ? counted(laps, "lap") : "Endless";
    return [track, stage !== track && stage, length, rivals > 0 && counted(rivals, "rival"), capitalised(car)].filter(Boolean).join(" · ");
}

/** @param {string} title */
export function showTitle(title) {
    setText("title", title);
    document.title = title;
}

/** @param {string | null} url @param {string | null} text */
export function showWayBack(url, text) {
    byId("back").hidden = url === null;
    byId("back").setAttribute("href", url ?? "");
    setText("back-text", text ?? "Back");
}
