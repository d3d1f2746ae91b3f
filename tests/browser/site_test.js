// A competition's site, made of entries with hostile names, duplicates and a damaged file, and opened from disk.
const assert = require("node:assert/strict");
const {copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync} = require("node:fs");
const {dirname, join, resolve} = require("node:path");
const {test} = require("node:test");
const {DESKTOP, PHONE, assertAccessible, chicane, jsonLines, screenshot, text, visit, waitFor} = require("./harness.js");

const MARKUP = "<img src=x onerror=alert(1)></script>&amp;\"'{{root}}";
const PATH = "../../../index.html";
const LONG = "W".repeat(127);
const BAD_FILE = "<b onclick=\"x\">%2e#?.replay";

writeFileSync("sprint.yaml", "{name: <i>Sprint, stages: {name: A, road: [{straight: 200}, {left: 200}, {straight: 200}, {right: 150}]}}");
mkdirSync("in");
const enter = (file, ...options) => chicane("race", "--track", "sprint.yaml", "--driver", "ai", "-o", join("in", file), ...options);
const enterLaps = (file, ...options) => enter(file, "--laps", "2", ...options);
const amateur = seed => ["--driver", "amateur-ai", "--seed", String(seed)];
enterLaps("a.replay", "--name", MARKUP);
enterLaps("b.replay", "--name", PATH);
enterLaps("c.replay", "--name", LONG, "--car", "bison", ...amateur(1));
enterLaps("d.replay", "--name", MARKUP.toUpperCase(), "--driver", "classic-ai");
enterLaps("<u>no name.replay", ...amateur(2));
enterLaps("short.replay", "--name", "山田\u202e", "--ticks", "300");
copyFileSync("in/a.replay", "in/twin.replay");
const damaged = readFileSync("in/d.replay");
damaged[damaged.length >> 1] ^= 0x55;
writeFileSync(join("in", BAD_FILE), damaged);
const rank = (site, ...options) =>
    jsonLines(chicane(4, "replay", "rank", "in", "--json", "--car", "corsa", "--car", "bison", "--site", site, ...options));
const bests = rank("site", "--title", MARKUP).filter(row => row.driver_rank);
enter("one-lap.replay", "--laps", "1", "--name", PATH);
chicane("race", "--track", "funfair", "--laps", "1", "--driver", "ai", "--name", LONG, "-o", "in/stunt.replay");
rank("season");

const clock = ms => `${Math.floor(ms / 60000)}:${(ms % 60000 / 1000).toFixed(3).padStart(6, "0")}`;
const texts = (page, selector) => page.$$eval(selector, all => all.map(element => element.textContent.trim()));
const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
const LAST_ROW = "tbody:last-of-type .best";

async function inspect(page, name) {
    assert.equal(await page.$("script, [onerror], [onclick], u, h1 *"), null);
    assert.ok(await page.$$eval("img:not([loading])", images => images.every(image => image.naturalWidth > 0)));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= page.viewport().width, `${name} is wider than the window`);
    await assertAccessible(page);
    await screenshot(page, `site-${name}`);
}

test("every link is relative, and leads to a file of its site", () => {
    for (const site of ["site", "season"]) {
        const pages = readdirSync(site, {recursive: true}).filter(name => name.endsWith(".html"));
        assert.ok(pages.length >= 18);
        for (const name of pages) {
            const source = readFileSync(join(site, name), "utf8");
            for (const [, link] of source.matchAll(/<(?:a|img|link|script)\b[^<>]*? (?:href|src)="([^"]*)"/g)) {
                const path = resolve(site, dirname(name), link);
                if (link.startsWith("#"))
                    assert.ok(source.includes(`id="${link.slice(1)}"`), `${name}: ${link}`);
                else
                    assert.ok(link === "data:," || !link.startsWith("/") && path.startsWith(resolve(site) + "/") && existsSync(path), `${name}: ${link}`);
            }
        }
    }
});

visit("the leaderboard is right without script, and names stay text", "site/index.html", DESKTOP, async page => {
    assert.equal(await text(page, "h1"), MARKUP);
    assert.deepEqual(bests.map(row => row.name).sort(), ["", PATH, MARKUP, LONG].sort());
    assert.deepEqual(await texts(page, ".best .name > a"), bests.map(row => row.name || "<u>no name.replay"));
    assert.deepEqual(await texts(page, ".best .place"), bests.map(row => String(row.driver_rank)));
    assert.deepEqual(await texts(page, ".best .time"), bests.map(row => clock(row.time_ms)));
    assert.deepEqual(await texts(page, ".best .laps"), bests.map(row => `2 ${row.laps_ms.map(clock).join(" ")}`));
    assert.deepEqual(await texts(page, ".best .same"), [`The same drive as ${PATH}`, `The same drive as ${MARKUP}`]);
    assert.deepEqual(await texts(page, ".set-aside .file"), [BAD_FILE, "short.replay", "twin.replay"]);
    assert.deepEqual(await texts(page, ".set-aside .tag"), ["Damaged", "Unfinished", "Duplicate"]);
    const links = await page.$$eval(".best a[download]", all => all.map(link => link.getAttribute("href")));
    bests.forEach((row, i) => assert.deepEqual(readFileSync(join("site", links[i])), readFileSync(row.file)));
    assert.equal(readdirSync("site/runs").filter(name => name.endsWith(".replay")).length, 5);

    const other = await page.$(".other");
    assert.equal(await other.boundingBox(), null);
    await page.focus(".more input");
    await page.keyboard.press("Space");
    assert.notEqual(await other.boundingBox(), null);
    assert.deepEqual(await texts(page, ".other .name"), [MARKUP.toUpperCase()]);
}, {prepare: page => page.setJavaScriptEnabled(false)});

for (const viewport of [DESKTOP, PHONE]) {
    visit(`each kind of page is accessible at ${viewport.width} pixels`, "site/index.html", viewport, async page => {
        await page.click(".more");
        await inspect(page, "leaderboard");
        await follow(page, `${LAST_ROW} .name > a`);
        await inspect(page, "run");
        await page.goto(new URL("../../season/index.html", page.url()).href);
        await inspect(page, "standings");
        assert.deepEqual((await texts(page, ".standings .name bdi")).slice(0, 1), [PATH]);
        assert.equal(await text(page, ".standings .time"), "50");
        await follow(page, ".rounds li:last-child a");
        await inspect(page, "round");
    });
}

visit("a run is watched and compared with the winner", "site/index.html", PHONE, async page => {
    const last = bests.at(-1);
    await follow(page, `${LAST_ROW} .actions a`);
    await waitFor(page, "verdict", "ok");
    await screenshot(page, "site-watch");
    await follow(page, "#back");
    await follow(page, `${LAST_ROW} .actions a:nth-child(2)`);
    const sumMs = gaps => gaps.reduce((sum, gap) => sum + Math.round(1000 * Number(gap.replace("−", "-"))), 0);
    assert.ok(last.gap_ms > 0);
    assert.equal(sumMs(await texts(page, ".corners td:nth-of-type(2)")), last.gap_ms);
    assert.equal(sumMs(await texts(page, ".splits td:not(.time) span")), last.gap_ms);
    await follow(page, "#versus");
    await waitFor(page, "ghosts", 1);
    await waitFor(page, "verdict", "ok");
    await screenshot(page, "site-versus");
});

visit("the whole field races, and the round can be driven", "site/index.html", DESKTOP, async page => {
    await follow(page, "#field");
    await waitFor(page, "ghosts", bests.length - 1);
    await waitFor(page, "state", "watching");
    await screenshot(page, "site-field");
    await follow(page, "#back");
    await follow(page, "#drive");
    await waitFor(page, "state", "ready");
    await waitFor(page, "ghosts", 1);
    await screenshot(page, "site-drive");
    await page.keyboard.press("Enter");
    await waitFor(page, "state", "driving");
});

visit("a run that is started without the button has sound too", "site/index.html", PHONE, async page => {
    await follow(page, "#drive");
    await waitFor(page, "state", "ready");
    await page.evaluate(() => {
        window.AudioContext = new Proxy(window.AudioContext, {construct: (Context, options) => (window.context = new Context(...options))});
    });
    await page.keyboard.press("Backspace");
    await page.waitForFunction(() => window.context?.state === "running");
});
