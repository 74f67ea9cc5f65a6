version: 1
title: Every switch on AWS
profile: k8s-1.18
switches:
  unreport-after-unmount: true
  detach-from-deleted-node: true
  shared-attaching-map: true
  tolerant-attach-poll: true
  attach-failure-event: true
  adc-event-recorder: true
  kubelet-reconstruct: true
  reconstruct-full-volume-id: true
  hold-in-use-until-synced: true
  refresh-device-path: true
  delete-in-use-stays-released: true
  no-force-delete-on-lost-node: true
  attachment-sync: true
  bulk-attachment-sync: true
  pv-delete-backoff: true
  sequential-device-names: true
  exponential-attach-poll: true
  keep-asow-while-mounting: true
  unmount-terminated-pods: true
  pod-delete-waits-for-unmount: true
  lru-device-names: true
  rebuild-asow-on-restart: true
  detach-terminated-pods: true
  multi-attach-guard: true
  trust-first-not-in-use: true
  precheck-volume-state: true
  dangling-volume-repair: true
  detach-by-volume-lookup: true
  taint-on-stuck-attach: true
  detach-propagates-errors: true
  detach-missing-volume-ok: true
  fast-attach-poll: true
  reconstruct-once: true
  pvc-protection: true
  keep-stopped-nodes: true
  in-use-covers-pending-mount: true
  keep-device-path: true
  taint-based-eviction: true
  uncertain-attach: true
  backoff-per-operation: true
  dangling-as-uncertain: true
  fail-attach-if-listed: true
  delayed-first-poll: true
  repoll-on-stale-attachment: true
  delete-dangling-stays-released: true
  idempotent-attach: false
  keep-report-in-detach-backoff: false
  out-of-service-taint: false
  force-detach-unhealthy-only: false
  uncertain-after-failed-detach: false
  csi-migration-aws: false
  rebuild-asow-from-va: false
  uncertain-after-detach-error: false
  honor-pv-reclaim-policy: false
  scheduler-counts-attachments: false
  migration-ignores-driver: false
  karpenter-waits-for-va: false
  attach-limit-fails-pod: false
  waiting-for-detach-wording: false
  disable-force-detach-on-timeout: false
  uncertain-blocks-attach: false
  unpublish-error-retries: true
  delete-waits-for-va: true
  unpublish-notfound-ok: true
  stale-instance-bailout: true
  publish-inflight-lock: false
  prestop-waits-for-va: false
  verify-device-serial: false
  remember-bad-device-names: false
  waiter-reattaches: false
  rotate-client-token: false
  bailout-only-if-detached: false
  abort-stuck-attach: false
nodes: [{ name: node-a }, { name: node-b }]
volumes: [{ name: data }]
pods: [{ name: web-0, node: node-a, volumes: [data] }]
actions:
  - { at: 2s, do: delete-pod, pod: web-0 }
  - { at: 20s, do: create-pod, pod: web-1, node: node-b, volumes: [data] }
edits:
  - { event: 'user/create-pod/web-1#1', shift: -10s }
