// The frame loop: the module moves on and draws, and its pixels go to the canvas. A still picture costs nothing.
import {byId} from "./elements.js";
import {call, engineMemory, readStatus} from "./engine.js";
import {fail} from "./notices.js";
import {playSamples, surplusSamples, wantsSound} from "./speaker.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", {alpha: false}));
let isStale = true, wasMoving = false, displayWidth = 0, displayHeight = 0;

export function redraw() {
    isStale = true;
}

/** @param {number} nowS */
function showFrame(nowS) {
    const began = performance.now();
    call("advance", nowS, wantsSound(), surplusSamples());
    const pixels = call("draw", nowS, displayWidth, displayHeight);
    const status = readStatus(), {width, height, samples} = status;
    if (samples > 0) playSamples([0, 1].map(side => new Float32Array(engineMemory(), call("samples", side), samples)), status.isAfterCut);
    if (pixels !== 0) {
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
        context.putImageData(new ImageData(new Uint8ClampedArray(engineMemory(), pixels, width * height * 4), width, height), 0, 0);
    }
    call("noteFrame", performance.now() - began, displayWidth, displayHeight);
    return status;
}

/** @param {() => void} before Called for every frame of the display.
 * @param {(status: import("./engine.js").Status) => void} after Called for each that is drawn. */
export function runFrames(before, after) {
    const stage = byId("stage");
    /** @param {number} nowMs */
    const frame = nowMs => {
        try {
            before();
            const width = Math.round(stage.clientWidth * devicePixelRatio), height = Math.round(stage.clientHeight * devicePixelRatio);
            if (isStale || wasMoving || width !== displayWidth || height !== displayHeight) {
                [isStale, displayWidth, displayHeight] = [false, width, height];
                const status = showFrame(nowMs / 1000);
                wasMoving = status.isMoving;
                after(status);
            }
            requestAnimationFrame(frame);
        } catch (error) {
            fail(error);
        }
    };
    requestAnimationFrame(frame);
}
