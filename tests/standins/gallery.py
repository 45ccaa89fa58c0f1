"""A course with one picture."""


class Gallery:
    async def png(self, course, image):
        return b"\x89PNG lamp" if image == "lamp.png" else None
