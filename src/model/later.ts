// The components that the first screen does not need. The page's first script has an empty module in place of this
// one (scripts/build/later-components.ts), and fetches it through `ui/kit/loadComponents.ts`.
export { csi } from './csi/index.ts';
export { driver } from './providers/aws/driver/index.ts';
export { creation } from './providers/aws/creation/index.ts';
export { drains } from './drains/index.ts';
export { outages } from './outages/index.ts';
export { provisioning } from './provisioning/index.ts';
export { workloads } from './workloads/index.ts';
export { openStack } from './providers/openstack/services/index.ts';
export { cinderPlugin, cinderDriver } from './providers/openstack/clients/index.ts';
