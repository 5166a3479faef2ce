"""What nbval compares in the notebooks."""

# Drawings differ by a pixel from one machine's fonts to another's. Every picture and control
# also states its content as text/plain, and that is compared, along with all that is printed.
DRAWINGS = ("text/html", "image/svg+xml")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += DRAWINGS
