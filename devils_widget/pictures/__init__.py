"""Still outputs, as SVG and HTML."""
