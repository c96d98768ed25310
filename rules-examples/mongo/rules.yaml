# yaml-language-server: $schema=../../schema/collection.json
# Makes flat, checked rows of a mongoexport file.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: mongo
bucket:
  names:
    rules:
    - {old: _id, new: id}
    - {style: snake_case, in: /**}
  values:
    rules:
    - {pointer: /rating, transformer: map_values, options: {map: {Not yet rated: null}, others: keep}}
    - {pointer: /address/country, default: GB}
post:
  rules:
  - type: flatten
  - type: validate
    schema:
      required: [id, opened_at]
      properties:
        rating: {type: [number, "null"], maximum: 6}
