export { AWS as DEFAULT_CLOUD } from './aws/cloud.ts';
