export const FIRST_TOKEN = 1;
/** The driver counts on without end. Here the numbers go round, so that a loop of failures is seen to be one. */
const LAST_TOKEN = 5;

export function nextToken(token: number): number {
  return token === LAST_TOKEN ? FIRST_TOKEN + 1 : token + 1;
}
