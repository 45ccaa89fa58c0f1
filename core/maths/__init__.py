"""Maths as students type it. Start at `tree`, which everything here reads or writes, then `check`.

The modules in this folder are the ways in. Each folder holds the insides of one stage.

    Stage                       Ways in                         Insides
    text becomes a tree         parse                           reading/
    a tree gets its value       evaluate                        computing/
    a tree is described         show, shapes
    an equation is solved       rearrange, solve, calculate     solving/
    maths is found in chat      prose, tasks                    finding/
    an answer is marked         compare, check, forms           marking/
    working is followed         steps                           working/

`compare` marks two trees, `check` two texts, and `forms` the answer to a task. What comes back is
a `verdict` or one of the `errors`. The words listened for are in `core/words/*/tasks.toml`, and the
units in `computing/units.toml`.
"""
