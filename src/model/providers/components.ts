import { ec2 } from './aws/ec2/index.ts';
import { inTree } from './aws/in-tree/index.ts';

/** The drivers and all of OpenStack are in `model/later.ts`. */
export const CLOUD_COMPONENTS = { ec2, openStack: null, driver: null, inTree };
