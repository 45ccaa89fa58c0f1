"""How the API says no."""

from collections.abc import Mapping

from fastapi.responses import JSONResponse


class HttpRefusal(Exception):
    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(code)
        self.response = JSONResponse(
            {"success": False, "error": {"code": code, "message": message}}, status, headers
        )
