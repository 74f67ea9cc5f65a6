import { readScenario } from './read.ts';

/** Names that mean something to HTML, Markdown, Mermaid, CSS or JavaScript, and must stay text. */
export const AWKWARD = {
  title: `<img src=x onerror="alert(1)"> | *a* [b](c) \`d\` &amp; %%{init}%% ]]> #35;`,
  node: '__proto__',
  otherNode: `a|b\\|"c';end`,
  volume: '<script>',
  pod: 'constructor',
  nextPod: '1. </svg>$&',
};

/** A pod moves, and its detach is taken for done, so the names reach findings and explanations too. */
export function awkwardScenario(profile = 'openshift-3.9') {
  const { title, node, otherNode, volume, pod, nextPod } = AWKWARD;
  return readScenario({
    version: 1,
    title,
    profile,
    nodes: [{ name: node }, { name: otherNode }],
    volumes: [{ name: volume }],
    pods: [{ name: pod, node, volumes: [volume] }],
    actions: [
      { at: '5s', do: 'delete-pod', pod },
      { at: '4m', do: 'create-pod', pod: nextPod, node: otherNode, volumes: [volume] },
    ],
    faults: [{ kind: 'throttle', from: '0s', until: '3m' }],
  });
}
