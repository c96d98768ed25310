# yaml-language-server: $schema=../../schema/collection.json
# Gives one shape to fields that have drifted: one or many, id or object, number or text.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: jq
    expression: |
      .[] |= ((.tags |= to_array)
              | (.owner |= to_object({key: "id"}))
              | (.errors[].code |= tostring))
