"""Spreadsheet files, made in memory."""

import io
import zipfile

import openpyxl


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods_row(*cells, repeated=1):
    """As LibreOffice writes it, with empty cells out to the last column."""
    kinds = ('"string"' if isinstance(cell, str) else f'"float" office:value="{cell}"' for cell in cells)
    filled = "".join(
        f"<table:table-cell office:value-type={kind}><text:p>{cell}</text:p></table:table-cell>"
        for kind, cell in zip(kinds, cells, strict=True)
    )
    empty = f'<table:table-cell table:number-columns-repeated="{16384 - len(cells)}"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{filled}{empty}</table:table-row>'


def ods(rows, hidden="", prologue=""):
    names = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    content = f"""{prologue}<office:document-content {spaces}><office:automatic-styles>
        <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>
        <table:table table:name="One">{rows}{ods_row(repeated=1_048_000)}</table:table>
        <table:table table:name="Two" table:style-name="ta2">{hidden}</table:table>
        </office:spreadsheet></office:body></office:document-content>"""
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})
