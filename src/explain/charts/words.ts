const ACRONYMS = /\b(api|asow|aws|csi|ec2|gc|pv|rpc|sdk|uid|va)\b/g;

/** `callFailed`, `CALL_FAILED` and `call-failed` as `call failed`. */
export function spelledOut(identifier: string): string {
  return identifier
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .replace(/[-_.]/g, ' ')
    .toLowerCase()
    .replace(ACRONYMS, (acronym) => acronym.toUpperCase());
}

function field(value: unknown, name: string): unknown {
  const hasFields = typeof value === 'function' || (typeof value === 'object' && value !== null);
  return hasFields ? Reflect.get(value, name) : undefined;
}

/** XState takes a guard or an action as a name, as `{ type, params }`, or as a function. */
function nameOf(implementation: unknown): string | undefined {
  const name = typeof implementation === 'string' ? implementation : field(implementation, 'type');
  return typeof name === 'string' ? name : undefined;
}

export function guardWords(guard: unknown): string {
  const name = nameOf(guard);
  if (name !== undefined) return spelledOut(name).replace(/^is /, '');
  const operands = field(guard, 'guards');
  if (!Array.isArray(operands)) return 'its guard allows';
  const operator = String(field(guard, 'name'));
  const words = operands.map(guardWords);
  return words.length === 1 ? `not ${words.join('')}` : words.join(operator === 'or' ? ' or ' : ' and ');
}

/** XState adds these to start and cancel a state's timers, which the chart shows as transitions. */
const TIMER_ACTIONS = new Set(['xstate.raise', 'xstate.cancel']);

export function actionWords(actions: readonly unknown[]): string[] {
  const words = actions.flatMap((action) => {
    const name = nameOf(action);
    if (name === undefined) return ['send or note'];
    if (TIMER_ACTIONS.has(name)) return [];
    if (name === 'xstate.assign') return ['update context'];
    const params = field(action, 'params');
    const isPlain = typeof params === 'string' || typeof params === 'boolean';
    return [isPlain ? `${spelledOut(name)}: ${spelledOut(String(params))}` : spelledOut(name)];
  });
  return [...new Set(words)];
}

/** Empty for an `always` transition. */
export function triggerWords(eventType: string): string {
  if (eventType === '') return '';
  const [, delay] = /^xstate\.after\.([^.]+)/.exec(eventType) ?? [];
  if (delay === undefined) return `on ${spelledOut(eventType.replace(/^xstate\./, ''))}`;
  return /^\d+$/.test(delay) ? `after ${delay} ms` : `after ${spelledOut(delay)}`;
}
