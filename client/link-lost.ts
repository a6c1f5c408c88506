import { Failure } from '../host/protocol/failure.ts';

/** The link ended before the host answered, so a write may or may not have been made. */
export class LinkLost extends Failure {}
