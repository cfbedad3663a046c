"""Workbooks made on the spot: by openpyxl and xlwt, and from raw XML."""

import io
import zipfile

import openpyxl
import xlwt

SHEET_XML = "xl/worksheets/sheet1.xml"
XLSX_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def xls(rows, hidden=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            if cell is not None:
                sheet.write(down, across, cell)
    if hidden:
        sheet.row(hidden - 1).hidden = True
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def raw_xlsx(rows, before="", shared=""):
    parts = unzipped(xlsx(Data=[["x"]]))
    parts[SHEET_XML] = (
        f'<worksheet xmlns="{XLSX_NAMESPACE}">{before}<sheetData>{rows}</sheetData></worksheet>'
    )
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{XLSX_NAMESPACE}">{shared}</sst>'
    return zipped(parts)


def ods_cell(value, copies=1):
    opening = f'<table:table-cell table:number-columns-repeated="{copies}"'
    if value is None:
        return f"{opening}/>"
    if isinstance(value, str):
        return f'{opening} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    return f'{opening} office:value-type="float" office:value="{value}"/>'


def ods_row(*cells, copies=1):
    return (
        f'<table:table-row table:number-rows-repeated="{copies}">{"".join(cells)}</table:table-row>'
    )


def ods(*rows):
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
