#!/usr/bin/env bash
# Prints the number of words in a text, its reading time, and the words that it repeats most.
set -eu

text="$*"
if [ -z "$text" ]; then
  echo "Usage: count.sh <text>" >&2
  exit 2
fi

words_per_minute=200
words=$(printf '%s\n' "$text" | wc -w | tr -d ' ')
echo "Words: $words"
echo "Reading time: about $(( (words * 60 + words_per_minute - 1) / words_per_minute )) s"

# One word a line, in lower case and without punctuation; then count the lines that are alike.
printf '%s\n' "$text" |
  tr 'A-Z' 'a-z' |
  tr -d '.,;:!?"()' |
  awk '{ for (i = 1; i <= NF; i++) print $i }' |
  sort | uniq -c |
  awk '$1 > 1 { print $1, $2 }' |
  sort -k1,1nr -k2,2 |
  awk 'NR == 1 { print "Repeated most:" } NR <= 5 { print "  " $2 " (" $1 " times)" }'
