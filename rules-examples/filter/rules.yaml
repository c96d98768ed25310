# yaml-language-server: $schema=../../schema/collection.json
# Keeps the records that meet two conditions, one in JMESPath and one in jq.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: jmes
    expression: "[?ok]"
  - type: jq
    expression: map(select(.sensor | test("^test-") | not))
