# yaml-language-server: $schema=../../schema/bucket.json
# Brings dates in several spellings to ISO text and to Unix time.
meta: {type: tikray-bucket, version: 1}
values:
  rules:
  - {pointer: /due, transformer: to_datetime, options: {order: dmy}}
  - {pointer: /created, transformer: to_datetime}
  - {pointer: /seen, transformer: to_unixtime, options: {unit: ms}}
