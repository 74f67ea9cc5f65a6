import { Inquiry } from '../../import/inquiry.ts';
import { observe, readSources, type Reading } from '../../import/read/index.ts';
import type { Jobs, Reply, Request } from './messages.ts';

let reading: Reading | undefined;
let inquiry: Inquiry | undefined;
let queue = Promise.resolve();

const reply = (message: Reply) => postMessage(message);

async function outputOf({ job, input }: Request): Promise<Jobs[keyof Jobs]['output']> {
  if (job === 'read') {
    reading = await readSources(input, { onProgress: (progress) => reply({ progress }) });
    return null;
  }
  if (job === 'reproduce') return inquiry?.reproduce(input) ?? null;
  if (!reading) throw new Error('No logs have been read');
  inquiry = new Inquiry(observe(reading, input.offsets), input.volume);
  return inquiry.overview();
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  queue = queue
    .then(async () => reply({ output: await outputOf(data) }))
    .catch((error: unknown) => reply({ failure: String(error) }));
});
