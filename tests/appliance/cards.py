"""Reading the first-start card as a phone and its owner would."""

import cv2
import pypdfium2


def read_card(path):
    """What its QR codes hold, and its words."""
    with pypdfium2.PdfDocument(path) as document:
        (page,) = document
        picture = page.render(scale=1.5, grayscale=True).to_numpy()
        words = page.get_textpage().get_text_range()
    return set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)[1]), words
