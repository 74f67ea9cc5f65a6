/**
 * A number in [0, 1) that depends only on the seed and the key. Keying by event id rather than by draw order
 * means that one edit does not reshuffle the rest of a run. FNV-1a, then MurmurHash3's finaliser.
 */
export function keyedRandom(seed: number, key: string): number {
  const text = `${seed}:${key}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}
