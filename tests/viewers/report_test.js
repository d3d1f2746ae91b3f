// Uses reports in Chromium as a reader would, with real keys, a mouse and fingers.
// `run` has made them in the current folder, each with the JSON of `diff --laps` beside it.
const assert = require("node:assert/strict");
const {readFileSync} = require("node:fs");
const {after, before, test} = require("node:test");
const {pathToFileURL} = require("node:url");
const axe = require("axe-core");
const puppeteer = require("puppeteer-core");

const DESKTOP = {width: 1400, height: 1000};
const PHONE = {width: 375, height: 740, isMobile: true, hasTouch: true};
const PATIENCE_MS = 180000;

let browser;
before(async () => {
    const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...process.getuid() === 0 ? ["--no-sandbox"] : []];
    browser = await puppeteer.launch({executablePath: process.env.CHROMIUM, pipe: true, args, timeout: PATIENCE_MS, protocolTimeout: 2 * PATIENCE_MS});
});
after(() => browser.close());

const known = name => JSON.parse(readFileSync(`${name}.json`));
const texts = (page, selector) => page.$$eval(selector, all => all.map(element => element.textContent.trim()));
const text = async (page, selector) => (await texts(page, selector))[0];
const count = async (page, selector) => (await texts(page, selector)).length;
const isShown = (page, selector) => page.$eval(selector, element => element.checkVisibility());
const number = words => parseFloat(words.replace("−", "-"));
const readouts = async (page, chart) => (await texts(page, `.chart:nth-of-type(${chart}) .legend .lap`)).map(number);
const place = async page => number(await text(page, "#place"));
const lastDelta = async page => Math.round((await readouts(page, 1)).at(-1) * 1000);
const near = (value, wanted, tolerance) => assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not within ${tolerance} of ${wanted}`);

// The lowest and the highest distance on the ruler.
async function ruler(page) {
    const marks = (await texts(page, "#plots > svg:last-child text")).map(number);
    return [marks[0], marks.at(-1)];
}

// A point on the speed chart, at a share of the way across its plot.
async function chartPoint(page, share) {
    const {x, y, width} = await page.$eval(".chart:nth-of-type(2) svg", chart => {
        chart.scrollIntoView({block: "nearest"});
        return chart.getBoundingClientRect().toJSON();
    });
    return {x: x + 44 + (width - 50) * share, y: y + 40};
}

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page, selector) {
    for (let i = 0; i < 100 && !await page.evaluate(wanted => document.activeElement.matches(wanted), selector); i++) await press(page, "Tab");
    assert.ok(await page.evaluate(wanted => document.activeElement.matches(wanted), selector), `Tab never reaches ${selector}`);
}

async function assertAccessible(page) {
    await page.evaluate(axe.source);
    const {violations} = await page.evaluate(() => window.axe.run({resultTypes: ["violations"]}));
    assert.deepEqual(violations.map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
}

// Whatever is done, the page must raise no error, ask for nothing, fit its width, and show no stray value.
function reading(title, name, viewport, read) {
    test(title, async () => {
        const page = await browser.newPage(), url = pathToFileURL(`${name}.html`).href, faults = [];
        page.setDefaultTimeout(PATIENCE_MS);
        page.on("pageerror", error => faults.push(error.stack));
        page.on("console", message => faults.push(message.text()));
        page.on("request", request => request.url() === url || faults.push(request.url()));
        await page.setViewport(viewport);
        await page.goto(url);
        assert.deepEqual(faults, []);
        await read(page, known(name));
        assert.doesNotMatch(await page.evaluate(() => ["header", "main"].map(tag => document.querySelector(tag).innerHTML).join()), /NaN|undefined|Infinity|null/);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= viewport.width, "it is wider than the window");
        assert.deepEqual(faults, []);
        await page.close();
    });
}

reading("the mouse moves the cursor, zooms and pans, and the map follows", "logs", DESKTOP, async (page, {delta_ms}) => {
    const dot = () => page.$eval("#map circle", circle => ["cx", "cy"].map(name => Number(circle.getAttribute(name))));
    const scale = async () => number(await text(page, "#map > text:last-of-type"));
    const [atLine, wholeScale] = [await dot(), await scale()];
    assert.equal(await lastDelta(page), delta_ms);
    assert.ok(await count(page, "#map .shade") > 4);
    const [from, to] = [await chartPoint(page, .6), await chartPoint(page, .7)];
    await page.mouse.move(to.x, to.y);
    near(await place(page), 560, 3);
    assert.deepEqual(await readouts(page, 2), [72, 57.6]);
    assert.ok((await dot())[0] < atLine[0] - 100, "the second corner is to the west");
    await page.mouse.down();
    await page.mouse.move(from.x, from.y, {steps: 3});
    await page.mouse.up();
    (await ruler(page)).forEach((mark, i) => near(mark, [480, 560][i], 10));
    assert.ok(await scale() < wholeScale);
    await page.keyboard.down("Shift");
    await page.mouse.down();
    await page.mouse.move((await chartPoint(page, .1)).x, from.y, {steps: 3});
    await page.mouse.up();
    await page.keyboard.up("Shift");
    near((await ruler(page))[0], 520, 10);
    await page.click("#zoom-all");
    await page.click("#map text.name");
    near(await place(page), 200, 15);
    assert.equal(await text(page, "#corners .here button"), "T1");
    await page.click("#colouring [value=lines]");
    assert.deepEqual([await count(page, "#map .shade"), await count(page, "#map path.lap")], [0, 2]);
});

reading("keys alone pick laps and channels, move the cursor and zoom", "logs", DESKTOP, async (page, {files}) => {
    await tabTo(page, "[aria-label='Draw a lap 3']");
    await press(page, "Space");
    assert.equal((await readouts(page, 2)).length, 3);
    assert.equal(await lastDelta(page), files[1].laps[3].time_ms - files[0].laps[1].time_ms);
    await tabTo(page, "input[type=radio]");
    await press(page, "ArrowUp", "ArrowUp");
    assert.deepEqual(await texts(page, "#picks b"), ["a lap 3", "b lap 1", "a lap 1"]);
    await tabTo(page, "#open-channels");
    await press(page, "Enter");
    await page.keyboard.type("OIL");
    await press(page, "Tab", "Space");
    await assertAccessible(page);
    await press(page, "Escape");
    assert.equal(await text(page, ".chart:nth-of-type(5) .legend span"), "oil C");
    await tabTo(page, "#charts");
    await press(page, "Home", "ArrowRight", "ArrowRight");
    assert.equal(await place(page), 8);
    await press(page, "]", "]");
    near(await place(page), 600, 15);
    near((await readouts(page, 5))[0], 83 + await place(page) / 100, .05);
    const [from, to] = await ruler(page);
    await press(page, "+");
    assert.ok((await ruler(page))[0] > from && (await ruler(page))[1] < to);
    await press(page, "End");
    near(await place(page), 800, 3);
    await press(page, "0");
    assert.equal((await ruler(page))[0], 0);
});

reading("on a phone, fingers move the cursor, pinch, and pick corners and laps", "logs", PHONE, async page => {
    const input = await page.createCDPSession();
    async function swipe(from, to) {
        const at = async share => Promise.all(from.map(async (start, id) => ({id, ...await chartPoint(page, start + (to[id] - start) * share)})));
        for (const [type, share] of [["touchStart", 0], ["touchMove", .3], ["touchMove", .6], ["touchMove", 1]])
            await input.send("Input.dispatchTouchEvent", {type, touchPoints: await at(share)});
        await input.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
        // Moves reach the page with its next frame.
        await page.evaluate(() => new Promise(done => window.requestAnimationFrame(() => window.requestAnimationFrame(done))));
    }
    await page.tap("#corner-buttons button");
    await page.waitForSelector("#corner-buttons [aria-pressed=true]");
    assert.ok((await ruler(page))[1] < 600);
    await page.tap("#zoom-all");
    await page.waitForSelector("#zoom-all[aria-disabled=true]");
    await page.tap("[aria-label='Draw a lap 3']");
    await page.waitForSelector("#picks > :nth-child(3)");
    await swipe([.1], [.5]);
    near(await place(page), 400, 5);
    assert.equal((await ruler(page))[0], 0);
    await swipe([.4, .6], [.1, .9]);
    (await ruler(page)).forEach((mark, i) => near(mark, [300, 500][i], 50));
    assert.equal(await page.evaluate(() => window.visualViewport.scale), 1);
    await assertAccessible(page);
});

reading("every colour can be read, in the light and in the dark", "logs", DESKTOP, async page => {
    for (const box of await page.$$("#laps input[type=checkbox]:enabled:not(:checked)")) await box.click();
    assert.equal(await count(page, "#picks > *"), 8);
    const grounds = new Set();
    for (const value of ["light", "dark"]) {
        await page.emulateMediaFeatures([{name: "prefers-color-scheme", value}]);
        grounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
        await assertAccessible(page);
    }
    assert.equal(grounds.size, 2);
});

reading("with no positions there is no map, and a log's text stays text", "blind", PHONE, async (page, {delta_ms}) => {
    assert.equal(await isShown(page, "#map"), false);
    assert.equal(await isShown(page, "#thinned"), false);
    assert.equal(await lastDelta(page), delta_ms);
    assert.match(await text(page, "#judged"), /braking is judged from the speed/);
    await page.click("#open-channels");
    await page.type("#channel-filter", "script");
    await page.click("#channel-list label:not([hidden])");
    assert.equal(await text(page, ".chart:nth-of-type(3) b"), "</script><img src=x onerror=alert>");
    assert.deepEqual([await count(page, "script"), await count(page, "img")], [2, 0]);
});

reading("a report that is over its budget says so", "wide", DESKTOP, async page => {
    assert.match(await text(page, "#thinned"), /own channels are thinned .*of those drawn: none/);
    assert.ok(readFileSync("wide.html").length < 4.2e6);
});

reading("each lap of two races ends on its delta, and names stay text", "races", DESKTOP, async (page, {laps, delta_ms}) => {
    assert.match(await text(page, "h1"), /^<script> lap 2 is .* than <\/script><img src=x/);
    assert.deepEqual([await count(page, "script"), await count(page, "img"), await count(page, "#corners tbody tr")], [2, 0, 8]);
    for (const {lap, delta_ms: wanted} of laps) {
        await page.click(`[aria-label='Draw lap ${lap}']`);
        assert.deepEqual([await place(page), await lastDelta(page)], [3360, wanted]);
    }
    assert.equal(Math.round(number(await text(page, "#race tbody tr:last-child td:last-child")) * 1000), delta_ms);
    await assertAccessible(page);
});

reading("a race of several stages has a picker", "arcade", PHONE, async (page, {courses}) => {
    assert.deepEqual(await texts(page, "#stage option"), courses.map(({name}) => name));
    await tabTo(page, "#stage");
    for (const {length_m} of courses) {
        assert.ok((await text(page, "#venue")).includes(`${length_m} m`));
        assert.ok(await count(page, "#map .shade") > 4);
        await press(page, "ArrowDown");
    }
    assert.equal(await text(page, ".chart b"), "Speed");
});

reading("a stunt track has its map", "stunts", DESKTOP, async (page, {delta_ms}) => {
    assert.equal(await lastDelta(page), delta_ms);
    assert.ok(await count(page, "#map .shade") > 4);
});
