import { CONTROLLER_LOG } from '../../../model/log/phrases.ts';
import { noteOf, type TraceEvent } from '../../../model/trace.ts';
import { productOf } from '../../../versions/profiles.ts';
import { idsOf, uuid } from '../../identities.ts';
import { textOf } from '../../logs/types.ts';
import { timestamp, type Moment } from '../../objects/object.ts';
import { NO_FOLLOWING } from '../kubectl/verb.ts';
import { loggedBy, sayNothingLogged } from '../log-lines.ts';
import { notModelled, NotModelled } from '../shell.ts';
import { misuse, type Operation } from './options.ts';
import { awsTime } from './resources.ts';

const EVENT_SOURCE = 'ec2.amazonaws.com';

/** The calls that EC2 has served, as CloudTrail lists them. The real one shows a call only some minutes later. */
function trailOf(event: TraceEvent, moment: Moment) {
  const { request, answer } = noteOf(event, 'cloud-served') ?? {};
  if (!request || answer?.error === 'RequestError') return [];
  const ids = idsOf(moment.run);
  const eventTime = timestamp(moment, event.atMs);
  const [volumeId, instanceId] = [
    request.volume && ids.disk(request.volume),
    request.nodes[0] && ids.instance(request.nodes[0]),
  ];
  const isRead = request.call.startsWith('Describe');
  const requestParameters = isRead
    ? undefined
    : { volumeId, instanceId, device: request.device, force: request.force };
  const errorCode = answer?.error ? `Client.${answer.error}` : undefined;
  const resources = Object.entries(isRead ? {} : { Volume: volumeId, Instance: instanceId });
  return {
    EventId: uuid(event.id),
    EventName: request.call,
    EventTime: awsTime(eventTime),
    EventSource: EVENT_SOURCE,
    Username: event.route.about.actor === 'user' ? 'admin' : 'kubernetes',
    Resources: resources.flatMap(([type, name]) =>
      name ? { ResourceType: `AWS::EC2::${type}`, ResourceName: name } : [],
    ),
    CloudTrailEvent: JSON.stringify({
      eventTime,
      eventSource: EVENT_SOURCE,
      eventName: request.call,
      errorCode,
      requestParameters,
    }),
  };
}

const MOST_TRAIL_EVENTS = 200;

export const RECORDS: Readonly<Record<string, Operation>> = {
  'cloudtrail lookup-events': {
    options: 'lookup-attributes... max-items=',
    others: 'start-time end-time event-category starting-token page-size',
    run(options, shell) {
      const [, key, value] =
        /^AttributeKey=(\w+),AttributeValue=(.*)$/.exec(options.text('lookup-attributes') ?? '') ?? [];
      if (
        options.has('lookup-attributes') &&
        !['ResourceName', 'EventName', 'EventSource', 'Username'].includes(key ?? '')
      )
        throw notModelled('that attribute', 'Write AttributeKey=ResourceName,AttributeValue=ID.');
      const events = shell.run.trace.events
        .slice(0, shell.index + 1)
        .flatMap((event) => trailOf(event, shell))
        .filter((event) =>
          [event, ...event.Resources].some((part) => Reflect.get(part, key ?? '') === value),
        );
      const most = Number(options.text('max-items') ?? MOST_TRAIL_EVENTS);
      if (!options.has('max-items') && events.length > most)
        shell.remark(`These are the latest ${most} calls.`);
      return { Events: events.toReversed().slice(0, most) };
    },
  },
  'logs tail': {
    options: 'since= follow log-stream-name-prefix= format=',
    others: 'filter-pattern log-stream-names',
    run({ args: [group], text, has }, shell) {
      if (group === undefined) throw misuse('the following arguments are required: group_name');
      if (productOf(shell.run.scenario) !== 'eks')
        throw new NotModelled('Only EKS sends the controller manager’s log to CloudWatch.');
      const stream = `kube-${CONTROLLER_LOG}`;
      if (
        !/^\/aws\/eks\/[^/]+\/cluster$/.test(group) ||
        !stream.startsWith(text('log-stream-name-prefix') ?? '')
      )
        throw notModelled('that log', `It has ${stream} in /aws/eks/NAME/cluster, for any NAME.`);
      const lines = loggedBy(CONTROLLER_LOG, shell, text('since') ?? '10m');
      for (const line of lines)
        shell.print(`${awsTime(timestamp(shell, line.atMs))} ${stream}-… ${textOf(line)}`, line.caution);
      if (lines.length === 0) sayNothingLogged(shell);
      if (has('follow')) shell.remark(NO_FOLLOWING);
    },
  },
};
