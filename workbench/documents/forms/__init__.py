"""The places to write in a workbook or a Word file, and writing there without touching the rest."""
