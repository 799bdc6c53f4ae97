import { gateFailures } from '../../src/project/gate';
import { gateRequest } from '../../src/project/requests';
import { review } from '../../src/project/review';
import { withheldAudit } from '../../src/report/withhold';
import { createEngine } from '../../src/worker/engine';

/** Audits a file on this thread. `failuresWith` puts that audit through the gate, with further pins or dismissals. */
export async function inProcessGate(file, settings = {}) {
  const [engine, request] = [createEngine({ report() {} }), gateRequest(file, settings)];
  const audit = await engine.audit(request);
  const reviewWith = (more = {}) => review(engine, request, audit, { ...settings, ...more });
  const failuresWith = async (more = {}) =>
    gateFailures(engine, request, await reviewWith(more), { ...settings, ...more }, withheldAudit);
  return { audit, reviewWith, failuresWith };
}
