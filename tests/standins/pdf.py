"""Real PDF files, with lines of text in any script."""

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject


def write_pdf(file, pages, password=None, owner_password=None):
    """Each page is a list of lines. One with none has only a drawing, as a scan does."""
    writer = PdfWriter()
    glyphs = _names(Type="/Font", Subtype="/CIDFontType0", BaseFont="/MSung-Light")
    font = _names(
        Type="/Font", Subtype="/Type0", BaseFont="/MSung-Light", Encoding="/UniCNS-UTF16-H"
    )
    font[NameObject("/DescendantFonts")] = ArrayObject([glyphs])
    fonts = DictionaryObject({NameObject("/F1"): font})
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj 0 -14 Td " for line in lines)
        content = DecodedStreamObject()
        content.set_data(f"9 9 99 9 re f BT /F1 10 Tf 50 800 Td {shown}ET".encode())
        page.replace_contents(content.flate_encode())
    if password is not None:
        writer.encrypt(password, owner_password, algorithm="AES-128")
    writer.write(file)


def _names(**values):
    return DictionaryObject({NameObject(f"/{k}"): NameObject(v) for k, v in values.items()})
