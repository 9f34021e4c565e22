"""Where the three asset folders are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
PDF_TEMPLATES = _ROOT / "pdf_templates"
STATIC = _ROOT / "static"
TRANSLATIONS = _PACKAGE / "translations"
