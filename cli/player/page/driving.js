// From the grid to the finish: the panels, and what their buttons do.
import {findBest, keepBest} from "./bests.js";
import {byId, capitalised, field, make, onClick, setText, timeText} from "./elements.js";
import {call, PHASE, readContents, readFault, readStatus, SOURCE, writeRun} from "./engine.js";
import {venueText} from "./heading.js";
import {closeNotice, notify} from "./notices.js";
import {openFile} from "./opening.js";
import {redraw} from "./screen.js";
import {restoreSound, toggleSound, unblockSound} from "./speaker.js";
import {recall, remember} from "./storage.js";
import {download} from "./transfer.js";
import {showRace} from "./watching.js";

/** What is known of the run once it has crossed the line. @type {{isBest: boolean, isStored: boolean} | undefined} */
let finish;

const runHash = () => readContents().run?.setup.hash ?? "";

/** @param {number} ms */
const replayName = ms => `${field("name").value.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "run"}${ms > 0 ? `-${timeText(ms).replace(/\D/g, "-")}` : ""}.replay`;

/** @param {import("./engine.js").Driver} opponent @param {number} ownMs */
function opponentRow({name, paint, ms}, ownMs) {
    const swatch = make("i", ""), gap = ownMs - ms;
    swatch.style.background = `#${paint.toString(16).padStart(6, "0")}`;
    const row = make("li", "", swatch, make("span", "name", name), " ", make("span", "", ms > 0 ? timeText(ms) : "no time"));
    if (ms > 0 && ownMs > 0) row.append(" ", make("span", gap > 0 ? "loss" : "gain", `${gap < 0 ? "−" : "+"}${(Math.abs(gap) / 1000).toFixed(3)}`));
    return row;
}

/** @param {import("./engine.js").Contents} contents @param {string} phase */
function remarkText({run, race, setups}, phase) {
    if (!run || phase === "paused") return "";
    if (phase === "ready") {
        const isUnranked = race?.verdict === "ghost" && !setups.some(setup => setup.hash === race.setupHash);
        return isUnranked ? "A ghost lacks part of its race, so this run will not rank beside it." : run.opponents.length > 0 ? "You race against" : "Set a time.";
    }
    return [run.bestLapMs > 0 && run.setup.mode === "trial" && run.setup.laps !== 1 && `Best lap ${timeText(run.bestLapMs)}.`, run.penaltyMs > 0 && `Penalties ${timeText(run.penaltyMs)}.`,
        finish?.isBest && !finish.isStored && "This browser will not store it: download it to keep it."].filter(Boolean).join(" ");
}

/** @param {import("./engine.js").Status} status */
function showPanel({phase, runMs}) {
    const contents = readContents(), {run, race} = contents;
    if (!run) return;
    const ending = runMs === 0 ? run.isOutOfTime ? "Time is up" : "Stopped" : finish?.isBest ? "New best" : "Finished";
    setText("venue", venueText(run.setup));
    setText("panel-title", phase === "ready" ? "On the grid" : phase === "paused" ? "Paused" : ending);
    setText("go", phase === "ready" ? "Start" : phase === "paused" ? "Continue" : "Race again");
    setText("result", runMs > 0 ? timeText(runMs) : "");
    setText("remark", remarkText(contents, phase));
    byId("opponents").replaceChildren(...run.opponents.map(opponent => opponentRow(opponent, runMs)));
    byId("watch-best").hidden = byId("download-best").hidden = !findBest(run.setup.hash);
    byId("leave").hidden = !race;
}

/** Brings the page into the module's phase. */
export function showPhase() {
    const status = readStatus(), {phase} = status, was = document.body.dataset.state;
    // The best is kept at the line, in case the driver does not wait for the car to stop.
    if (status.runMs > 0 && !finish) {
        const isBest = status.runMs < (findBest(runHash())?.ms ?? Infinity);
        finish = {isBest, isStored: isBest && keepBest(runHash(), writeRun())};
    }
    if (phase === was || was === "failed") return;
    document.body.dataset.state = phase;
    if (phase === "watching") showRace();
    else showPanel(status);
    if (phase !== "watching" || was !== "loading") byId(phase === "watching" ? "play" : phase === "driving" ? "picture" : "go").focus({preventScroll: true});
    redraw();
}

/** @param {keyof PHASE} phase */
function enter(phase) {
    call("setPhase", PHASE[phase]);
    showPhase();
}

function goToGrid() {
    const isManual = field("gears").value === "manual";
    if (!call("goToGrid", Number(field("setup").value), field("name").value.trim(), isManual)) {
        notify(readFault(), {isBad: true});
        return;
    }
    finish = undefined;
    call("setBest", findBest(runHash())?.file ?? 0);
    document.body.classList.toggle("is-manual", isManual);
    showPhase();
    showPanel(readStatus());
    redraw();
}

function startRun() {
    remember("name", field("name").value);
    remember("gears", field("gears").value);
    unblockSound();
    closeNotice();
    goToGrid();
    enter("driving");
}

export function offerRace() {
    const {setups, race} = readContents();
    const carsDiffer = new Set(setups.map(setup => setup.car)).size === setups.length;
    byId("setup").replaceChildren(...setups.map((setup, i) => new Option(carsDiffer ? capitalised(setup.car) : venueText(setup), String(i))));
    field("setup").value = String(Math.max(setups.findIndex(setup => setup.hash === race?.setupHash), 0));
    goToGrid();
}

function go() {
    if (readStatus().phase === "paused") enter("driving");
    else startRun();
}

function nextView() {
    call("set", "view", "next");
    redraw();
}

const pauseRun = () => enter("paused");
const togglePause = () => enter(readStatus().phase === "paused" ? "driving" : "paused");

/** By the names of keys and of a pad's buttons. @type {Record<string, () => void>} */
export const drivingCommands = {
    KeyP: togglePause,
    Escape: () => readStatus().phase === "ready" ? enter("watching") : togglePause(),
    Backspace: startRun,
    KeyV: nextView,
    PadY: nextView,
    PadBack: startRun,
    PadStart: () => readStatus().phase === "driving" ? pauseRun() : go(),
};

/** @typedef {(name: string, bytes: Uint8Array) => unknown} FileUse */

/** @type {FileUse} */
const watchOwnRun = (name, bytes) => openFile(name, bytes, SOURCE.ownRun);

/** @param {FileUse} use */
const useRun = use => use(replayName(readStatus().runMs), writeRun());

/** @param {FileUse} use */
function useBest(use) {
    const best = findBest(runHash());
    if (best) use(replayName(best.ms), best.bytes);
}

export function startDriving() {
    field("name").value = recall("name").slice(0, field("name").maxLength);
    field("gears").value = recall("gears") === "manual" ? "manual" : "auto";
    onClick("race", () => {
        restoreSound();
        offerRace();
    });
    onClick("go", go);
    byId("name").addEventListener("keydown", event => event.key === "Enter" && !event.isComposing && byId("go").click());
    byId("setup").addEventListener("change", goToGrid);
    onClick("to-grid", goToGrid);
    onClick("again", startRun);
    onClick("restart", startRun);
    onClick("pause", pauseRun);
    onClick("next-view", nextView);
    onClick("end", () => enter("finished"));
    onClick("leave", () => enter("watching"));
    onClick("panel-sound", toggleSound);
    onClick("download", () => useRun(download));
    onClick("watch-run", () => useRun(watchOwnRun));
    onClick("download-best", () => useBest(download));
    onClick("watch-best", () => useBest(watchOwnRun));
    // A ghost that is dropped on the grid joins it.
    addEventListener("chicane-opened", () => readStatus().phase === "ready" && goToGrid());
    addEventListener("blur", pauseRun);
    addEventListener("gamepaddisconnected", pauseRun);
    document.addEventListener("visibilitychange", () => document.hidden && pauseRun());
}
