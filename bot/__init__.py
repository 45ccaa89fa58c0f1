"""What people talk to: chat platforms, the web page, the terminal and the commands."""
