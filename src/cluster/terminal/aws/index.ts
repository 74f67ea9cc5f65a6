import { compile, search, type JSONValue } from '@jmespath-community/jmespath';
import { editDistance } from '../../../scenario/suggest.ts';
import { notModelled, type Program } from '../shell.ts';
import { CHANGES } from './change.ts';
import { READS } from './describe.ts';
import { GLOBAL_OPTIONS, misuse, optionsIn, parseOptions, type Operation } from './options.ts';
import { FORMATS } from './output.ts';
import { RECORDS } from './records.ts';

/** By the words that name each, such as `ec2 describe-volumes`. */
export const OPERATIONS = new Map<string, Operation>(Object.entries({ ...READS, ...CHANGES, ...RECORDS }));

/** EC2 has no operation that is one letter away from a modelled one, so such a name is a slip. */
function unknownOperation(name: string): Error {
  const [service = '', operation = ''] = name.split(' ');
  if (operation === '')
    return misuse(`the following arguments are required: ${service ? 'operation' : 'command'}`);
  const meant = [...OPERATIONS.keys()].find(
    (each) => each.startsWith('ec2') && editDistance(each, `ec2 ${operation}`) === 1,
  );
  return service === 'ec2' && meant
    ? misuse(
        `argument operation: Found invalid choice '${operation}'\n\nMaybe you meant:\n\n  * ${meant.slice('ec2 '.length)}`,
      )
    : notModelled(`aws ${name}`, 'Type aws help for what it has.');
}

function checkQuery(query: string): void {
  try {
    compile(query);
  } catch (error) {
    throw misuse(`Bad value for --query ${query}: ${(error as Error).message}`);
  }
}

function queried(response: object, query: string | undefined): unknown {
  try {
    return query === undefined ? response : search(response as JSONValue, query);
  } catch (error) {
    throw misuse((error as Error).message);
  }
}

export const aws: Program = (words, shell) => {
  const takesValue = optionsIn(GLOBAL_OPTIONS).flatMap(({ name, takes }) => (takes > 0 ? `--${name}` : []));
  const places = [...words.keys()].filter(
    (place) => !words[place]?.startsWith('-') && !takesValue.includes(words[place - 1] ?? ''),
  );
  const named = places.slice(0, words[places[1] ?? -1] === 'wait' ? 3 : 2);
  const name = named.map((place) => words[place]).join(' ');
  const operation = OPERATIONS.get(name);
  if (words.at(-1) === 'help' || words.includes('--help')) {
    const listed = operation
      ? optionsIn(`${operation.options} query= output=`).map((option) => `--${option.name}`)
      : [...OPERATIONS.keys()];
    return shell.remark([`aws ${operation ? name : ''}`, ...listed].join('\n  '));
  }
  if (!operation) throw unknownOperation(name);
  const options = parseOptions(
    words.filter((_, place) => !named.includes(place)),
    operation,
    Number(name === 'logs tail'),
  );
  const [output = 'json', query] = [options.text('output'), options.text('query')];
  const format = Object.hasOwn(FORMATS, output) && FORMATS[output];
  if (!format)
    throw /^(yaml-stream|off)$/.test(output)
      ? notModelled(`--output ${output}`)
      : misuse(`argument --output: Found invalid choice '${output}'`);
  // A bad query is refused before the call is made.
  if (query !== undefined) checkQuery(query);
  const response = operation.run(options, shell);
  const call = name.replace(/^\w+/, '').replace(/[ -](.)/g, (_, first: string) => first.toUpperCase());
  if (response) for (const line of format(queried(response, query), call)) shell.print(line);
};
