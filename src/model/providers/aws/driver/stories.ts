import { shortDevice } from '../../../../scenario/text.ts';
import { RPC_NAMES } from '../../../csi/rpc.ts';
import { from, major, minor, type Stories, type Story } from '../../../story.ts';
import type { NoteOf } from '../../../trace.ts';
import { reasonFor } from '../../errors.ts';
import { CALL_STORIES, deviceAssignedStory } from '../call-stories.ts';
import type { Vocabulary } from './index.ts';

function driverOutcome({ rpc, volume, node, error, device, skipped }: NoteOf<'driver-finished'>): Story {
  if (error)
    return minor(
      'returns an error',
      `The driver fails ${RPC_NAMES[rpc]}, because ${reasonFor(error)}.`,
      'failure',
    );
  if (skipped)
    return major(
      'nothing to detach',
      `EC2 has no attachment of ${volume} to ${node}, so the driver reports success.`,
    );
  return rpc === 'publish'
    ? major(
        `sees it at ${shortDevice(device)}`,
        `One poll shows ${volume} attached to ${node} at ${device}, and the driver reports success.`,
      )
    : major(
        'sees it detached',
        `One poll shows ${volume} detached from ${node}, and the driver reports success.`,
      );
}

export const stories: Stories<Vocabulary> = {
  events: {
    driver: {
      ...CALL_STORIES,
      'call-timeout': from("the EBS driver's batchDescribeTimeout", null, ({ call }) =>
        minor(`${call} times out`, `The driver gives up on ${call} after 30 s.`, 'failure'),
      ),
      rpc: from(
        ({ detail }) => `the EBS driver's ${RPC_NAMES[detail as keyof typeof RPC_NAMES]}`,
        'apiLatency',
        ({ volume, detail }) => minor(`gets ${detail}`, `The driver gets the call to ${detail} ${volume}.`),
      ),
    },
  },
  notes: {
    driver: { 'device-assigned': deviceAssignedStory('driver'), 'driver-finished': driverOutcome },
  },
};
