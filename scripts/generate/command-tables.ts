import type { Command } from 'commander';
import { createProgram } from '../../src/cli/program.ts';
import { capitalised } from '../../src/import/words.ts';
import { code, type Table } from './table.ts';

function usageOf(command: Command): string {
  const operands = command.registeredArguments.map(
    (operand) => operand.name().toUpperCase() + (operand.variadic ? '...' : ''),
  );
  return [command.name(), ...operands].join(' ');
}

/** The commands, and the options of all those that take a scenario. */
export function commandTables(): Table[] {
  const { commands } = createProgram();
  const withSource = commands.filter(({ registeredArguments: [first] }) => first?.name() === 'source');
  const shared = (withSource[0]?.options ?? []).filter(({ flags }) =>
    withSource.every(({ options }) => options.some((option) => option.flags === flags)),
  );
  const ownFlags = (command: Command) =>
    command.options
      .filter(({ flags }) => !withSource.includes(command) || shared.every((each) => each.flags !== flags))
      .map(({ long = '' }) => code(long));
  return [
    {
      heading: ['Command', 'Use it to', 'Options'],
      rows: commands.map((command) => [
        code(usageOf(command)),
        capitalised(command.description()),
        ownFlags(command).join(', '),
      ]),
    },
    {
      heading: ['Option', 'Means'],
      rows: shared.map(({ flags, description }) => [code(flags), capitalised(description)]),
    },
  ];
}
