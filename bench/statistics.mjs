/**
 * @param {number[]} values
 * @param {number} fraction
 * @returns {number}
 */
export function percentile(values, fraction) {
  return Number(values.toSorted((a, b) => a - b)[Math.round(fraction * (values.length - 1))].toFixed(1));
}
