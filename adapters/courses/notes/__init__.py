"""A course's notes: `reading` the files, `cutting` them up, the `index`, and the `shelf` of all."""
