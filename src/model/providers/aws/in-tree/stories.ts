import type { Stories } from '../../../story.ts';
import { CALL_STORIES, deviceAssignedStory } from '../call-stories.ts';
import type { Vocabulary } from './index.ts';

export const stories: Stories<Vocabulary> = {
  events: {
    controller: CALL_STORIES,
    'pv-controller': CALL_STORIES,
  },
  notes: {
    controller: { 'device-assigned': deviceAssignedStory('controller') },
  },
};
