"""Imported once by the pool's fork server, and by nothing else.

Every worker, a replacement too, is a copy of that process. What is loaded here is shared
between them and costs no job its time.
"""

import gc
import os

from core.checking.answers import check
from core.maths.calculate import calculate

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reserves memory for each thread as it loads

calculate("integrate(x sin(x), x)")  # builds the grammar and loads SymPy
check("3000 mA", "12 V / 4 Ω")

gc.freeze()
