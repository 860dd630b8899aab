"""One module for each app's export. `household.transfer.reading` chooses among them by content."""
