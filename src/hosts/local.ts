export { initialTarget } from './targets.ts';
