"""A command builds a report and a format prints it, so commands and formats are independent."""
