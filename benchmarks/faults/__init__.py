"""Whether every question gets one reply, in order, while everything around it fails."""
