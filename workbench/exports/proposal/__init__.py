"""The proposal: one value, made from a build and set as a Word file and as a PDF."""
