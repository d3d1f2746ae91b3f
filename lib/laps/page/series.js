// Values against distance, and the text that packed_series.h describes.

/**
 * @typedef {object} Series
 * @property {(distance: number) => number} at NaN beyond its end
 * @property {number} end in metres, as all distances are
 * @property {number} spacing between its points
 * @property {number} decimals that are worth showing
 */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Arithmetic and not shifts, which have only 32 bits. @param {string} text */
function unpackIntegers(text) {
    const integers = [];
    let value = 0, weight = 1;
    for (const letter of text) {
        const digit = DIGITS.indexOf(letter);
        value += digit % 32 * weight;
        weight *= 32;
        if (digit < 32) {
            integers.push(value % 2 === 1 ? (1 - value) / 2 : value / 2);
            [value, weight] = [0, 1];
        }
    }
    return integers;
}

/** @param {string} text @param {number} end @returns {Series} */
export function unpackSeries(text, end) {
    const [power, ...steps] = unpackIntegers(text);
    let units = 0;
    const values = steps.map(step => (units += step) * 10 ** power);
    const last = values.length - 1;
    const at = (/** @type {number} */ distance) => {
        if (distance > end) return NaN;
        const place = Math.max(distance, 0) / end * last, i = Math.floor(place);
        return i === last ? values[i] : values[i] + (values[i + 1] - values[i]) * (place - i);
    };
    return {at, end, spacing: end / Math.max(last, 1), decimals: Math.min(Math.max(-power, 0), 12)};
}

/** The distances of its points within a range, and the ends of that. @param {Series} series @param {number} from @param {number} to */
export function pointsWithin(series, from, to) {
    const end = Math.min(to, series.end), distances = [from];
    if (end <= from) return [];
    for (let i = Math.floor(from / series.spacing) + 1; i * series.spacing < end; i++) distances.push(i * series.spacing);
    return [...distances, end];
}

/** Each point as the mean of those within a reach. @param {number[][]} points of distance and value @param {number} reach */
export function smoothed(points, reach) {
    let first = 0, end = 0, sum = 0;
    return points.map(([distance]) => {
        while (end < points.length && points[end][0] <= distance + reach) sum += points[end++][1];
        while (points[first][0] < distance - reach) sum -= points[first++][1];
        return [distance, sum / (end - first)];
    });
}

/** The least and the greatest. @param {number[]} values */
export function extent(values) {
    return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
    return Math.min(Math.max(value, low), high);
}

/** The least of 1, 2, 5, 10, 20 and so on that is no less. @param {number} rough */
export function roundStep(rough) {
    const power = 10 ** Math.floor(Math.log10(rough));
    return power * ([1, 2, 5].find(n => n * power >= rough) ?? 10);
}
