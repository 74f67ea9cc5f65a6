import { readCourse } from './read-course.ts';

const FILES = import.meta.glob<string>('./course/*.yaml', { query: '?raw', import: 'default', eager: true });

export const COURSE = readCourse((name) => FILES[`./course/${name}.yaml`]);
