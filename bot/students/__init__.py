"""What students' commands and taps do. A platform only translates to and from these."""
