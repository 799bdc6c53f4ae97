# Arguments: a CSV of 0/1 conditions and `error`, the support, the confidence. Prints seconds and the best error rate.
suppressMessages(library(arules))
arguments <- commandArgs(trailingOnly = TRUE)
rows <- as(as.matrix(read.csv(arguments[1])) == 1, "transactions")
parameter <- list(
  support = as.numeric(arguments[2]), confidence = as.numeric(arguments[3]),
  originalSupport = FALSE, minlen = 2, maxlen = 5, maxtime = 0
)
mine <- function() apriori(rows, parameter, list(rhs = "error", default = "lhs"), list(verbose = FALSE))
seconds <- system.time(rules <- mine())[["elapsed"]]
if (seconds < 2) seconds <- min(seconds, replicate(2, system.time(mine())[["elapsed"]]))
cat(seconds, sprintf("%.15f", max(quality(rules)$confidence)), "\n")
