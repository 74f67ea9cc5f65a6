import type { TraceEvent } from '../../model/trace.ts';
import type { RunRecord } from '../history/run-record.ts';
import { apiStory } from './api-stories.ts';
import { controllerStory } from './controller-stories.ts';
import { attacherStory, driverStory, provisionerStory } from './csi-stories.ts';
import { ec2Story } from './ec2-stories.ts';
import { kubeletStory } from './kubelet-stories.ts';
import { actionStory, faultStory } from './script-stories.ts';
import type { Story } from './story.ts';

export function storyOf(event: TraceEvent, run: RunRecord): Story {
  const { about } = event.route;
  switch (about.actor) {
    case 'user':
      return actionStory(event, about, run.config);
    case 'fault':
      return faultStory(event, about, run);
    case 'ec2':
      return ec2Story(event, about, run.config);
    case 'controller':
    case 'pv-controller':
      return controllerStory(event, about, run);
    case 'attacher':
      return attacherStory(event, about);
    case 'driver':
      return driverStory(event, about);
    case 'provisioner':
      return provisionerStory(event, about);
    case 'api':
      return apiStory(event, about);
    case 'kubelet':
      return kubeletStory(event, about, run.config);
  }
}
