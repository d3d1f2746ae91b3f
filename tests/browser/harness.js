// What the browser tests share. A test waits for a state, and never for a time.
const assert = require("node:assert/strict");
const {execFileSync, spawnSync} = require("node:child_process");
const {existsSync, mkdirSync, mkdtempSync, readdirSync} = require("node:fs");
const {join, resolve} = require("node:path");
const {after, test} = require("node:test");
const {setTimeout} = require("node:timers/promises");
const {pathToFileURL} = require("node:url");
const axe = require("axe-core");
const puppeteer = require("puppeteer-core");

const DESKTOP = {width: 1280, height: 800};
const PHONE = {width: 390, height: 844, isMobile: true, hasTouch: true};
const LANDSCAPE = {width: 844, height: 390, isMobile: true, hasTouch: true};
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180000);

// Returns its standard output. It must exit with the status, which is 0 unless a number comes first.
function chicane(...words) {
    const wanted = typeof words[0] === "number" ? words.shift() : 0;
    const {status, stdout, stderr} = spawnSync("chicane", words, {encoding: "utf8", maxBuffer: 2 ** 28});
    assert.equal(status, wanted, `chicane ${words.join(" ")}: ${stderr}`);
    return stdout;
}

const info = path => JSON.parse(chicane("replay", "info", "--json", path));
const jsonLines = output => output.trim().split("\n").map(line => JSON.parse(line));

const onPath = program => execFileSync("sh", ["-c", `command -v ${program}`], {encoding: "utf8"}).trim();
const launchers = {
    chromium: () => puppeteer.launch({
        executablePath: onPath("chromium"), pipe: true, timeout: PATIENCE_MS, protocolTimeout: 2 * PATIENCE_MS,
        args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
            ...process.getuid() === 0 ? ["--no-sandbox"] : []],
    }),
    firefox: () => puppeteer.launch({browser: "firefox", executablePath: onPath("firefox-esr"), timeout: PATIENCE_MS, protocolTimeout: 2 * PATIENCE_MS}),
};
const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async browser => (await browser).close())));

// Opens a page of the current folder, with storage of its own. Whatever `use` does, the page must raise no error, fit its width, and
// ask for nothing outside that folder; if it `isAlone`, for nothing at all. `prepare` is given the page before it loads.
function visit(title, path, viewport, use, {browser = "chromium", prepare, isAlone = false} = {}) {
    test(title, async () => {
        const context = await (await (browsers[browser] ??= launchers[browser]())).createBrowserContext();
        const [file, fragment = ""] = path.split(/(?=#)/), url = /^http:/.test(file) ? file : pathToFileURL(file).href;
        const allowed = isAlone ? url : /^http:/.test(file) ? `${new URL(file).origin}/` : `${pathToFileURL(".").href}`;
        const page = await context.newPage(), faults = [];
        page.setDefaultTimeout(PATIENCE_MS);
        page.on("pageerror", error => faults.push(error.stack));
        page.on("console", message => message.type() === "error" && faults.push(message.text()));
        page.on("request", request => request.url().startsWith(allowed) || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
        try {
            await page.setViewport(viewport);
            await prepare?.(page);
            await page.goto(url + fragment);
            await use(page);
            assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= viewport.width, "it is wider than the window");
            assert.deepEqual(faults, []);
        } finally {
            await context.close();
        }
    });
}

async function assertAccessible(page) {
    await page.evaluate(axe.source);
    // A page on disk may not fetch its style sheets, which axe wants only for its experimental rules.
    const {violations} = await page.evaluate(() => window.axe.run({resultTypes: ["violations"], preload: false}));
    assert.deepEqual(violations.map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
}

// For one of the body's data attributes: state, verdict, ghosts, model or tick. A player that has failed will never get there.
async function waitFor(page, name, value) {
    // It is read once, since a race may have moved on by a second look.
    const seen = await page.waitForFunction((key, wanted) => {
        const {dataset} = document.body;
        return (dataset[key] === wanted || dataset.state === "failed") && [dataset[key]];
    }, {}, name, String(value));
    assert.deepEqual(await seen.jsonValue(), [String(value)], await text(page, "#notice-text"));
}

const text = (page, selector) => page.$eval(selector, element => element.textContent.trim());

// Clicks, and returns the path of the file that this downloads. It is for Chromium.
async function download(page, selector) {
    const folder = mkdtempSync(resolve("download-")), session = await page.browser().target().createCDPSession();
    await session.send("Browser.setDownloadBehavior", {behavior: "allow", downloadPath: folder, browserContextId: page.browserContext().id, eventsEnabled: true});
    const ended = new Promise(done => session.on("Browser.downloadProgress", ({state}) => state !== "inProgress" && done(state)));
    await page.click(selector);
    assert.equal(await Promise.race([ended, setTimeout(PATIENCE_MS, "never ended", {ref: false})]), "completed");
    await session.detach();
    return join(folder, readdirSync(folder)[0]);
}

// With SCREENSHOTS set to a folder, leaves a picture there for a person to look at.
async function screenshot(page, name) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    if (!existsSync(folder)) mkdirSync(folder);
    await page.screenshot({path: join(folder, `${name}-${page.viewport().width}.png`)});
}

module.exports = {DESKTOP, LANDSCAPE, PHONE, assertAccessible, chicane, download, info, jsonLines, screenshot, text, visit, waitFor};
