import type { SuggestedCommand } from '../../../import/diagnose/commands.ts';
import { CommandLine } from '../../kit/CommandLine.tsx';
import { Section } from '../../kit/Section.tsx';

export function NextSteps({ steps }: { readonly steps: readonly SuggestedCommand[] }) {
  if (steps.length === 0) return null;
  return (
    <Section title="Commands to run next">
      <p className="soft">Add what they print with “Add logs”.</p>
      {steps.map((step) => (
        <CommandLine key={step.command} {...step} />
      ))}
    </Section>
  );
}
