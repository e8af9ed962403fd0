"""Prints a made-up humidity for a city. The same city always gets the same figure."""

import argparse

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--location", required=True, help="the name of the city")
location = parser.parse_args().location

percent = 35 + sum(map(ord, location.lower())) % 50
print(f"Humidity in {location}: {percent}% (a made-up reading)")
