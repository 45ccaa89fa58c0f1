"""The page's files and words. They hold nothing of a course, so they need no token."""

from importlib.metadata import distribution
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse, JSONResponse

from core.catalogue import catalogue, languages

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def page_routes() -> APIRouter:
    routes = APIRouter()
    static = {file.name: file for file in Path(__file__).with_name("static").iterdir()}

    @routes.get("/")
    async def page() -> FileResponse:
        return FileResponse(static["index.html"], headers=_HEADERS)

    @routes.get("/page/words.json")
    async def words() -> JSONResponse:
        return JSONResponse({code: _words(code) for code in languages()}, headers=_HEADERS)

    @routes.get("/page/maths.ttf")
    def maths_font() -> FileResponse:
        """Without a maths font, a browser cannot stretch a root sign or a bracket."""
        font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
        return FileResponse(str(font), headers={"Cache-Control": "max-age=31536000"})

    @routes.get("/page/{name}")
    async def file(name: str) -> FileResponse:
        if name not in static:
            raise HTTPException(404)
        return FileResponse(static[name], headers=_HEADERS)

    return routes


def _words(language: str) -> dict[str, str]:
    return {
        key.removeprefix("page."): wordings[0]
        for key, wordings in catalogue(language).items()
        if key.startswith("page.")
    }
