// The controls and the facts of the race that is watched.
import {byId, chooseNext, field, make, onClick, setText, tickText, TICKS_PER_SECOND, timeText} from "./elements.js";
import {call, fileBytes, readContents, readStatus} from "./engine.js";
import {venueText} from "./heading.js";
import {copyLink} from "./link.js";
import {redraw} from "./screen.js";
import {toggleSound} from "./speaker.js";
import {download} from "./transfer.js";

const SKIP_TICKS = 5 * TICKS_PER_SECOND, MOST_LAPS_SHOWN = 200, DETAILS_LEAST_WIDTH_PX = 1000;
let resumesAfterDrag = false;

/** @param {import("./engine.js").Race} race */
function showVerdict({verdict, reason, stateHash = "", lastTick}) {
    const [word, finding] = {
        ok: ["✓ Verified", "This page has simulated the race again from its inputs, and it came out as recorded."],
        incomplete: ["Incomplete", `The recording was cut short at ${tickText(lastTick)}. What is there is sound.`],
        diverged: ["✕ Diverged", `The race did not come out as recorded, so it plays only up to ${tickText(lastTick)}. ${reason}`],
        ghost: ["Ghost", "A ghost has no inputs, so it cannot be verified."],
    }[verdict];
    document.body.dataset.verdict = verdict;
    setText("verdict", word);
    setText("finding", finding);
    setText("state-hash", stateHash);
    byId("hash-line").hidden = stateHash === "";
}

/** @param {import("./engine.js").Race} race */
function showLaps({laps: all, firstTick, lastTick, setup}) {
    const laps = all.slice(0, MOST_LAPS_SHOWN), best = Math.min(...all.map(lap => lap.ms)), isTrial = setup.mode === "trial", noun = isTrial ? "Lap" : "Stage";
    setText("laps-heading", `${noun}s`);
    byId("laps-heading").hidden = byId("laps").hidden = laps.length === 0;
    byId("laps").replaceChildren(...laps.map(({number, ms}, i) => {
        // Stages differ in length, so none is the best.
        const isBest = isTrial && ms === best && laps.length > 1;
        const button = make("button", isBest ? "best" : "", make("span", "", `${noun} ${number}${isBest ? " · best" : ""}`), " ", make("span", "", timeText(ms)));
        button.onclick = () => seek(laps[i - 1]?.endTick ?? firstTick);
        return make("li", "", button);
    }));
    byId("marks").replaceChildren(...laps.map(({endTick}) => {
        const mark = make("i", "");
        mark.style.left = `${100 * (endTick - firstTick) / (lastTick - firstTick)}%`;
        return mark;
    }));
}

/** Call it when a file has been added, or another car is followed. */
export function showRace() {
    const {race, ghosts} = readContents();
    document.body.dataset.ghosts = String(ghosts.length);
    redraw();
    if (!race) return;
    showVerdict(race);
    showLaps(race);
    if (readStatus().phase === "watching") setText("venue", venueText(race.setup));
    setText("length", `/ ${tickText(race.lastTick)}`);
    Object.assign(field("timeline"), {min: race.firstTick, max: race.lastTick});
    byId("follow").replaceChildren(...[...race.cars, ...ghosts].map(({follow, name, ms}) =>
        new Option(`${name || "Driver"}${ms > 0 ? ` · ${timeText(ms)}` : ""}${follow.startsWith("ghost") ? " (ghost)" : ""}`, follow)));
    field("follow").value = race.ghost > 0 ? `ghost:${race.ghost}` : String(race.car);
}

/** @param {import("./engine.js").Status} status */
export function showPlayback({tick, isMoving, speedStep, view, model}) {
    const timeline = field("timeline"), first = Number(timeline.min);
    timeline.value = String(tick);
    timeline.ariaValueText = tickText(tick);
    timeline.style.setProperty("--share", String((tick - first) / Math.max(Number(timeline.max) - first, 1)));
    setText("now", tickText(tick));
    if (byId("play").ariaLabel !== (isMoving ? "Pause" : "Play")) {
        byId("play").ariaLabel = isMoving ? "Pause" : "Play";
        byId("play-icon").setAttribute("href", isMoving ? "#i-pause" : "#i-play");
    }
    for (const [id, value] of Object.entries({speed: String(speedStep), view, model})) {
        // A list that is open must be left alone.
        if (byId(id).dataset.shown !== value) field(id).value = byId(id).dataset.shown = value;
    }
}

/** @param {"seek" | "step" | "togglePause" | "changeSpeed"} name */
function control(name, amount = 0) {
    call(name, amount);
    redraw();
}

/** @param {number} tick */
function seek(tick) {
    control("seek", tick);
}

/** @param {boolean} plays */
export function setPlaying(plays) {
    if (readStatus().isMoving !== plays) control("togglePause");
}

export const autoplay = () => setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);

export function toggleFullScreen() {
    // It may be refused, as in a frame.
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(() => undefined);
}

/** @param {boolean} shows */
function showDetails(shows) {
    document.body.classList.toggle("shows-details", shows);
    byId("more").ariaExpanded = String(shows);
}

const showDetailsIfRoom = () => showDetails(!document.fullscreenElement && innerWidth >= DETAILS_LEAST_WIDTH_PX);

/** By the names of keys and of a pad's buttons. @type {Record<string, () => void>} */
export const watchingCommands = {
    Space: () => control("togglePause"),
    KeyP: () => control("togglePause"),
    PadA: () => control("togglePause"),
    ArrowLeft: () => seek(readStatus().tick - SKIP_TICKS),
    ArrowRight: () => seek(readStatus().tick + SKIP_TICKS),
    ArrowUp: () => control("changeSpeed", 1),
    ArrowDown: () => control("changeSpeed", -1),
    Comma: () => control("step", -1),
    Period: () => control("step", 1),
    Home: () => seek(0),
    End: () => seek(Infinity),
    KeyV: () => chooseNext("view"),
    PadY: () => chooseNext("view"),
    KeyC: () => chooseNext("follow"),
    PadStart: () => byId("race").click(),
};

export function startWatching() {
    onClick("play", () => control("togglePause"));
    onClick("picture", () => readStatus().phase === "watching" && control("togglePause"));
    onClick("step-back", () => control("step", -1));
    onClick("step-on", () => control("step", 1));
    onClick("sound", toggleSound);
    onClick("full", toggleFullScreen);
    onClick("link", copyLink);
    onClick("more", () => showDetails(byId("more").ariaExpanded !== "true"));
    onClick("save", () => {
        const name = readContents().race?.file ?? "";
        download(name, fileBytes(name));
    });
    onClick("panel-full", toggleFullScreen);
    byId("full").hidden = byId("panel-full").hidden = !document.fullscreenEnabled;
    showDetailsIfRoom();
    document.addEventListener("fullscreenchange", showDetailsIfRoom);
    byId("timeline").addEventListener("input", () => seek(Number(field("timeline").value)));
    byId("timeline").addEventListener("pointerdown", () => {
        resumesAfterDrag = readStatus().isMoving;
        setPlaying(false);
    });
    addEventListener("pointerup", () => {
        if (resumesAfterDrag && field("timeline").value !== field("timeline").max) setPlaying(true);
        resumesAfterDrag = false;
    });
    byId("speed").addEventListener("change", () => control("changeSpeed", Number(field("speed").value) - readStatus().speedStep));
    for (const name of ["view", "model", "follow"]) {
        byId(name).addEventListener("change", () => {
            call("set", name, field(name).value);
            showRace();
        });
    }
}
