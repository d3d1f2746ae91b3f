// Bytes on their way into the page and out of it.

/** @typedef {{bytes?: string, url?: string}} Source In base64; or a script that has that. */

/** @param {string} text */
export function fromBase64(text) {
    const binary = atob(text), bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
}

/** @param {Uint8Array} bytes */
export const toBase64 = bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));

/** A script is the one thing that a page on a disk may load.
 * @param {Source} source @returns {Promise<Uint8Array>} */
export async function load({bytes, url = ""}) {
    if (bytes !== undefined) return fromBase64(bytes);
    const script = document.createElement("script");
    await new Promise(resolve => {
        script.onload = script.onerror = resolve;
        script.src = url;
        document.head.append(script);
    });
    script.remove();
    if (script.dataset.bytes === undefined) throw new Error(`${url} could not be loaded`);
    return fromBase64(script.dataset.bytes);
}

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
