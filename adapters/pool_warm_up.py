"""Imported once by the pool's fork server, and by nothing else.

Every worker, a replacement too, is a copy of that process. What is loaded here is shared
between them and costs no job its time.
"""

import gc
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reserves memory for each thread as it loads

import sympy

x = sympy.Symbol("x")
sympy.solve(x**2 - 2)
sympy.integrate(x * sympy.sin(x))

gc.freeze()
