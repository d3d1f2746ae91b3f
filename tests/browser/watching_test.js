// Watches replays in the player, and compares what it finds with the host's tools.
const assert = require("node:assert/strict");
const {execFileSync} = require("node:child_process");
const {copyFileSync, readFileSync, statSync, writeFileSync} = require("node:fs");
const {join, resolve} = require("node:path");
const {test} = require("node:test");
const {DESKTOP, LANDSCAPE, PHONE, assertAccessible, chicane, download, info, screenshot, text, visit, waitFor} = require("./harness.js");

const HOSTILE = "</script><img src=x onerror=alert(1)>\"'&\\";
const SMALL = {width: 760, height: 520}, ALONE = {isAlone: true};

const golden = name => join(__dirname, "../golden", name);
const makePage = (input, output, ...options) => chicane("export", input, "--format", "player", "-o", output, ...options);

copyFileSync(golden("forks-rivals.replay"), "road.replay");
copyFileSync(golden("stunt-ai.replay"), "stunt.replay");
const trial = ["race", "--laps", "2", "--stage", "3", "--driver"];
chicane(...trial, "ai", "--name", "AI drive", "-o", "trial.replay");
chicane(...trial, "classic-ai", "--name", HOSTILE, "-o", "hostile.replay");
chicane("export", "hostile.replay", "-o", "hostile.ghost");
chicane("race", "--track", join(__dirname, "../../docs/examples/farm-road.yaml"), "--driver", "ai", "--ticks", "400", "-o", "farm.replay");
for (const name of ["road", "stunt", "farm"]) makePage(`${name}.replay`, `${name}.html`);
makePage("trial.replay", "trial.html");
makePage("trial.replay", "duel.html", "--ghost", "hostile.ghost", "--from", "20", "--view", "raised", "--follow", "ghost:1", "--units", "mph", "--title", HOSTILE);
makePage("hostile.ghost", "ghost.html");
const whole = readFileSync("trial.replay");
writeFileSync("cut.replay", whole.subarray(0, whole.length >> 1));
writeFileSync("damaged.replay", whole.map((byte, i) => i === whole.length >> 1 ? ~byte : byte));
writeFileSync("<b>foreign.txt", "Nothing like a replay.");
writeFileSync("forged.replay", execFileSync("browser-forge", {input: whole}));
writeFileSync("empty.replay", "");

// As picture_hash, of what is on the canvas.
const canvasHash = page => page.$eval("#picture", canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let hash = 0xcbf29ce484222325n;
    for (let i = 0; i < data.length; i += 4) hash = BigInt.asUintN(64, (hash ^ BigInt(data[i] << 16 | data[i + 1] << 8 | data[i + 2])) * 0x100000001b3n);
    return {size: `${canvas.width}x${canvas.height}`, hash: hash.toString(16).padStart(16, "0")};
});

async function goTo(page, tick, model = "pc") {
    await page.evaluate(fragment => void (window.location.hash = fragment), `t=t${tick}&model=${model}`);
    await page.waitForFunction((t, m) => document.body.dataset.tick === t && document.body.dataset.model === m && document.getElementById("play").ariaLabel === "Play",
        {}, String(tick), model);
}

async function assertPixels(page, replay, tick, model, ...options) {
    await goTo(page, tick, model);
    const {size, hash} = await canvasHash(page);
    assert.equal(`${tick} ${hash}\n`, chicane("render", replay, "--hash", "--tick", String(tick), "--model", model, "--size", size, ...options), `${model} at ${size}`);
}

async function drop(page, path) {
    const session = await page.createCDPSession(), data = {items: [], files: [resolve(path)], dragOperationsMask: 1};
    for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", {type, x: 300, y: 300, data});
}

const noticeHas = (page, words) => page.waitForFunction(wanted => document.getElementById("notice-text").textContent.includes(wanted), {}, words)
    .catch(async () => assert.fail(`"${await text(page, "#notice-text")}" lacks "${words}"`));

for (const browser of ["chromium", "firefox"]) {
    for (const name of ["road", "stunt"]) {
        visit(`${browser} has the host's states and pixels for a ${name} replay`, `${name}.html#t=0`, SMALL, async page => {
            await waitFor(page, "state", "watching");
            await waitFor(page, "verdict", "ok");
            assert.equal(await text(page, "#state-hash"), info(`${name}.replay`).state_hash);
            for (const model of ["pc", "32x", "megacd"]) {
                for (const tick of browser === "chromium" ? [901, 437] : [901]) await assertPixels(page, `${name}.replay`, tick, model);
            }
        }, {browser, isAlone: true});
    }
}

visit("a track's own scenery has the host's pixels", "farm.html#t=0", SMALL, async page => {
    await waitFor(page, "verdict", "ok");
    for (const model of ["pc", "32x", "megacd"]) await assertPixels(page, "farm.replay", 300, model);
}, ALONE);

test("a page is under 2 MB", () => {
    for (const name of ["road", "stunt", "duel"]) assert.ok(statSync(`${name}.html`).size < 2e6, name);
});

const LONG_RACE = ["race", "--track", "funfair", "--laps", "0", "--rivals", "7", "--driver", "ai", "--ticks", "6000", "-o", "long.replay"];
chicane(...LONG_RACE);
makePage("long.replay", "long.html");
visit("a replay that would make it larger goes in lean, and still verifies", "long.html#t=0", SMALL, async page => {
    assert.ok(statSync("long.replay").size * 4 / 3 + statSync("trial.html").size > 2.1e6 && statSync("long.html").size < 2e6);
    await waitFor(page, "verdict", "ok");
    assert.equal(await text(page, "#state-hash"), info("long.replay").state_hash);
}, ALONE);

visit("options are obeyed, and hostile names stay text", "duel.html", SMALL, async page => {
    await waitFor(page, "tick", 1200);
    assert.deepEqual([await text(page, "h1"), await page.title()], [HOSTILE, HOSTILE]);
    assert.ok((await text(page, "#follow option:checked")).startsWith(HOSTILE));
    assert.equal(await page.$("img"), null);
    await assertPixels(page, "trial.replay", 1300, "pc", "--ghost", "hostile.ghost", "--view", "raised", "--follow", "ghost:1", "--units", "mph");
    await page.click("#race");
    await waitFor(page, "state", "ready");
    assert.equal(await text(page, "#opponents .name"), HOSTILE);
    assert.equal(await page.$("img"), null);
}, {isAlone: true, prepare: page => page.emulateMediaFeatures([{name: "prefers-reduced-motion", value: "reduce"}])});

visit("it plays, steps, seeks and links by keys alone", "trial.html", DESKTOP, async page => {
    const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
    };
    const {ticks, laps_ms} = info("trial.replay");
    await waitFor(page, "state", "watching");
    await page.waitForFunction(() => Number(document.body.dataset.tick) > 5);
    await goTo(page, 100);
    await press("Home", "ArrowRight", "ArrowRight", "Period", "Period", "Comma");
    await waitFor(page, "tick", 601);
    await press("KeyV", "KeyM");
    await waitFor(page, "model", "32x");
    await screenshot(page, "console");
    for (let i = 0; i < 30 && !await page.evaluate(() => document.activeElement.id === "link"); i++) await press("Tab");
    await press("Enter");
    await noticeHas(page, "link to this moment");
    assert.equal(new URL(page.url()).hash, "#t=10.017&view=raised&model=32x&follow=0");
    await page.reload();
    await waitFor(page, "tick", 601);
    await assertPixels(page, "trial.replay", 601, "32x", "--view", "raised");
    assert.equal((await page.$$("#marks i")).length, laps_ms.length);
    await page.click("#laps li:nth-child(2) button");
    await waitFor(page, "tick", 180 + Math.ceil(laps_ms[0] * 0.06));
    await press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "KeyP");
    await waitFor(page, "tick", ticks);
    assert.equal(await text(page, "#speed option:checked"), "16×");
    assert.deepEqual(readFileSync(await download(page, "#save")), whole);
    await press("KeyF");
    await page.waitForFunction(() => document.fullscreenElement !== null);
}, ALONE);

visit("sound waits for a gesture, and then has something in it", "trial.html#t=10", SMALL, async page => {
    await waitFor(page, "tick", 600);
    assert.equal(await page.evaluate(() => window.contexts), 0);
    await page.keyboard.press("KeyO");
    // Or else the race could be over before the sound has started.
    await page.waitForFunction(() => window.context?.state === "running");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => window.loudest > 0.05);
    assert.ok(await page.evaluate(() => window.loudest) <= 1);
}, {isAlone: true, prepare: page => page.evaluateOnNewDocument(() => {
    const {start} = window.AudioBufferSourceNode.prototype;
    Object.assign(window, {contexts: 0, loudest: 0});
    window.AudioContext = new Proxy(window.AudioContext, {construct: (Context, options) => (window.contexts++, window.context = new Context(...options))});
    window.AudioBufferSourceNode.prototype.start = function (when) {
        window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
        start.call(this, when);
    };
})});

visit("a bad file gets a message, and leaves what was playing", "trial.html#t=10", DESKTOP, async page => {
    await waitFor(page, "tick", 600);
    for (const [path, words] of [["damaged.replay", "damaged.replay: damaged"], ["<b>foreign.txt", "<b>foreign.txt: not a"], ["empty.replay", "empty.replay: "],
        ["stunt.replay", "stunt.replay: is on another road"]]) {
        await drop(page, path);
        await noticeHas(page, words);
        assert.equal(await text(page, "#state-hash"), info("trial.replay").state_hash);
        await waitFor(page, "tick", 600);
    }
    await assertAccessible(page);
    await screenshot(page, "other-road");
    await page.click("#notice-action");
    await page.waitForFunction(hash => document.getElementById("state-hash").textContent === hash, {}, info("stunt.replay").state_hash);
}, ALONE);

visit("a dropped ghost joins, and a replay takes over", "trial.html#t=10", SMALL, async page => {
    await waitFor(page, "tick", 600);
    await drop(page, "hostile.ghost");
    await waitFor(page, "ghosts", 1);
    await assertPixels(page, "trial.replay", 700, "pc", "--ghost", "hostile.ghost");
    await (await page.$("#file")).uploadFile("hostile.replay");
    await waitFor(page, "ghosts", 2);
    assert.equal(await text(page, "#state-hash"), info("hostile.replay").state_hash);
    await drop(page, "cut.replay");
    await waitFor(page, "verdict", "incomplete");
    assert.match(await text(page, "#finding"), /^The recording was cut short at [\d:.]+ What is there is sound.$/);
    await drop(page, "forged.replay");
    await waitFor(page, "verdict", "diverged");
    assert.match(await text(page, "#finding"), /forged.replay: tick 500: .*score is recorded as/);
    await assertAccessible(page);
    await screenshot(page, "diverged");
}, ALONE);

visit("a link keeps its settings, and is never to a race that it would not open", "trial.html#t=10&units=mph&view=no&model=no", SMALL, async page => {
    await noticeHas(page, "is left out: view, model.");
    await waitFor(page, "tick", 600);
    await page.click("#more");
    await page.click("#link");
    await noticeHas(page, "link to this moment");
    const link = page.url();
    assert.equal(new URL(link).hash, "#t=10&view=chase&model=pc&follow=0&units=mph");
    await (await page.$("#file")).uploadFile("hostile.replay");
    await waitFor(page, "ghosts", 1);
    await page.click("#link");
    await noticeHas(page, "the page's own race");
    assert.equal(page.url(), link);
}, ALONE);

visit("no stage is called the best", "road.html#t=0", SMALL, async page => {
    await waitFor(page, "tick", 0);
    assert.deepEqual([(await page.$$("#laps li")).length, await page.$("#laps .best")], [3, null]);
}, ALONE);

for (const [lack, viewport] of [["WebAssembly", SMALL], ["DecompressionStream", PHONE]]) {
    visit(`a browser with no ${lack} is told what to do`, "trial.html", viewport, async page => {
        await waitFor(page, "state", "failed");
        assert.match(await text(page, "#notice"), /^The player has stopped\s+This browser is too old/);
        await assertAccessible(page);
        await screenshot(page, "failed");
    }, {isAlone: true, prepare: page => page.evaluateOnNewDocument(name => delete window[name], lack)});
}

visit("a ghost plays, and is not said to verify", "ghost.html#t=20", SMALL, async page => {
    await waitFor(page, "tick", 1200);
    await waitFor(page, "verdict", "ghost");
    assert.equal((await page.$$("#laps li")).length, 2);
    await screenshot(page, "ghost");
}, ALONE);

for (const viewport of [DESKTOP, PHONE, LANDSCAPE]) {
    visit(`watching is accessible at a width of ${viewport.width}`, "trial.html#t=22", viewport, async page => {
        await waitFor(page, "tick", 1320);
        await assertAccessible(page);
        await screenshot(page, "watching");
        if (viewport !== LANDSCAPE) return;
        await page.tap("#more");
        await page.waitForSelector("#details", {visible: true});
        await assertAccessible(page);
        await screenshot(page, "details");
    }, ALONE);
}
