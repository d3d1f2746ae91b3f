// The WebAssembly module alone, in Node: what it needs of a page, and how it takes bad files and a lack of memory.
const assert = require("node:assert/strict");
const {readFileSync} = require("node:fs");
const {test} = require("node:test");
const {gunzipSync} = require("node:zlib");
const {chicane} = require("./harness.js");

const BUSY = 0, DONE = 1, FAILED = 2, OWN_CAR = -1;

chicane("race", "--driver", "ai", "--traffic", "2", "--ticks", "700", "-o", "a.replay");
chicane("export", "a.replay", "-o", "a.ghost");
chicane("export", "a.replay", "--format", "player", "-o", "a.html");
const html = readFileSync("a.html", "latin1");
const packed = /H4sI[\w+/]{100000}[\w+/=]*/.exec(html)[0];
const code = new WebAssembly.Module(gunzipSync(Buffer.from(packed, "base64")));

function start() {
    const memory = () => Buffer.from(wasm.memory.buffer);
    const textAt = address => memory().toString("utf8", address, memory().indexOf(0, address));
    const wasm = new WebAssembly.Instance(code, {page: {fail(reason) { throw new Error(textAt(reason)); }}}).exports;
    wasm._initialize();
    const name = wasm.allocate(4);
    memory().write("file", name);
    const put = bytes => {
        const address = wasm.createFile(name, bytes.length);
        memory().set(bytes, address);
    };
    const finish = state => state === BUSY ? finish(wasm.read(1000)) : state;
    return {wasm, name, put, finish, fault: () => textAt(wasm.fault()), contents: () => JSON.parse(textAt(wasm.contents()))};
}

test("it imports one function, and leaves room in a page of 2 MB", () => {
    assert.deepEqual(WebAssembly.Module.imports(code).map(({module, name}) => `${module}.${name}`), ["page.fail"]);
    assert.ok(packed.length < 1.5e6, `${packed.length} bytes`);
});

test("the page has the notices of what is in it", () => {
    for (const holder of ["Meta Platforms", "Yann Collet", "Rich Felker"]) assert.ok(html.includes(holder), holder);
});

test("running out of memory is a message", () => {
    const {wasm, name} = start();
    assert.throws(() => wasm.createFile(name, 2 ** 31 - 1), {message: "out of memory"});
});

test("a file that is replaced while it is read is read whole", () => {
    const {wasm, name, put, finish, contents} = start();
    put(readFileSync("a.replay"));
    assert.equal(wasm.open(name, 0), BUSY);
    put(Buffer.alloc(1 << 16, 1));
    assert.equal(finish(BUSY), DONE);
    assert.deepEqual([contents().race.verdict, contents().race.lastTick], ["ok", 700]);
});

for (const path of ["a.replay", "a.ghost"]) {
    test(`${path} gets a message wherever it is cut or changed`, () => {
        const {wasm, name, put, finish, fault, contents} = start(), whole = readFileSync(path);
        for (let at = 0; at < whole.length; at += Math.ceil(whole.length / 100)) {
            for (const bytes of [whole.subarray(0, at), whole.map((byte, i) => i === at ? byte ^ 0x55 : byte)]) {
                put(bytes);
                const reason = finish(wasm.open(name, 0)) === FAILED ? fault() : contents().race.reason;
                assert.match(reason, /^file: /, `at ${at}`);
                wasm.addGhost(name, OWN_CAR);
                assert.notEqual(fault(), "", `as a ghost, at ${at}`);
            }
        }
    });
}
