import { from, minor, type Stories } from '../../../story.ts';
import { DRIVER_OUTCOMES, RPC_WORDS } from '../../driver.ts';
import { CALL_STORIES, deviceAssignedStory } from '../call-stories.ts';
import type { Vocabulary } from './index.ts';

export const stories: Stories<Vocabulary> = {
  events: {
    driver: {
      ...CALL_STORIES,
      'call-timeout': from("the EBS driver's batchDescribeTimeout", null, ({ call }) =>
        minor(`${call} times out`, `The driver gives up on ${call} after 30 s.`, 'failure'),
      ),
      rpc: RPC_WORDS,
    },
  },
  notes: {
    driver: { 'device-assigned': deviceAssignedStory('driver'), ...DRIVER_OUTCOMES },
  },
};
