"""Redis: what is remembered, and the queues that keep each thread in order.

front-end ─► inbox ─► turn ─► commit ─► outbox ─► platform
"""
