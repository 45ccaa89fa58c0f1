"""The functions in the table of actions, each from a request to what its asker is shown."""
