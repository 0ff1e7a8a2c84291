import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files import spreadsheets
from rules import Refusal

COLUMNS = ("name", "tl", "wild_dice")
CLEAN = "name,tl,wild_dice\nDrone,55,1\nSeñor Claw,70,\n"
ROWS = [{"name": "Drone", "tl": "55", "wild_dice": "1"}, {"name": "Señor Claw", "tl": "70"}]


def xlsx(*rows):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Bestiary")
    for row in rows:
        sheet.append(row)
    workbook.save(saved)
    return saved.getvalue()


def zipped(content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inside", content)
    return saved.getvalue()


SAVED_AS = {
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac lines": CLEAN.replace("\n", "\r").encode(),
    "windows-1252 with semicolons": ("sep=;\n" + CLEAN.replace(",", ";").replace("55", "55,0")).encode("cp1252"),
    "scientific": CLEAN.replace("55", "5.5E+01").encode(),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "a title and empty rows": ("Name of my list; draft,,\n\n" + CLEAN.replace("\nS", "\n,,\nS") + ",,\n").encode(),
    "typed by hand": 'Wild Dice, " TL ", NAME\n1.0, 55, Drone\n-, 70, "Señor Claw"'.encode(),
    "xlsx": xlsx(
        ["Bestiary"], [], [None, "Name", "TL", "Wild dice"], [None, "Drone", 55.0, 1], [None, "Señor Claw", "70"]
    ),
}

UNREADABLE = {
    "cut off": [CLEAN.encode()[:-4], b'name,tl\n"Dro', CLEAN.encode("utf-16")[:-1], SAVED_AS["xlsx"][:-99]],
    "column called name": [b"tl,hits\n1,2\n"],
    "two columns called tl": [b"name,tl,TL\nDrone,1,2\n"],
    "Row 2 has more cells": [b"name,tl\nDrone, the big one,55\n"],
    "Row 2, column tl: .* two ways": [b"name,tl\nDrone,1.000\n"],
    "2,000 characters": [b"name,tl\nDrone," + b"1" * 2001],
    "nothing under the header": [b"name,tl\n,\n"],
    "Row 2 has a formula": [xlsx(["name", "tl"], ["Drone", "=50+5"])],
    "20,000 rows": [b"name\n" + b"x\n" * 30_000],
    "64 MiB": [zipped(b"\0" * (65 << 20))],
    "no readable .xlsx": [zipped(b"hello")],
    "old .xls": [b"\xd0\xcf\x11\xe0\xa1\xb1"],
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_sheet_reads_the_same_however_it_was_saved(form):
    sheet = spreadsheets.read(SAVED_AS[form], COLUMNS)
    assert ([cells for _, cells in sheet.rows], sheet.remarks) == (ROWS, [])


@pytest.mark.parametrize("why", UNREADABLE)
def test_an_unreadable_sheet_names_its_cause(why):
    for content in UNREADABLE[why]:
        with pytest.raises(Refusal, match=why):
            spreadsheets.read(content, COLUMNS)


def test_a_total_row_is_no_entry():
    sheet = spreadsheets.read(f"{CLEAN}Total,125,1\n".encode(), COLUMNS)
    assert [cells for _, cells in sheet.rows] == ROWS and "Row 4" in sheet.remarks[0]


def test_an_unknown_column_is_reported():
    assert "“hitz”" in spreadsheets.read(b"name,hitz\nDrone,4\n", COLUMNS).remarks[0]


@given(st.binary() | st.text('name,tl;"\t\n\r1.').map(lambda text: f"name,tl\n{text}".encode()))
def test_any_bytes_give_rows_or_a_refusal(content):
    try:
        assert spreadsheets.read(content, COLUMNS).rows
    except Refusal as refusal:
        assert str(refusal)


def test_a_table_copied_from_a_code_block_leaves_its_fence_out():
    assert [row["name"] for _, row in spreadsheets.read(b"```csv\nname,tl\nDrone,55\n```\n", COLUMNS).rows] == ["Drone"]
