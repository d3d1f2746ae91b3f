// Runs at the end of a report: moves the pointer over it, and leaves what it saw as JSON in base 64.
const count = selector => document.querySelectorAll(selector).length;
const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);

function pointAt(share) {
    const chart = document.querySelector("#speed + svg"), box = chart.getBoundingClientRect();
    chart.dispatchEvent(new PointerEvent("pointermove", {clientX: box.left + box.width * share, clientY: box.top + 9}));
    return {place: document.querySelector("#place").textContent, delta: document.querySelector("#delta .b")?.textContent,
            dot: document.querySelector("#map circle").getAttribute("cy"),
            colours: new Set(all("#map line", line => getComputedStyle(line).stroke)).size};
}

const seen = {verdict: document.querySelector("h1").textContent, scripts: count("script"), images: count("img"),
              first: pointAt(0), last: pointAt(1), cursors: all("#charts .cursor", line => line.getAttribute("x1")),
              drawing: document.querySelector("main").innerHTML, corners: count("#corners tr") - 1};
const range = document.querySelector("#range");
range.selectedIndex = range.length - 1;
range.dispatchEvent(new Event("change"));
seen.corners_in_a_lap = count("#corners tr") - 1;
document.body.innerHTML = `<pre id="seen">${btoa(Array.from(new TextEncoder().encode(JSON.stringify(seen)), byte => String.fromCharCode(byte)).join(""))}</pre>`;
