/** A text's meaning as a direction. Its length says nothing, so eight bits a number are enough. */
export type Vector = Int8Array;

/** The nearest bytes to some numbers, and what to multiply them by to get the numbers back. */
export function inEightBits(values: Float32Array): { bytes: Int8Array; scale: number } {
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at]!));
  const scale = largest / 127, bytes = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) bytes[at] = Math.round(values[at]! / scale);
  return { bytes, scale };
}

/** Four numbers a step take a third less time than one, and every model's width divides by four. */
export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let at = 0; at < a.length; at += 4) {
    sum += a[at]! * b[at]! + a[at + 1]! * b[at + 1]! + a[at + 2]! * b[at + 2]! +
      a[at + 3]! * b[at + 3]!;
  }
  return sum;
}

export function lengthOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

export function cosine(a: Vector, b: Vector): number {
  return dot(a, b) / lengthOf(a) / lengthOf(b);
}

/** The direction amid several. */
export function meanOf(vectors: Vector[]): Vector {
  const sum = new Float32Array(vectors[0]!.length);
  for (const vector of vectors) {
    const length = lengthOf(vector);
    for (let at = 0; at < sum.length; at++) sum[at]! += vector[at]! / length;
  }
  return inEightBits(sum).bytes;
}
