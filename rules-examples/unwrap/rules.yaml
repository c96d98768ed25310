# yaml-language-server: $schema=../../schema/collection.json
# Takes the orders out of an API response, drops the cancelled ones and gives the rest proper types.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: jmes
    expression: orders[?status != 'cancelled']
bucket:
  names:
    rules:
    - {old: _id, new: id}
  values:
    rules:
    - {pointer: /id, transformer: builtins.int}
    - {pointer: /total/cents, transformer: builtins.int}
post:
  rules:
  - type: jq
    expression: ".[] |= (.total |= {amount: (.cents / 100), currency})"
