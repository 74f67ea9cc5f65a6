import { Document, visit } from 'yaml';
import type { Scenario } from '../../../../scenario/types.ts';
import { writeScenario } from '../../../../scenario/write.ts';

/** A field a line, so that an error's line points at the field. Lists of names stay on one. */
export function writeYaml(scenario: Scenario): string {
  const document = new Document(writeScenario(scenario), { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list, ancestors) {
      // The document, its map and a pair lie above the scenario's own lists.
      list.flow = ancestors.length > 3;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
