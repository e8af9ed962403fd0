"""The get_timezone tool: reads {"location": ...} from stdin and prints JSON."""

import json
import sys
import unicodedata

CITIES_BY_ZONE = {
    "Africa/Cairo": ["Cairo"],
    "Africa/Johannesburg": ["Johannesburg", "Cape Town"],
    "Africa/Lagos": ["Lagos"],
    "Africa/Nairobi": ["Nairobi"],
    "America/Argentina/Buenos_Aires": ["Buenos Aires"],
    "America/Chicago": ["Chicago", "Austin", "Dallas", "Houston"],
    "America/Denver": ["Denver"],
    "America/Los_Angeles": ["Los Angeles", "LA", "San Francisco", "SF", "Mountain View", "Seattle"],
    "America/Mexico_City": ["Mexico City"],
    "America/New_York": ["New York", "New York City", "NYC", "Boston", "Miami", "Atlanta"],
    "America/Sao_Paulo": ["São Paulo", "Rio de Janeiro"],
    "America/Toronto": ["Toronto", "Montréal"],
    "America/Vancouver": ["Vancouver"],
    "Asia/Bangkok": ["Bangkok"],
    "Asia/Dubai": ["Dubai"],
    "Asia/Hong_Kong": ["Hong Kong"],
    "Asia/Jakarta": ["Jakarta"],
    "Asia/Kolkata": ["Kolkata", "Mumbai", "Delhi", "New Delhi", "Bengaluru", "Bangalore"],
    "Asia/Seoul": ["Seoul"],
    "Asia/Shanghai": ["Shanghai", "Beijing", "Shenzhen"],
    "Asia/Singapore": ["Singapore"],
    "Asia/Tokyo": ["Tokyo", "Osaka", "Kyoto"],
    "Australia/Melbourne": ["Melbourne"],
    "Australia/Sydney": ["Sydney"],
    "Europe/Amsterdam": ["Amsterdam"],
    "Europe/Berlin": ["Berlin", "Munich", "Hamburg"],
    "Europe/Dublin": ["Dublin"],
    "Europe/Istanbul": ["Istanbul"],
    "Europe/Lisbon": ["Lisbon"],
    "Europe/London": ["London", "Edinburgh"],
    "Europe/Madrid": ["Madrid", "Barcelona"],
    "Europe/Oslo": ["Oslo"],
    "Europe/Paris": ["Paris"],
    "Europe/Rome": ["Rome", "Milan"],
    "Europe/Stockholm": ["Stockholm"],
    "Europe/Warsaw": ["Warsaw"],
    "Europe/Zurich": ["Zürich", "Geneva"],
    "Pacific/Auckland": ["Auckland", "Wellington"],
}


def plain(name: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFKD", name.strip().lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def look_up(location: str) -> dict:
    for zone, cities in CITIES_BY_ZONE.items():
        if plain(location) in map(plain, cities):
            return {"location": location, "timezone": zone}
    return {"error": f'"{location}" is not in this sample\'s short list. Give the name of a major city alone.'}


if __name__ == "__main__":
    print(json.dumps(look_up(str(json.load(sys.stdin).get("location", "")))))
