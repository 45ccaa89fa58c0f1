"""Maths as students type it. Start at `tree`, which everything here reads or writes, then `check`.

The modules in this folder are the ways in. Each folder holds the insides of one stage.

    Stage                       Ways in                         Insides
    text becomes a tree         parse                           reading/
    maths is found in chat      prose, tasks                    finding/
    a tree gets its value       evaluate, calculate             computing/
    a task gets its answer      solve, rearrange                solving/
    an answer is marked         check, compare, forms, shapes   marking/
    working is followed         steps                           working/
    a tree is written out       show, typeset

What comes back is a `verdict` or one of the `errors`.
"""
