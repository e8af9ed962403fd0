"""Draws a bar chart into chart.svg, with the standard library alone."""

import argparse
import re
from html import escape

WIDTH, ROW, MARGIN, VALUE_ROOM, LETTER = 640, 34, 24, 80, 8
NUMBER = r"-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
BAR = re.compile(rf"\s*(?:and\s+)?([^,;\n]+?)[\s:=]+[$€£]?({NUMBER})%?\s*(?:[,;\n]|(?=and\s)|\.?$)")


def parse_bars(data: str) -> list:
    """Reads "Mon 12, Tue 18" or "Mon=12; Tue=18" as (label, value) pairs."""
    bars, at = [], 0
    while at < len(data) or not bars:
        match = BAR.match(data, at)
        if not match:
            raise argparse.ArgumentTypeError(f'expected a label and a number, as in "Mon 12", at "{data[at:].strip()}"')
        bars.append((match[1], float(match[2].replace(",", ""))))
        at = match.end()
    return bars


def draw(bars: list, title: str) -> str:
    top = MARGIN + (ROW if title else 0)
    height = top + ROW * len(bars) + MARGIN
    left = MARGIN + LETTER * min(24, max(len(label) for label, _ in bars)) + 12
    # The axis always includes zero, so that lengths can be compared.
    values = [0] + [value for _, value in bars]
    scale = (WIDTH - left - VALUE_ROOM) / (max(values) - min(values) or 1)
    zero = left - min(values) * scale

    shapes = [f'<rect width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>']
    if title:
        shapes.append(f'<text x="{MARGIN}" y="{MARGIN + 14}" font-size="17" font-weight="600">{escape(title)}</text>')
    for row, (label, value) in enumerate(bars):
        y, start, length = top + row * ROW, zero + min(0, value) * scale, abs(value) * scale
        shown = label if len(label) <= 24 else label[:23] + "…"
        shapes += [
            f'<text x="{left - 12}" y="{y + 22}" text-anchor="end">{escape(shown)}</text>',
            f'<rect x="{start:.1f}" y="{y + 5}" width="{length:.1f}" height="24" rx="3" fill="#4f63d2"/>',
            f'<text x="{start + length + 8:.1f}" y="{y + 22}">{value:,.12g}</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        f'font-family="sans-serif" font-size="14" fill="#1f2430" role="img">\n'
        f"<title>{escape(title or 'Bar chart')}</title>\n" + "\n".join(shapes) + "\n</svg>\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True, type=parse_bars, help='the bars, as in "Mon 12, Tue 18"')
    parser.add_argument("--title", default="", help="a heading for the chart")
    args = parser.parse_args()

    with open("chart.svg", "w", encoding="utf-8") as file:
        file.write(draw(args.data, args.title))
    highest = max(value for _, value in args.data)
    labels = ", ".join(label for label, value in args.data if value == highest)
    print(f"Drew chart.svg. Bars: {len(args.data)}. Highest: {labels} ({highest:,.12g}).")


if __name__ == "__main__":
    main()
