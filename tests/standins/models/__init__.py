"""Strict loopback servers for the four model dialects. `server.py` shows how to script one."""

from adapters.models.connect import connect
from tests.standins.models.claude import ClaudeServer
from tests.standins.models.compatible import CompatibleServer
from tests.standins.models.gemini import GeminiServer
from tests.standins.models.responses import ResponsesServer

SERVERS = (GeminiServer, ClaudeServer, ResponsesServer, CompatibleServer)


def connect_to(*servers, deadline=20, **options):
    """The product's own failover over running stand-ins, in the order given."""
    return connect(
        [server.name for server in servers],
        {server.provider: server.key for server in servers},
        {server.provider: server.url for server in servers},
        audience="adults",
        deadline=deadline,
        **options,
    )
