"""What TAs and teachers see and do."""
