// A signal would otherwise skip the exit handlers, and leave servers running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
