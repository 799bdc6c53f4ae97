#!/usr/bin/env node
import { join } from 'node:path';
import { EngineClient } from '../worker/client';
import { needsRelaunch, relaunch } from './address-limit';

async function main(): Promise<void> {
  // The worker loads on its own thread while this one loads the schemas and reads the arguments.
  const client = new EngineClient(join(__dirname, 'worker.js'));
  client.start();
  const { run } = await import('./program');
  process.exitCode = await run(process.argv.slice(2), client, __dirname);
}

void (needsRelaunch() ? relaunch() : main());
