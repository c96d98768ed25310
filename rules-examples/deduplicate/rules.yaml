# yaml-language-server: $schema=../../schema/collection.json
# Keeps the latest revision of each id. This holds the collection in memory.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: jq
    expression: group_by(.id) | map(max_by(.revision))
