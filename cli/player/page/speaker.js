// Queues the module's sound. The queue always ends in a fade, so a pause or a stall makes no click.
import {byId, setText} from "./elements.js";
import {recall, remember} from "./storage.js";

const SAMPLE_RATE = 48000, LEAD_SAMPLES = 3200, FADE_SAMPLES = 240, MOST_QUEUED_SAMPLES = 12000;

/** @type {AudioContext | undefined} */
let audio;
/** That of the stretch of sound that is being added to. @type {GainNode | undefined} */
let fader;
let endSample = 0, isSoundOn = false;

const queuedSamples = () => endSample - Math.ceil((audio?.currentTime ?? 0) * SAMPLE_RATE);

export const wantsSound = () => isSoundOn && audio?.state === "running";
export const surplusSamples = () => queuedSamples() > 0 ? queuedSamples() - LEAD_SAMPLES : 0;

/** Browsers allow sound only after a click or a key. @param {boolean} isOn */
function setSound(isOn, isAfterGesture = true) {
    isSoundOn = isOn;
    if (isOn && isAfterGesture) (audio ??= new AudioContext({sampleRate: SAMPLE_RATE})).resume();
    byId("sound").ariaPressed = String(isOn);
    byId("sound-icon").setAttribute("href", isOn ? "#i-sound" : "#i-silent");
    setText("panel-sound", isOn ? "Turn sound off" : "Turn sound on");
}

/** A run has sound, unless the driver has turned that off. */
export function restoreSound(isAfterGesture = true) {
    setSound(recall("sound") !== "off", isAfterGesture);
}

/** Call it after a gesture, for sound that was turned on before any. */
export const unblockSound = () => setSound(isSoundOn);

export function toggleSound() {
    setSound(!isSoundOn);
    remember("sound", isSoundOn ? "on" : "off");
}

/** @param {Float32Array[]} channels @param {boolean} isAfterCut */
export function playSamples(channels, isAfterCut) {
    if (!audio || queuedSamples() > MOST_QUEUED_SAMPLES) {
        fader = undefined;
        return;
    }
    if (!fader || isAfterCut || queuedSamples() < 3 * FADE_SAMPLES) {
        endSample += Math.max(LEAD_SAMPLES - queuedSamples(), 0);
        fader = new GainNode(audio, {gain: 0});
        fader.connect(audio.destination);
        fader.gain.setValueAtTime(0, endSample / SAMPLE_RATE).linearRampToValueAtTime(1, (endSample + FADE_SAMPLES) / SAMPLE_RATE);
    } else {
        fader.gain.cancelScheduledValues((endSample - FADE_SAMPLES - 1) / SAMPLE_RATE);
    }
    const buffer = audio.createBuffer(channels.length, channels[0].length, SAMPLE_RATE);
    channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
    const source = new AudioBufferSourceNode(audio, {buffer});
    source.connect(fader);
    source.start(endSample / SAMPLE_RATE);
    endSample += buffer.length;
    fader.gain.setValueAtTime(1, (endSample - FADE_SAMPLES) / SAMPLE_RATE).linearRampToValueAtTime(0, endSample / SAMPLE_RATE);
}
