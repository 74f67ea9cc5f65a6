import { Command, Option } from 'commander';
import manifest from '../../package.json';
import { scenarioJsonSchema } from '../scenario/json-schema.ts';
import { VERDICTS } from '../scenario/names.ts';
import { affected } from './affected.ts';
import { EXPORT_FORMATS, exportRun, link, list, run, show } from './commands.ts';
import { addExecOptions } from './exec-command.ts';
import { addFindOptions } from './find.ts';
import { addImportCommand } from './import-command.ts';
import { addOddsOptions } from './odds.ts';
import { addSwitch, oneOf, parseBase, parsePort } from './options.ts';
import { printJson, writeLines } from './output.ts';
import { addRecordCommand } from './record/command.ts';
import { DEFAULT_PORT, serve } from './serve.ts';
import { addVersionOptions } from './versions.ts';

export function createProgram(): Command {
  const program = new Command('volrace')
    .description('Simulates and draws races between Kubernetes and a cloud over EBS or Cinder volumes.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: reportMisuse });

  const scenarioCommand = (name: string) =>
    addVersionOptions(program.command(name))
      .argument('<source>', 'a library name, a JSON or YAML file, a link, or - for standard input')
      .option('--healthy', "take a library bug's healthy twin")
      .option('--set <switch=on|off>', 'set a switch over the profile; may be repeated', addSwitch)
      .option('--json', 'print JSON');

  program
    .command('serve')
    .description('serve the app on 127.0.0.1 (the default command)')
    .option('--port <number>', `the port; 0 takes any free one (default: ${DEFAULT_PORT})`, parsePort)
    .action(serve);

  program.command('list').description('list the library').option('--json', 'print JSON').action(list);

  scenarioCommand('show').description('print a scenario as JSON').action(show);

  scenarioCommand('link')
    .description('print a link that opens a scenario')
    .addOption(baseOption())
    .action(link);

  scenarioCommand('export')
    .description('print a write-up for a bug report, or a sequence diagram')
    .option('--format <format>', 'markdown (the default) or mermaid', oneOf(EXPORT_FORMATS, 'format'))
    .addOption(baseOption())
    .action(exportRun);

  program
    .command('schema')
    .description('print the JSON Schema of scenario files')
    .option('--json', 'print JSON, as it does anyway')
    .action(() => printJson(scenarioJsonSchema()));

  scenarioCommand('run')
    .description('simulate a scenario and print its verdict, findings and events')
    .option(
      '--expect <verdict>',
      `exit with 1 unless the verdict is this: ${VERDICTS.join(', ')}`,
      oneOf(VERDICTS, 'verdict'),
    )
    .option('--all', 'list minor events and repeats too, with their ids')
    .action(run);

  addVersionOptions(program.command('affected'))
    .description('say which library bugs affect a cluster, and which upgrade clears each')
    .option('--json', 'print JSON')
    .action(affected);

  addExecOptions(scenarioCommand('exec'));
  addFindOptions(scenarioCommand('find'));
  addOddsOptions(scenarioCommand('odds'));
  addImportCommand(program);
  addRecordCommand(program);

  return program;
}

/** Commander quotes what was typed. The only line break of its own comes before a suggestion. */
function reportMisuse(text: string): void {
  const message = text.trimEnd().replace(/^error:/, 'volrace:');
  writeLines('stderr', message.split(/\n(?=\(Did you mean [^\n]*$)/));
}

function baseOption(): Option {
  return new Option('--base <url>', 'where the app is hosted').env('VOLRACE_PUBLIC_URL').argParser(parseBase);
}
