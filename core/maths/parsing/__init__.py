"""Text becomes a tree: `normalise`, `lexer`, `grammar.lark` and `build`, in that order."""
