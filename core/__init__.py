"""Teaching decisions. No network, no SDKs, and no files but its own data."""
