import { useEffect, useRef, useState } from 'preact/hooks';
import type { Audit } from '../../src/model/audit';
import type { Failure } from '../../src/model/message';

export interface Remote<Value> {
  /** While loading, the answer to an earlier key. */
  value?: Value;
  failure?: Failure;
  isLoading: boolean;
}

/** Changes exactly when answers about the audit's rows may change. Every state brings a new `Audit` object. */
export function auditKey({ inputs, options, scope, metric }: Audit): string {
  return JSON.stringify([inputs, options, scope, metric.name]);
}

/**
 * Loads again whenever `key` changes. One request is in flight at a time and only the latest key waits, so a dragged
 * slider or scrollbar builds no queue in the worker.
 */
export function useRemote<Value>(key: string, load: () => Promise<Value | undefined> | undefined): Remote<Value> {
  const [answer, setAnswer] = useState<{ key?: string; value?: Value; failure?: Failure }>({});
  const isInFlight = useRef(false);
  useEffect(() => {
    if (isInFlight.current || answer.key === key) return;
    isInFlight.current = true;
    const settle = (result: Omit<typeof answer, 'key'>): void => {
      isInFlight.current = false;
      setAnswer({ key, ...result });
    };
    Promise.resolve(load()).then(
      (value) => settle({ value }),
      (failure: Failure) => settle({ failure }),
    );
  }, [key, answer]);
  const isLoading = answer.key !== key;
  return { value: answer.value, failure: isLoading ? undefined : answer.failure, isLoading };
}
