$schema: https://example.org/volrace/scenario.schema.json
version: 1
title: Every release chosen, and every timing
profile: k8s-1.33
versions: { kubernetes: '1.34', driver: '1.48', attacher: '4.8', provisioner: '5.2' }
timings:
  attach: 3100ms
  detach: 3200ms
  createVolume: 2100ms
  deleteVolume: 1100ms
  containerStart: 1200ms
  containerStop: 2200ms
  mount: 310ms
  unmount: 110ms
  ec2Latency: 80ms
  apiLatency: 6ms
  watchLatency: 21ms
  replyTimeout: 31s
  instanceStart: 32s
  instanceStop: 33s
  instanceTerminate: 1m1s
  pluginStart: 11s
  spotNotice: 2m1s
  noticeLatency: 1300ms
  shutdownGracePeriod: 46s
  shutdownGracePeriodCriticalPods: 16s
  powerOff: 1400ms
  reconnect: 6s
  statusUpdatePeriod: 9s
  statusUpdatePhase: 500ms
  syncPeriod: 1m2s
  syncPhase: 7s
  populatorPeriod: 1m3s
  populatorPhase: 8s
  pvResyncPeriod: 17s
  pvResyncPhase: 4s
  maxWaitForUnmount: 5m
  podGracePeriod: 34s
  nodeGracePeriod: 55s
  attacherTimeout: 1m4s
  attacherRetryCap: 4m
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -10s }
