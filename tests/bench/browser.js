// Measures in Chromium, for browser.bash.
//   browser.js draw REPLAY SIZE PROGRAM MODULE   prints the CPU milliseconds a frame of drawing.c, native and as a module
//   browser.js play PAGE SIZE                    prints the frame rate and the size that a player settles at
const assert = require("node:assert/strict");
const {execFileSync} = require("node:child_process");
const {readFileSync} = require("node:fs");
const {pathToFileURL} = require("node:url");
const puppeteer = require("puppeteer-core");

const ROUNDS = 6, SETTLING_MS = 8000, COUNTING_MS = 8000;
const [job, path, size, program, modulePath] = process.argv.slice(2);
const [width, height] = size.split("x").map(Number);

// Runs in the page. Returns the number of frames in a part.
async function prepare(moduleText, replayText, ...sides) {
    const [code, replay] = [moduleText, replayText].map(text => Uint8Array.from(window.atob(text), letter => letter.charCodeAt(0)));
    const {instance: {exports}} = await WebAssembly.instantiate(code, {page: {fail() { throw new Error("out of memory"); }}});
    exports._initialize();
    const address = exports.createReplay(replay.length);
    new Uint8Array(exports.memory.buffer).set(replay, address);
    window.drawPart = (part, hashes) => String(BigInt.asUintN(64, exports.draw(part, hashes)));
    return exports.prepare(...sides);
}

// The two take turns, and each part keeps its best time: other work only ever adds to one.
async function draw(page) {
    const session = await page.createCDPSession();
    await session.send("Performance.enable");
    const cpuMs = async () => (await session.send("Performance.getMetrics")).metrics.find(({name}) => name === "ThreadTime").value * 1000;
    const frames = await page.evaluate(prepare, readFileSync(modulePath, "base64"), readFileSync(path, "base64"), width, height);
    const native = [], inBrowser = [];
    for (let round = 0; round < ROUNDS; round++) {
        const lines = execFileSync(program, [path, ...size.split("x")], {encoding: "utf8"}).trim().split("\n");
        for (const [part, line] of lines.entries()) {
            const [nativeMs, nativeHash] = line.split(" "), start = await cpuMs();
            const {result} = await session.send("Runtime.evaluate", {expression: `drawPart(${part}, ${round === 0})`});
            inBrowser[part] = Math.min(inBrowser[part] ?? Infinity, (await cpuMs() - start) / frames);
            native[part] = Math.min(native[part] ?? Infinity, Number(nativeMs));
            if (round === 0) assert.equal(result.value, nativeHash, "the pixels differ");
        }
    }
    return [native, inBrowser].map(times => (times.reduce((sum, ms) => sum + ms) / times.length).toFixed(2));
}

// Runs in the page. The player draws in each of the display's frames, so those are counted.
async function countFrames(settlingMs, countingMs) {
    const nextFrame = () => new Promise(window.requestAnimationFrame);
    const opened = await nextFrame();
    let start = opened, now, count = 0;
    while (start < opened + settlingMs) start = await nextFrame();
    const firstTick = document.body.dataset.tick;
    for (now = start; now < start + countingMs; count++) now = await nextFrame();
    if (document.body.dataset.tick === firstTick) throw new Error("it is not playing");
    const canvas = document.getElementById("picture");
    return [(count * 1000 / (now - start)).toFixed(1), `${canvas.width}x${canvas.height}`];
}

async function play(page) {
    await page.setViewport({width, height});
    await page.goto(pathToFileURL(path).href);
    await page.waitForFunction(() => document.body.dataset.state === "watching");
    return page.evaluate(countFrames, SETTLING_MS, COUNTING_MS);
}

async function main() {
    const browser = await puppeteer.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"], {encoding: "utf8"}).trim(), pipe: true, timeout: 120000,
        args: ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--disable-gpu", ...process.getuid() === 0 ? ["--no-sandbox"] : []],
    });
    try {
        console.log(...await {draw, play}[job](await browser.newPage()));
    } finally {
        await browser.close();
    }
}

main();
