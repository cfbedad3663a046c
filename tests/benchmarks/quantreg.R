# Times quantreg's median regression for core.py, from inside R so that start-up is not counted.
# Usage: Rscript quantreg.R FILE ROWS METHOD...
# FILE holds raw doubles, column after column, with y last.
# Prints a line for each method: its name, seconds a fit, and mean absolute error.

suppressPackageStartupMessages(library(quantreg))
options(warn = -1)  # "solution may be nonunique"
set.seed(1)         # pfn draws a sample

arguments <- commandArgs(trailingOnly = TRUE)
values <- readBin(arguments[1], "double", file.size(arguments[1]) / 8)
table <- matrix(values, nrow = as.integer(arguments[2]))
x <- cbind(1, table[, -ncol(table)])
y <- table[, ncol(table)]

seconds_each <- function(solve, calls) {
  began <- Sys.time()
  for (call in seq_len(calls)) solve(x, y, tau = 0.5)
  as.numeric(Sys.time() - began, units = "secs") / calls
}

for (method in arguments[-(1:2)]) {
  solve <- switch(method, br = rq.fit.br, fn = rq.fit.fnb, pfn = rq.fit.pfn)
  fit <- tryCatch(solve(x, y, tau = 0.5), error = function(error) NULL)
  if (is.null(fit)) next  # pfn refuses very few points
  calls <- ceiling(0.02 / seconds_each(solve, 1))
  seconds <- median(replicate(3, seconds_each(solve, calls)))
  cat(method, seconds, format(mean(abs(y - x %*% fit$coefficients)), digits = 17), "\n")
}
