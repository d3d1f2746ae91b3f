// Opens what the page's plan names, and joins the parts.
import {offerRace, showPhase, startDriving} from "./driving.js";
import {byId} from "./elements.js";
import {addFile, call, OPENING, readContents, readFault, readStatus, SOURCE, startEngine} from "./engine.js";
import {showTitle, showWayBack} from "./heading.js";
import {pollControls, startInput} from "./input.js";
import {applySettings, linkedSettings, noteLinkedRace, reportUnknownSettings} from "./link.js";
import {fail, notify, showProgress} from "./notices.js";
import {acceptFiles, addGhosts, readRace} from "./opening.js";
import {runFrames} from "./screen.js";
import {restoreSound} from "./speaker.js";
import {load} from "./transfer.js";
import {autoplay, setPlaying, showPlayback, showRace, startWatching} from "./watching.js";

/** What player_page.c writes.
 * @typedef {{title: string | null, backUrl: string | null, backText: string | null, isForDriving: boolean, settings: Record<string, string>,
 *     files: import("./opening.js").PageFile[], module: import("./transfer.js").Source}} Plan */

const GHOSTS_BEFORE_START = 8;

/** @param {Plan} plan */
async function openRaceAndSetups({files}) {
    for (const file of files.filter(({role}) => role !== "ghost")) {
        const name = addFile(file.name, await load(file));
        if (file.role === "race" ? await readRace(name, SOURCE.page) !== OPENING.done : !call("addSetup", name)) throw readFault();
    }
}

function followLink() {
    if (readStatus().phase !== "watching") return;
    reportUnknownSettings(applySettings(linkedSettings()));
    if ("t" in linkedSettings()) setPlaying(false);
    showRace();
}

/** @param {Plan} plan */
async function start(plan) {
    showTitle(plan.title ?? "Chicane");
    showWayBack(plan.backUrl, plan.backText);
    showProgress("Starting");
    if (plan.isForDriving) restoreSound(false);
    await startEngine(await load(plan.module));
    await openRaceAndSetups(plan);
    noteLinkedRace();
    // A large field joins while the race plays, unless one of it is to be followed.
    const ghosts = plan.files.filter(({role}) => role === "ghost");
    const early = ({...plan.settings, ...linkedSettings()}).follow?.startsWith("ghost") ? ghosts.length : GHOSTS_BEFORE_START;
    const faults = await addGhosts(ghosts.slice(0, early));
    applySettings(plan.settings);
    startWatching();
    startDriving();
    startInput();
    acceptFiles();
    if (plan.isForDriving) offerRace();
    else autoplay();
    const {race} = readContents();
    if (race?.reason) notify(race.reason, {isBad: true});
    followLink();
    addEventListener("hashchange", followLink);
    runFrames(pollControls, status => {
        Object.assign(document.body.dataset, {model: status.model, tick: status.phase === "watching" ? status.tick : status.runTick});
        if (status.phase === "watching") showPlayback(status);
        showPhase();
    });
    faults.push(...await addGhosts(ghosts.slice(early)));
    if (faults.length > 0) notify(faults[0] + (faults.length > 1 ? `, and ${faults.length - 1} more` : ""), {isBad: true});
}

start(JSON.parse(byId("plan").textContent ?? "")).catch(fail);
