"""Discord's rate limits, and the headers that announce them.

Only the global limit is documented. The others are as bots' authors report them.
"""

import math
import time
from collections import Counter
from dataclasses import dataclass

# Requests and seconds. Each bucket but the global one is counted for each channel.
BUCKETS = {
    "global": (50, 1),
    "send": (5, 5),
    "type": (5, 5),
    "reactions": (1, 0.25),
    "threads": (50, 300),
}
SHARED = {
    "react": "reactions",
    "unreact": "reactions",
    "open_thread": "threads",
    "open_bare_thread": "threads",
}


@dataclass
class Window:
    left: int
    ends: float


class Limits:
    """`speed` shortens every window but that of threads, which no test should outlast."""

    def __init__(self, speed):
        self.buckets = {
            name: (count, seconds if name == "threads" else seconds / speed)
            for name, (count, seconds) in BUCKETS.items()
        }
        self.refused = Counter()  # 429s, by bucket
        self._windows = {}

    def allow_threads(self, count):
        """In each channel, from now."""
        self.buckets["threads"] = count, self.buckets["threads"][1]
        self._windows = {key: w for key, w in self._windows.items() if key[0] != "threads"}

    def take(self, handler, channel):
        """The response's headers, and the body of a 429 if this request is one too many."""
        everything = self._window("global", None)
        if not everything.left:
            return self._refuse("global", everything, {"X-RateLimit-Global": "true"})
        everything.left -= 1
        bucket = SHARED.get(handler, handler)
        if bucket not in self.buckets:
            return {}, None
        window = self._window(bucket, channel)
        if not window.left:
            return self._refuse(bucket, window, self._headers(bucket, window))
        window.left -= 1
        return self._headers(bucket, window), None

    def _window(self, bucket, channel):
        window = self._windows.get((bucket, channel))
        if window is None or window.ends <= time.monotonic():
            count, seconds = self.buckets[bucket]
            window = self._windows[bucket, channel] = Window(count, time.monotonic() + seconds)
        return window

    def _headers(self, bucket, window):
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self.buckets[bucket][0]),
            "X-RateLimit-Remaining": str(window.left),
            "X-RateLimit-Reset": f"{time.time() + seconds_left(window):.3f}",
            "X-RateLimit-Reset-After": str(seconds_left(window)),
        }

    def _refuse(self, bucket, window, headers):
        self.refused[bucket] += 1
        seconds, is_global = seconds_left(window), bucket == "global"
        headers |= {
            "Via": "1.1 google",
            "Retry-After": str(math.ceil(seconds)),
            "X-RateLimit-Scope": "global" if is_global else "user",
        }
        body = {"message": "You are being rate limited.", "retry_after": seconds}
        return headers, body | {"global": is_global}


def seconds_left(window):
    return max(1, math.ceil((window.ends - time.monotonic()) * 1000)) / 1000
