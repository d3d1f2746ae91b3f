// Runs the probe as WebAssembly: node wasm.js PROBE.wasm <TAPE >TRACE 3>FRAME-HASHES
'use strict';
const fs = require('fs');

function transfer(move, descriptor, address, size)
{
    for (;;) {
        try {
            return move(descriptor, new Uint8Array(probe.exports.memory.buffer, address, size));
        } catch (error) {
            if (error.code !== 'EAGAIN')
                return -1;
        }
    }
}

const probe = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])), {
    env: {
        platform_read: (address, size) => transfer(fs.readSync, 0, address, size),
        platform_write: (channel, address, size) => transfer(fs.writeSync, channel, address, size),
    },
});
process.exitCode = probe.exports.probe_main();
