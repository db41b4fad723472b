"""One file gives the worksheet, the key, the marks and the feedback."""
