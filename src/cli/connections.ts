import { agreesTo, consentTo, passwordIn } from '../model/database';
import { UserError } from '../model/message';
import type { EngineClient } from '../worker/client';
import { tell } from './output';

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A query outlives a process that merely ends, so it is stopped first. The shell still sees the signal. */
function stopQueriesOnSignals(client: EngineClient): void {
  const onSignal = async (signal: NodeJS.Signals): Promise<void> => {
    await client.leaveServer();
    tell('blindspot: Cancelled. There is no result.');
    process.removeAllListeners(signal).kill(process.pid, signal);
  };
  for (const signal of signals) process.on(signal, onSignal);
}

/**
 * Lets the engine connect to the servers that the command line names, with the environment's password.
 * `agreed` holds hosts or URLs; without it, the one URL that was typed is all that will be asked for.
 */
export function allowConnections(client: EngineClient, agreed?: readonly string[]): void {
  let isListening = false;
  client.gatekeeper = async (address) => {
    if (agreed && !agreed.some((own) => agreesTo(own, address)))
      throw new UserError('notAgreed', [address.server, consentTo(address)]);
    if (!isListening) stopQueriesOnSignals(client);
    isListening = true;
    return { password: passwordIn(process.env, address) };
  };
}
