"""Course files: reading, checking, watching, and making them from spreadsheets."""
