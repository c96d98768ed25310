# yaml-language-server: $schema=../../schema/bucket.json
# Cleans text and prices at any depth, hides card numbers, and drops empty orders.
meta: {type: tikray-bucket, version: 1}
names:
  rules:
  - {from: /payment/card, to: /card}
values:
  rules:
  - {each: /**, transformer: trim, options: {blank_to_null: true}}
  - {each: /items/*/price, transformer: to_number, options: {decimal: ",", units: [EUR]}}
  - {each: /items/*/quantity, default: 1}
  - {pointer: /card, transformer: regex_replace, options: {pattern: '\D', replacement: ""}}
  - {pointer: /card, transformer: mask, options: {keep_last: 4}}
expressions:
  rules:
  - {type: jq, expression: "select(.items != [])"}
