"""Which problem a message is about, and its plan: what is true of it."""
