import { messagesOf, onlyRead } from '../log/message.ts';

export const SCHEDULER = messagesOf(
  'scheduler',
  {},
  {
    podScheduled: onlyRead(
      'pod-scheduled',
      /Successfully assigned (?<pod>[a-z0-9./-]+) to (?<node>[a-z0-9][a-z0-9.-]*[a-z0-9])/,
      /Successfully bound pod to node/,
    ),
  },
);
