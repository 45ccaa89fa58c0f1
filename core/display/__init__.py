"""How a reply's text is shown, whatever the platform."""

from core.display.notation import to_unicode

__all__ = ["to_unicode"]
