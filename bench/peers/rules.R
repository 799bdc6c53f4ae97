# Mines the non-redundant rules of a binned table with arules.
# Arguments: the table (last column `target`), the least rows, the least confidence.
# Prints the CPU seconds of mining plus redundancy removal, then a line for each rule.
suppressMessages(library(arules))
given <- commandArgs(trailingOnly = TRUE)
binned <- read.csv(given[1], colClasses = "factor", na.strings = "")
rows <- transactions(binned)
settings <- list(
  support = (as.numeric(given[2]) - 0.5) / nrow(binned),
  confidence = as.numeric(given[3]),
  maxlen = ncol(binned),
  maxtime = 0
)
targets <- list(rhs = grep("^target=", itemLabels(rows), value = TRUE), default = "lhs")

spent <- system.time({
  rules <- suppressWarnings(apriori(rows, settings, targets, control = list(verbose = FALSE)))
  rules <- rules[!is.redundant(rules, measure = "confidence")]
})

cat(spent[["user.self"]] + spent[["sys.self"]], "\n", sep = "")
rules <- rules[size(lhs(rules)) > 0]
writeLines(paste(gsub("[{}]", "", labels(lhs(rules))), gsub("[{}]|target=", "", labels(rhs(rules)))))
