"""The pricing sheets hold live formulas that come to the pricer's own totals."""

import re
import shutil
import subprocess
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from tests.priced import package, priced, random_price, rate, task
from workbench.exports.pricing_sheet import add_quote, buyers_sheet
from workbench.exports.pricing_sheet_internal import add_price, internal_sheet
from workbench.exports.sheets import new_workbook

CASES = 5  # LibreOffice slows sharply as a workbook gains sheets


def cells(data):
    book = openpyxl.load_workbook(BytesIO(data), data_only=True, read_only=True)
    return {sheet.title: [row for row in (_filled(row) for row in sheet.values) if row] for sheet in book}


def _filled(row):
    return [cell for cell in row if cell not in (None, "")]


def without_cached_values(data):
    stripped = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(stripped, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb"</f><v>[^<]*</v>", b"</f>", source.read(name)))
    return stripped.getvalue()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_recalculates_every_cell_to_the_value_that_the_pricer_gave(tmp_path):
    prices, file = [random_price(seed) for seed in range(CASES)], BytesIO()
    with new_workbook(file) as book:
        for case, price in enumerate(prices):
            add_price(book, price, ["Internal"], f"_{case}")
            add_quote(book, price.quote, ["For the buyer"], suffix=f"_{case}_buyer")
    blank = without_cached_values(file.getvalue())
    assert cells(blank)["Prices_0"][-1] == ["Total including tax"]
    (tmp_path / "cases.xlsx").write_bytes(blank)

    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "cases.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=600)

    recalculated = cells((tmp_path / "out" / "cases.xlsx").read_bytes())
    for name, rows in cells(file.getvalue()).items():
        for ours, theirs in zip(rows, recalculated[name], strict=True):
            assert theirs == pytest.approx(ours, abs=1e-5), name
    for case, price in enumerate(prices):
        totals = [float(one) for one in (price.total, price.quote.tax, price.quote.total_with_tax)]
        for name in (f"Prices_{case}", f"Prices_{case}_buyer"):
            assert [row[-1] for row in recalculated[name][-3:]] == pytest.approx(totals, abs=1e-5)


def test_the_buyers_sheet_has_no_rate_or_cost_and_text_stays_text():
    price = priced([package(task(3), name='=HYPERLINK("x")')], [rate(613, 377)], contingency=10)

    ours, theirs = internal_sheet(price, "=1+1", "Firm"), buyers_sheet(price.quote, "=1+1", "Firm", "")

    assert all(figure in str(cells(ours)) and figure not in str(cells(theirs)) for figure in ("613", "377", "Margin"))
    sheet = openpyxl.load_workbook(BytesIO(theirs))["Prices"]
    assert (sheet["B6"].value, sheet["B6"].data_type, sheet["I6"].data_type) == ('=HYPERLINK("x")', "s", "f")
