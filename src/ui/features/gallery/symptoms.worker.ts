import { expose } from 'comlink';
import { symptomsOf } from '../../../cluster/symptoms.ts';
import { judge } from '../../../judge/judge.ts';
import type { Scenario } from '../../../scenario/types.ts';

expose((scenario: Scenario) => symptomsOf(judge(scenario)));
