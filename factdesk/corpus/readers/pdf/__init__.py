"""PDF: pages of text from PDFium or OCR, cleaned of what the layout added."""
