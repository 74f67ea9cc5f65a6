import { quote } from 'shell-quote';
import { GAP } from '../../../model/log/message.ts';
import { logIn } from '../node/login.ts';
import { notModelled, ToolError } from '../shell.ts';
import { kubeletUnreachable } from './logs.ts';
import { nodesNamed } from './nodes.ts';
import type { Call, Verb } from './verb.ts';

// The ways to a node that lead through its kubelet.

export const DEBUG: Verb = {
  usage: 'node/NODE [-- COMMAND]',
  modelled: 'i,stdin t,tty q,quiet image= profile=',
  others: `arguments-only attach c,container copy-to custom env f,filename image-pull-policy keep-annotations
    keep-init-containers keep-labels keep-liveness keep-readiness keep-startup replace same-node set-image share-processes target`,
  run(call) {
    const { shell, args, rest } = call;
    if (!/^no(des?)?\//.test(args[0] ?? ''))
      throw notModelled('debugging a pod', `For a node, type ${call.tool} debug node/NAME.`);
    for (const node of nodesNamed(args.slice(0, 1), call)) {
      if (kubeletUnreachable(node, shell) === null) logIn(node, quote(rest), shell);
      else
        throw notModelled(
          `the wait for a debug pod that the silent kubelet of ${node} does not start`,
          'Try ssh.',
        );
    }
  },
};

export const NODE_LOGS: Verb = {
  usage: 'NODE -u kubelet',
  modelled: 'u,unit= tail= since=',
  others: 'boot case-sensitive g,grep o,output path raw role l,selector unify until',
  run(call: Call) {
    const options = Object.entries({ unit: 'unit', tail: 'lines', since: 'since' }).flatMap(([own, flag]) =>
      call.all(own).map((value) => `--${flag}=${value}`),
    );
    for (const node of nodesNamed(call.args, call)) {
      const problem = kubeletUnreachable(node, call.shell);
      if (problem) throw new ToolError(`error: ${GAP} ${problem}`);
      logIn(node, quote(['journalctl', ...options]), call.shell);
    }
  },
};
