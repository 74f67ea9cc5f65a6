import { runnerImport } from 'vite';

// Through Vite, because the source is TypeScript and finds the library by glob.
await runnerImport('./scripts/generate/main.ts');
