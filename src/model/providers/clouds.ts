import type { CloudId } from '../../versions/clouds.ts';
import { AWS } from './aws/cloud.ts';
import type { Cloud } from './cloud.ts';
import { OPENSTACK } from './openstack/cloud.ts';

export const PROVIDERS: Readonly<Record<CloudId, Cloud>> = { aws: AWS, openstack: OPENSTACK };
