/** Lets every space of a pattern be missing, as it is where a wrapped line was joined. */
export function spaced(pattern: RegExp): RegExp {
  return new RegExp(pattern.source.replaceAll(' ', ' ?'), pattern.flags);
}

export function firstCapture(patterns: readonly RegExp[], text: string): string | undefined {
  for (const pattern of patterns) {
    const capture = pattern.exec(text)?.[1];
    if (capture !== undefined) return capture;
  }
  return undefined;
}
