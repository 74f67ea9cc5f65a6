import { search } from '@jmespath-community/jmespath';
import { expect, test } from 'vitest';
import { FORMATS } from './output.ts';
import REAL from './output.real.txt?raw';

// The file has what AWS CLI 2.36 printed for one response of a stand-in for EC2, which comes first.
const [[, response], ...printouts] = REAL.split(/^\$ /m)
  .slice(1)
  .map((block) => [block.slice(0, block.indexOf('\n')), block.slice(block.indexOf('\n') + 1, -1)]);

test.each(printouts)('%s', (command, real) => {
  const [, query = '@', format] = /(?:--query '(.*)' )?--output (\w+)/.exec(command);
  expect(FORMATS[format](search(JSON.parse(response), query), 'DescribeVolumes').join('\n')).toBe(real);
});
