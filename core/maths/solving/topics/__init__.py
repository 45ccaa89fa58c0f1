"""Each topic turns its questions into a sum, an equation or an expression to rewrite."""
