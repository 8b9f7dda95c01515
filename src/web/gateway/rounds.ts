/** Lets a budget charge an attempt before it is sent, or refuse it. */
export type Admit<Attempt> = (
  attempt: Attempt & { role: "primary" | "fallback" },
) => boolean | Promise<boolean>;

/** Offers a round's attempts one by one, in order, before any of them is sent. */
export async function admitRound<Attempt>(
  attempts: Attempt[],
  role: "primary" | "fallback",
  admit: Admit<Attempt> = () => true,
): Promise<{ admitted: Attempt[]; refused: Attempt[] }> {
  const admitted: Attempt[] = [];
  const refused: Attempt[] = [];
  for (const attempt of attempts) {
    (await admit({ ...attempt, role }) ? admitted : refused).push(attempt);
  }
  return { admitted, refused };
}

/** `Promise.all` that lets every attempt end before it throws, so that none outlives its call. */
export async function allEnded<Result>(attempts: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(attempts);
  return await Promise.all(attempts);
}
