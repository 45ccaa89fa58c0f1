"""What people talk to: chat platforms, the web page, the terminal and the commands.

Each has a folder, as do `doctor` and the staff's `mirror`. Beside them are:

- the process: `cli`, `settings`, `wiring`, `service` and `logs`;
- what the platforms share: `routing`, `posts`, `photos`, `wording` and `forgetting`.
"""
