# yaml-language-server: $schema=../../schema/collection.json
# Gives one row for each order line, and lifts the nested address into columns.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: jq
    # `// {}` keeps an order that has no lines.
    expression: |
      map(del(.address, .lines)
          + (.address | with_entries(.key |= "address_" + .))
          + (.lines[] // {}))
