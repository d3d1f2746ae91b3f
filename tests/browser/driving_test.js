// Drives in the player by keys, fingers and a made-up pad. The track is a straight, so no input needs timing.
const assert = require("node:assert/strict");
const {readFileSync, writeFileSync} = require("node:fs");
const {DESKTOP, LANDSCAPE, PHONE, assertAccessible, chicane, download, info, jsonLines, screenshot, text, visit, waitFor} = require("./harness.js");

const HOSTILE = "<img src=x onerror=alert(1)>Zoë";
const ALONE = {isAlone: true};

const rows = path => jsonLines(chicane("export", path, "--follow", "0", "--format", "jsonl", "-o", "-"));
const ticksPass = async (page, ticks) => page.waitForFunction(last => Number(document.body.dataset.tick) >= last, {},
    Number(await page.evaluate(() => document.body.dataset.tick)) + ticks);

writeFileSync("sprint.yaml", "name: Sprint\nstages: [{name: Dash, road: [{straight: 96}]}]\n");
for (const [name, ...options] of [["solo"], ["crowd", "--rivals", "2", "--players", "2"], ["endless", "--laps", "0", "--ticks", "600"]]) {
    chicane("race", "--track", "sprint.yaml", "--laps", "1", "--driver", "ai", "--name", "AI drive", "-o", `${name}.replay`, ...options);
    chicane("export", `${name}.replay`, "--format", "player", "-o", `${name}.html`);
}

async function goToGrid(page) {
    await waitFor(page, "state", "watching");
    await page.click("#race");
    await waitFor(page, "state", "ready");
}

async function look(page, name) {
    await assertAccessible(page);
    await screenshot(page, name);
}

function assertRanks(path, model, name) {
    chicane("replay", "verify", path);
    const {driver, setup_hash, result, name: recorded} = info(path);
    assert.deepEqual([driver, setup_hash, result, recorded], ["live", info(model).setup_hash, "finished", name]);
    const entries = jsonLines(chicane("replay", "rank", "--json", "--live", "--setup", model, model, path)).filter(entry => entry.file === path);
    assert.equal(entries.length, 1);
    assert.ok(entries[0].rank >= 1, JSON.stringify(entries[0]));
}

visit("a lap by keys verifies and ranks, and the best survives a reload", "solo.html", DESKTOP, async page => {
    await goToGrid(page);
    await look(page, "ready");
    await page.type("#name", HOSTILE);
    await page.keyboard.press("Enter");
    await waitFor(page, "state", "driving");
    await page.keyboard.press("KeyP");
    await waitFor(page, "state", "paused");
    await look(page, "paused");
    await page.keyboard.press("Enter");
    await page.keyboard.down("ArrowUp");
    await waitFor(page, "state", "finished");
    await page.keyboard.up("ArrowUp");
    await look(page, "finished");
    assert.equal(await text(page, "#panel-title"), "New best");
    const run = await download(page, "#download"), time = await text(page, "#result");
    assertRanks(run, "solo.replay", HOSTILE);
    assert.equal(time, `0:${(info(run).time_ms / 1000).toFixed(3).padStart(6, "0")}`);

    await page.reload();
    await goToGrid(page);
    assert.equal(await text(page, "#opponents li:last-child"), `Your best ${time}`);
    assert.equal(await page.$eval("#name", input => input.value), HOSTILE);
    await screenshot(page, "ready-with-best");
    const best = await download(page, "#download-best");
    assertRanks(best, "solo.replay", HOSTILE);
    assert.equal(info(best).time_ms, info(run).time_ms);

    // A later start is slower, and leaves the best as it is.
    await page.click("#go");
    await page.waitForFunction(tick => document.body.dataset.state === "driving" && Number(document.body.dataset.tick) > tick, {}, info(best).ticks);
    await page.keyboard.down("KeyW");
    await waitFor(page, "state", "finished");
    assert.equal(await text(page, "#panel-title"), "Finished");
    await page.click("#to-grid");
    await page.click("#watch-best");
    await waitFor(page, "state", "watching");
    await waitFor(page, "ghosts", 1);
    assert.equal(await text(page, "#state-hash"), info(best).state_hash);
    assert.equal(await page.$("img"), null);
}, ALONE);

visit("a made-up pad drives among rivals, though nothing can be stored", "crowd.html", {width: 760, height: 520}, async page => {
    const push = async (button, state) => {
        await page.evaluate(i => void (window.pad.buttons[i] = {pressed: true, value: 1}), button);
        await waitFor(page, "state", state);
        await page.evaluate(i => {
            window.pad.buttons[i] = {pressed: false, value: 0};
            return new Promise(done => window.requestAnimationFrame(() => window.requestAnimationFrame(done)));
        }, button);
    };
    await waitFor(page, "state", "watching");
    await page.evaluate(() => void (window.pad.buttons[7] = {pressed: true, value: 0.76}));
    await push(9, "ready");
    await push(9, "finished");
    assert.match(await text(page, "#remark"), /will not store it/);
    const run = await download(page, "#download");
    assertRanks(run, "crowd.replay", "");
    assert.ok(rows(run).some(({throttle, steer}) => throttle === 191 && steer === 12));
}, {isAlone: true, prepare: page => page.evaluateOnNewDocument(() => {
    window.pad = {axes: [0.2, 0], buttons: Array(16).fill({pressed: false, value: 0})};
    window.navigator.getGamepads = () => [null, window.pad];
    Object.defineProperty(window, "localStorage", {get: () => {
        throw new Error("refused");
    }});
})});

for (const viewport of [PHONE, LANDSCAPE]) {
    visit(`two fingers drive at a width of ${viewport.width}, and leaving pauses`, "endless.html", viewport, async page => {
        const session = await page.createCDPSession();
        const touch = async (type, ...actions) => session.send("Input.dispatchTouchEvent", {type, touchPoints: await Promise.all(actions.map(async (action, id) => {
            const {x, y, width, height} = await (await page.$(`[data-action=${action}]`)).boundingBox();
            return {id, x: x + width / 2, y: y + height / 2};
        }))});
        await goToGrid(page);
        assert.equal((await page.$$("#opponents li")).length, 1, "a stored best of another setup must not count");
        await look(page, "ready");
        await page.select("#gears", "manual");
        await page.tap("#go");
        await waitFor(page, "state", "driving");
        await touch("touchStart", "throttle");
        await touch("touchStart", "throttle", "left");
        await ticksPass(page, 20);
        await touch("touchMove", "throttle", "right");
        await ticksPass(page, 20);
        await screenshot(page, "driving");
        await touch("touchEnd");
        await assertAccessible(page);
        await page.evaluate(() => {
            Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new window.Event("visibilitychange"));
        });
        await waitFor(page, "state", "paused");
        await screenshot(page, "paused");
        await page.tap("#end");
        await waitFor(page, "state", "finished");
        await look(page, "finished");
        const run = await download(page, "#download");
        chicane("replay", "verify", run);
        for (const side of [-1, 1]) assert.ok(rows(run).some(({throttle, steer}) => throttle > 0 && steer * side > 0), `side ${side}`);
    }, {isAlone: true, prepare: page => page.evaluateOnNewDocument((hash, stored) => window.localStorage.setItem(`chicane.best.${hash}`, stored),
        info("endless.replay").setup_hash, readFileSync("solo.replay").toString("base64"))});
}
