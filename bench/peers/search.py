"""Arguments: a CSV of 0/1 conditions and `error`, the least rows. Prints seconds and the best error rate."""
import sys
import time

import pandas as pd
import pysubgroup as ps

rows = pd.read_csv(sys.argv[1]).astype(bool)
conditions = [ps.EqualitySelector(name, True) for name in rows.columns if name != "error"]
task = ps.SubgroupDiscoveryTask(
    rows,
    ps.BinaryTarget("error", True),
    conditions,
    result_set_size=20,
    depth=4,
    qf=ps.StandardQF(0),
    constraints=[ps.MinSupportConstraint(int(sys.argv[2]))],
)
start = time.perf_counter()
result = ps.DFS(ps.BitSetRepresentation).execute(task)
print(time.perf_counter() - start, max(entry[0] for entry in result.results) + rows["error"].mean())
