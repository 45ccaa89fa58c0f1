"""Maths as students type it. Start at `tree`, which everything here reads or writes.

The modules in this folder are the ways in. Each folder holds the insides of one stage.

    Stage                       Ways in                         Insides
    text becomes a tree         parse                           parsing/
    a tree gets its value       evaluate                        computing/
    a tree is described         show, shapes
    an equation is solved       rearrange, solve, calculate     solving/
    two trees are compared      compare, forms, asked           comparing/
    working is followed                                         working/

What comes back is a `verdict` or one of the `errors`. Nothing here reads a sentence: `check`,
`prose`, `steps` and `tasks` only give public names to code in `core.checking` and `core.reading`.
"""
