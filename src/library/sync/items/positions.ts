const USUAL_GAP = 1024;
const SMALLEST_GAP = 16;

/**
 * Ascending positions for rows in their new order, given the position that each had (0 for a new
 * row). As many as possible keep theirs, so one insert or move does not rewrite the rows after it.
 */
export function assignPositions(previous: number[]): number[] {
  const positions = longestAscendingRun(previous);
  for (let start = 0; start < positions.length; start++) {
    if (positions[start] !== 0) continue;
    const floor = positions[start - 1] ?? 0;
    const gapUpTo = (end: number): number =>
      end === positions.length ? USUAL_GAP : (positions[end]! - floor) / (end - start + 1);
    // Where the room has run out, the rows that follow move along until there is enough.
    let end = start;
    while (gapUpTo(end) < SMALLEST_GAP) end++;
    const gap = Math.min(USUAL_GAP, Math.floor(gapUpTo(end)));
    for (let at = start; at < end; at++) positions[at] = floor + gap * (at - start + 1);
    start = end;
  }
  return positions;
}

/** A copy in which all values are 0 but those of one longest ascending subsequence. */
function longestAscendingRun(values: number[]): number[] {
  const endOfLength: number[] = [];
  const predecessor = new Int32Array(values.length);
  values.forEach((value, at) => {
    if (value === 0) return;
    let high = endOfLength.length;
    let low = high > 0 && values[endOfLength[high - 1]!]! < value ? high : 0;
    while (low < high) {
      const middle = low + high >> 1;
      if (values[endOfLength[middle]!]! < value) low = middle + 1;
      else high = middle;
    }
    predecessor[at] = low > 0 ? endOfLength[low - 1]! : -1;
    endOfLength[low] = at;
  });
  const kept = new Array<number>(values.length).fill(0);
  for (let at = endOfLength.at(-1) ?? -1; at >= 0; at = predecessor[at]!) kept[at] = values[at]!;
  return kept;
}
