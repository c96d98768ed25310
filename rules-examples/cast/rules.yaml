# yaml-language-server: $schema=../../schema/bucket.json
# Turns text into numbers, booleans and lists. A rating that is no number becomes null, and is counted.
meta: {type: tikray-bucket, version: 1}
values:
  rules:
  - {pointer: /stock, transformer: builtins.int}
  - {pointer: /rating, transformer: builtins.float, on_error: set_null}
  - {pointer: /active, transformer: to_bool}
  - {pointer: /tags, transformer: operator.methodcaller, args: [split, ";"]}
