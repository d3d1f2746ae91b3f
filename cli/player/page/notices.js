// The message over the picture, and the bar that shows long work.
import {byId, field, onClick, setText} from "./elements.js";

const GOOD_NEWS_MS = 4000;
let noticeTimer = 0;

export function closeNotice() {
    clearTimeout(noticeTimer);
    byId("notice").hidden = true;
}

/** Bad news stays until it is closed.
 * @param {string} text @param {{isBad?: boolean, action?: {label: string, run: () => unknown}}} options */
export function notify(text, {isBad = false, action} = {}) {
    closeNotice();
    byId("notice").hidden = false;
    byId("notice").classList.toggle("bad", isBad);
    setText("notice-text", text);
    setText("notice-action", action?.label ?? "");
    byId("notice-action").hidden = !action;
    byId("notice-action").onclick = () => action?.run();
    if (!isBad) noticeTimer = setTimeout(closeNotice, GOOD_NEWS_MS);
}

/** For what the page cannot go on after. @param {unknown} cause */
export function fail(cause) {
    document.body.dataset.state = "failed";
    showProgress("");
    notify(cause instanceof Error ? cause.message : String(cause), {isBad: true});
}

/** An empty text hides it. @param {string} text */
export function showProgress(text, percent = 0) {
    byId("progress").hidden = text === "";
    setText("progress-text", text);
    field("progress-bar").value = String(percent);
}

onClick("notice-close", closeNotice);
