export interface Statistics {
  n: number;
  mean: number | null;
  min: number | null;
  max: number | null;
  /** Divided by n − 1, so it takes two values. */
  sample_variance: number | null;
  sample_stddev: number | null;
}

/** Uses Welford's method, which gives equal values a variance of exactly 0. */
export function statisticsOf(values: number[]): Statistics {
  const n = values.length;
  let mean = 0, squares = 0;
  values.forEach((value, before) => {
    const step = value - mean;
    mean += step / (before + 1);
    squares += step * (value - mean);
  });
  const variance = n < 2 ? null : squares / (n - 1);
  return {
    n,
    mean: n === 0 ? null : mean,
    min: n === 0 ? null : Math.min(...values),
    max: n === 0 ? null : Math.max(...values),
    sample_variance: variance,
    sample_stddev: variance === null ? null : Math.sqrt(variance),
  };
}
