// Prints what Khronos's validator makes of a .glb, and where the first car's animation ends.
const bytes = require("fs").readFileSync(process.argv[2]);
const textBytes = bytes.readUInt32LE(12), gltf = JSON.parse(bytes.subarray(20, 20 + textBytes));
const {channels, samplers} = gltf.animations[0];
const path = channels.find(({target}) => target.path === "translation" && gltf.nodes[target.node].name.startsWith("Car 0"));
const view = gltf.bufferViews[gltf.accessors[samplers[path.sampler].output].bufferView];
const last = [12, 8, 4].map(back => bytes.readFloatLE(28 + textBytes + view.byteOffset + view.byteLength - back));

require("gltf-validator").validateBytes(new Uint8Array(bytes)).then(({issues}) =>
    console.log(JSON.stringify({errors: issues.numErrors, warnings: issues.numWarnings, last, messages: issues.messages.slice(0, 3)})));
