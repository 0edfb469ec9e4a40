# Evaluates betahat.R in each directory, a statement at a time as a console would, and writes to printed.json the
# numbers of each value that it prints, as a list of tables of named columns.

as_columns <- function(table) {
  columns <- lapply(seq_len(ncol(table)), function(index) I(as.numeric(table[, index])))
  list(rows = I(as.character(rownames(table))), columns = setNames(columns, colnames(table)))
}

as_tables <- function(value) {
  if (inherits(value, "summary.lm")) {
    measures <- unlist(value[c("sigma", "r.squared", "adj.r.squared", "fstatistic")])
    return(c(as_tables(coef(value)), as_tables(measures)))
  }
  list(as_columns(if (is.null(dim(value))) t(value) else value))
}

run_script <- function() {
  scope <- new.env()
  tables <- list()
  for (statement in parse("betahat.R", encoding = "UTF-8")) {
    result <- withVisible(eval(statement, scope))
    if (!result$visible) next
    capture.output(print(result$value))
    tables <- c(tables, as_tables(result$value))
  }
  tables
}

for (directory in list.dirs(commandArgs(TRUE), recursive = FALSE)) {
  setwd(directory)
  warnings <- character()
  record_warning <- function(condition) {
    warnings <<- c(warnings, conditionMessage(condition))
    invokeRestart("muffleWarning")
  }
  output <- tryCatch(
    list(tables = withCallingHandlers(run_script(), warning = record_warning)),
    error = function(condition) list(error = conditionMessage(condition))
  )
  output$warnings <- I(warnings)
  jsonlite::write_json(output, "printed.json", digits = NA, na = "null", auto_unbox = TRUE)
}
