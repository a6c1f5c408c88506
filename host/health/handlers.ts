import type { Handlers } from '../core/handlers.ts';
import type { healthRequests } from '../protocol/health.ts';
import { diagnose } from './doctor.ts';
import { Exam } from './exam.ts';
import { reportOf } from './report.ts';

export const handlers: Handlers<typeof healthRequests> = {
  'memories/doctor': (params, call) => diagnose(call, params),
  async 'memories/doctorReport'(params, call) {
    const diagnosis = await diagnose(call, params);
    return { report: reportOf(new Exam(call), diagnosis), diagnosis };
  },
};
