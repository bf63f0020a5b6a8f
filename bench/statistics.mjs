/**
 * @param {number[]} values
 * @param {number} fraction
 * @returns {number}
 */
export function percentile(values, fraction) {
  return Number(values.toSorted((a, b) => a - b)[Math.round(fraction * (values.length - 1))].toFixed(1));
}

/**
 * @param {number[]} delays
 * @returns {{median_ms: number, p95_ms: number, worst_ms: number}}
 */
export function spread(delays) {
  return { median_ms: percentile(delays, 0.5), p95_ms: percentile(delays, 0.95), worst_ms: percentile(delays, 1) };
}
